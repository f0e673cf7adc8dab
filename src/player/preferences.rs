//! The player's settings, and their file.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{bindings::Bindings, rotation::Rotation, user_files::UserFiles};
use crate::storage::{Home, Kept};

/// What the settings menu sets.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Preferences {
    /// The volume of the effects, from 0 to 10.
    pub volume: u8,
    /// The volume of the music. With none it is that of the effects.
    pub music_volume: Option<u8>,
    /// Whether the camera follows the ball, or else shows the whole table. With none, it follows only in
    /// the game's own window.
    pub follows_ball: Option<bool>,
    pub(crate) rotation: Rotation,
    /// Whether the window fills the screen.
    pub full_screen: bool,
    /// Whether lamps glow gently instead of blinking, and nothing flashes or shakes.
    pub reduced_flashing: bool,
    /// The initials that were last entered for a high score.
    pub(crate) initials: String,
    pub(crate) keys: Bindings,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            volume: 7,
            music_volume: None,
            follows_ball: None,
            rotation: Rotation::None,
            full_screen: false,
            reduced_flashing: false,
            initials: "AAA".into(),
            keys: default(),
        }
    }
}

impl Kept for Preferences {
    const NAME: &str = "settings";
    const FORMAT: u64 = 2;
}

impl Preferences {
    /// The volumes of the music and of the effects, each from 0 to 10.
    pub(crate) fn volumes(&self) -> [u8; 2] {
        [self.music_volume.unwrap_or(self.volume), self.volume].map(|it| it.min(10))
    }

    /// Makes a change both here and in the file, so that another game's other changes stay.
    pub(super) fn change(
        &mut self,
        files: &mut UserFiles,
        change: impl Fn(&mut Self) + Send + Sync + 'static,
    ) {
        change(self);
        files.change(Home::settings, change);
    }
}

pub(super) fn load(mut preferences: ResMut<Preferences>, mut files: UserFiles) {
    if let Some(loaded) = files.load(Home::settings) {
        *preferences = loaded;
    }
}
