//! The version of the text that a job works on.

use std::sync::{Arc, OnceLock};

use super::problems::{self, ListedProblem};
use crate::{
    background::Work,
    editor::text::Snapshot,
    level::{Level, LevelError},
    media::Folder,
};

/// A snapshot, with its level once some job has read that. It goes to a web worker as its text
/// and its folder.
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
}

impl Source {
    pub fn new(snapshot: Snapshot, folder: Folder) -> Self {
        Self { snapshot, folder, level: Arc::default() }
    }

    pub fn level(&self) -> Result<&Level, &LevelError> {
        self.level
            .get_or_init(|| Level::parse_in(self.snapshot.text().as_bytes(), self.folder.clone()))
            .as_ref()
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

/// What the panels need to know of a valid level.
#[derive(Clone, Copy)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Summary {
    pub is_game: bool,
    pub has_tests: bool,
    pub ball_radius: f64,
}

#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Read(pub Source);

impl Work for Read {
    type Output = Result<Summary, Vec<ListedProblem>>;

    fn run(self) -> Self::Output {
        let level = self.0.level().map_err(|error| problems::of_error(error, &self.0.snapshot))?;
        let has_tests = !level.tests().is_empty();
        Ok(Summary {
            is_game: level.is_game(),
            has_tests,
            ball_radius: level.settings().ball_radius,
        })
    }
}
