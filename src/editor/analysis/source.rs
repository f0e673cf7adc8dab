//! The version of the text that a job works on.

use std::sync::{Arc, OnceLock};

use crate::{
    editor::{shapes::without_mistakes, text::Snapshot},
    level::{Level, LevelError},
    media::Folder,
};

/// A snapshot, with its level once some job has parsed it. A web worker is sent only the text and
/// the folder.
#[derive(Clone)]
#[cfg_attr(
    target_family = "wasm",
    derive(serde::Serialize, serde::Deserialize),
    serde(into = "(String, Folder)", from = "(String, Folder)")
)]
pub(super) struct Source {
    pub snapshot: Snapshot,
    folder: Folder,
    level: Arc<OnceLock<Result<Level, LevelError>>>,
    /// What is left of a level that has errors, once those are taken out.
    remains: Arc<OnceLock<Option<(Level, Snapshot)>>>,
}

impl Source {
    pub fn new(snapshot: Snapshot, folder: Folder) -> Self {
        Self { snapshot, folder, level: Arc::default(), remains: Arc::default() }
    }

    pub fn level(&self) -> Result<&Level, &LevelError> {
        self.level
            .get_or_init(|| Level::parse_in(self.snapshot.text().as_bytes(), self.folder.clone()))
            .as_ref()
    }

    /// All of the level that is sound, and the text of that.
    pub fn sound(&self) -> Option<(&Level, &Snapshot)> {
        let remains = || {
            let snapshot = without_mistakes(&self.snapshot)?;
            Some((Level::parse_in(snapshot.text().as_bytes(), self.folder.clone()).ok()?, snapshot))
        };
        match self.level() {
            Ok(level) => Some((level, &self.snapshot)),
            Err(_) => self.remains.get_or_init(remains).as_ref().map(|(level, text)| (level, text)),
        }
    }
}

impl From<Source> for (String, Folder) {
    fn from(source: Source) -> Self {
        (source.snapshot.text().into(), source.folder)
    }
}

impl From<(String, Folder)> for Source {
    fn from((text, folder): (String, Folder)) -> Self {
        Self::new(Snapshot::of_text(text), folder)
    }
}
