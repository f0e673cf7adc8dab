//! A person at the table: their keys and pointer, the pace of ticks, and the level they are on.
//!
//! This is the whole game but its drawing, so it runs in a test under `MinimalPlugins`.

pub(crate) mod bindings;
mod input;
mod latch;
mod levels;
mod pace;
mod view;

use bevy::prelude::*;

pub use self::{pace::Pace, view::View};
use crate::{
    game::GamePlugin,
    level::{CurrentLevel, LevelPlugin, LevelSource},
};

/// Plays a level in real time, from the input in Bevy's `WindowEvent` messages.
///
/// It needs Bevy's time, task pool, window and asset plugins, and before the last of those a
/// [`LevelSourcePlugin`](crate::level::LevelSourcePlugin).
#[derive(Debug, Default)]
pub struct PlayerPlugin(pub LevelSource);

impl Plugin for PlayerPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((GamePlugin, LevelPlugin, pace::plugin, levels::plugin))
            .insert_resource(CurrentLevel::new(self.0.clone()))
            .insert_resource(levels::Playlist::starting_with(&self.0))
            .init_resource::<View>()
            .init_resource::<latch::Latch>()
            .add_systems(
                PreUpdate,
                (levels::follow_current_level, view::fit_to_window, input::read_input)
                    .chain()
                    .after(bevy::asset::AssetTrackingSystems)
                    .after(bevy::input::InputSystems),
            );
    }
}
