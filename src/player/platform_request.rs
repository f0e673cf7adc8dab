//! What the menu and the editor ask of the desktop or the web page that the game is on.

use bevy::prelude::*;

use crate::{level::Level, media::Folder};

/// This resource exists only if something observes [`PlatformRequest`]s.
#[derive(Resource, Default)]
pub(crate) struct HasPlatform;

/// Asks the platform to do something with a level.
#[derive(Event, Clone, Debug)]
pub(crate) struct PlatformRequest {
    pub kind: RequestKind,
    /// The name for its file, with no extension.
    pub stem: String,
    pub text: String,
    /// Where its media are.
    pub folder: Folder,
}

impl PlatformRequest {
    pub fn about(level: &Level, kind: RequestKind) -> Self {
        let (stem, text) = (stem_for(level.name()), level.text().into());
        Self { kind, stem, text, folder: level.folder().clone() }
    }

    /// The table, for sharing.
    pub fn level(&self) -> Result<Level, String> {
        Level::parse_in(self.text.as_bytes(), self.folder.clone())
            .map_err(|_| "it has errors".into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RequestKind {
    /// Gives a link to it, or its pack.
    Share,
    /// Saves it outside the browser.
    Download,
    /// Lists it with the browser's stored files.
    ShowFiles,
}

/// A table's name as the stem of a file's.
pub(crate) fn stem_for(name: &str) -> String {
    let short: String = name.to_lowercase().chars().take(30).collect();
    let words =
        short.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    Some(Vec::from_iter(words).join("-")).filter(|stem| !stem.is_empty()).unwrap_or("table".into())
}
