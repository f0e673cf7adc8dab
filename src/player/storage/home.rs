//! Where a user's own files are.

use std::path::PathBuf;

use bevy::prelude::*;

/// The folders that the game keeps things in. Without this resource it keeps nothing.
#[derive(Resource, Clone, Debug, PartialEq, Eq)]
pub struct Home {
    data: PathBuf,
    config: PathBuf,
}

impl Home {
    /// The platform's folders for this user, if it names any.
    #[cfg(not(target_family = "wasm"))]
    pub fn of_user() -> Option<Self> {
        let folders = directories::ProjectDirs::from("", "", "pinball")?;
        Some(Self { data: folders.data_dir().into(), config: folders.config_dir().into() })
    }

    /// Everything in one folder.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        let folder = folder.into();
        Self { data: folder.clone(), config: folder }
    }

    /// The folder of the last few games' replays.
    pub fn replays(&self) -> PathBuf {
        self.data.join("replays")
    }

    /// The folder of the games that have been left in the middle.
    pub fn games(&self) -> PathBuf {
        self.data.join("games")
    }

    /// The folder whose levels the table chooser lists.
    pub fn levels(&self) -> PathBuf {
        self.data.join("levels")
    }

    /// The folder of the editor's unsaved work.
    pub fn drafts(&self) -> PathBuf {
        self.data.join("drafts")
    }

    /// The file of high scores.
    pub fn scores(&self) -> PathBuf {
        self.data.join("scores.json")
    }

    /// The file of the goals that have been met.
    pub fn goals(&self) -> PathBuf {
        self.data.join("goals.json")
    }

    /// The file of settings.
    pub fn settings(&self) -> PathBuf {
        self.config.join("settings.json")
    }
}
