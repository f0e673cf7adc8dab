//! The player's settings, and their file.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{
    bindings::{Action, Bindings, Key},
    input::Device,
    key_caps::KeyCaps,
    rotation::Rotation,
    user_files::UserFiles,
};
use crate::{
    lab::GameSpeed,
    player::storage::{Home, Kept},
};

/// What the settings menu sets.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Preferences {
    /// The volume of the effects, from 0 to 10.
    pub volume: u8,
    /// The volume of the music, from 0 to 10.
    pub music_volume: u8,
    /// Whether a wide window shows the table in perspective, as a player sees it, or else from above.
    pub perspective: bool,
    /// Whether a camera that looks from above follows the ball, or else shows the whole table.
    pub follows_ball: bool,
    pub(crate) rotation: Rotation,
    /// Whether the window fills the screen.
    pub full_screen: bool,
    /// Whether lamps glow gently instead of blinking, and nothing flashes or shakes.
    pub reduced_flashing: bool,
    /// Whether a bright ring marks each ball.
    pub marked_ball: bool,
    /// Whether a gamepad or a phone vibrates.
    pub vibration: bool,
    /// The speed of the next game.
    pub(crate) speed: GameSpeed,
    /// Whether moving a phone nudges the table.
    pub(crate) motion_nudge: bool,
    /// Whether the guide to playing by touch is shown. The first plunge by touch turns it off.
    pub(crate) touch_guide: bool,
    /// Whether the system asked for reduced motion when it was last heard. Only a change in that changes
    /// `reduced_flashing`, so that the player can overrule it.
    pub(crate) system_is_calm: bool,
    /// What is printed on the keys that differ from a US keyboard's.
    pub(crate) key_caps: KeyCaps,
    /// The initials that were last entered for a high score.
    pub(crate) initials: String,
    pub(crate) keys: Bindings,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            volume: 7,
            music_volume: 7,
            perspective: true,
            follows_ball: true,
            rotation: Rotation::None,
            full_screen: false,
            reduced_flashing: false,
            marked_ball: false,
            vibration: true,
            speed: default(),
            motion_nudge: false,
            touch_guide: true,
            system_is_calm: false,
            key_caps: default(),
            initials: "AAA".into(),
            keys: default(),
        }
    }
}

impl Kept for Preferences {
    const NAME: &str = "settings";
    const FORMAT: u64 = 2;

    /// Stored files have `null` for a setting that was never changed, and may have only one volume. One
    /// that has chosen a view from above, and says nothing of perspective, keeps that view.
    fn migrate(stored: &mut Map<String, Value>) {
        stored.retain(|_, value| !value.is_null());
        if let Some(volume) = stored.get("volume").cloned() {
            stored.entry("music_volume").or_insert(volume);
        }
        if stored.contains_key("follows_ball") {
            stored.entry("perspective").or_insert(false.into());
        }
    }
}

impl Preferences {
    /// The volumes of the music and of the effects, each from 0 to 10.
    pub(crate) fn volumes(&self) -> [u8; 2] {
        [self.music_volume, self.volume].map(|volume| volume.min(10))
    }

    /// What is printed on each of an action's keys: a gamepad's if that is the `device`, and else a keyboard's.
    pub(crate) fn caps(&self, action: Action, device: Device) -> impl Iterator<Item = String> {
        let is_wanted = move |key: &&Key| key.is_on_keyboard() != (device == Device::Gamepad);
        self.keys
            .0
            .get(&action)
            .into_iter()
            .flatten()
            .filter(is_wanted)
            .map(|&key| self.key_caps.of(key))
    }

    /// Makes a change both here and in the file, so that other changes by another running game are
    /// kept.
    pub(super) fn change(
        &mut self,
        files: &mut UserFiles,
        change: impl Fn(&mut Self) + Send + Sync + 'static,
    ) {
        change(self);
        files.change(Home::settings, change);
    }
}

/// Changes the settings from outside the menu.
pub(crate) fn change(
    change: impl Fn(&mut Preferences) + Send + Sync + 'static,
) -> impl Command<Out = ()> {
    type Change = Box<dyn Fn(&mut Preferences) + Send + Sync>;
    fn apply(In(change): In<Change>, mut preferences: ResMut<Preferences>, mut files: UserFiles) {
        let mut changed = preferences.clone();
        change(&mut changed);
        if changed != *preferences {
            preferences.change(&mut files, change);
        }
    }
    // It cannot fail: its parameters are added with the player's plugin.
    |world: &mut World| drop(world.run_system_cached_with(apply, Box::new(change) as Change))
}

pub(super) fn load(mut preferences: ResMut<Preferences>, mut files: UserFiles) {
    if let Some(loaded) = files.load(Home::settings) {
        *preferences = loaded;
    }
}
