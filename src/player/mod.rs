//! A person at the table: their keys and pointer, the menus, the pace of ticks, and what is kept of
//! their games.
//!
//! This is the whole game but its drawing and its sound, so it runs in a test under
//! `MinimalPlugins`.

pub(crate) mod bindings;
mod input;
mod latch;
mod levels;
pub(crate) mod menu;
mod notice;
pub(crate) mod pace;
mod preferences;
mod recordings;
mod scores;
pub(crate) mod session;
pub(crate) mod view;
pub(crate) mod workbench;

use bevy::prelude::*;

pub use self::{
    menu::{Menu, Page},
    notice::Notice,
    pace::{Pace, Study},
    preferences::Preferences,
    scores::{HighScore, HighScores},
    view::View,
};
use crate::{
    game::GamePlugin,
    lab::Replay,
    level::{CurrentLevel, LevelPlugin, LevelSource},
};

/// Plays in real time, from the input in Bevy's `WindowEvent` messages.
///
/// It needs Bevy's time, task pool, window and asset plugins, and before the last of those a
/// [`LevelSourcePlugin`](crate::level::LevelSourcePlugin). To keep scores, settings and replays,
/// insert a [`Home`](crate::storage::Home) before the first frame.
#[derive(Debug, Default)]
pub struct PlayerPlugin(pub Opening);

/// What the game starts with.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Opening {
    /// The table chooser, with the autoplayer playing behind it.
    #[default]
    Chooser,
    /// A game on this level.
    Level(LevelSource),
    /// A recorded game.
    Replay {
        /// The recording.
        replay: Box<Replay>,
        /// The seconds to skip.
        from: f64,
    },
}

impl Plugin for PlayerPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((GamePlugin, LevelPlugin, pace::plugin, levels::plugin, session::plugin))
            .init_resource::<View>()
            .init_resource::<Notice>()
            .init_resource::<Preferences>()
            .init_resource::<HighScores>()
            .init_resource::<latch::Latch>()
            .add_systems(
                PreUpdate,
                (
                    levels::follow_current_level,
                    view::fit_to_window,
                    input::read_input,
                    menu::lay_out,
                )
                    .chain()
                    .after(bevy::asset::AssetTrackingSystems)
                    .after(bevy::input::InputSystems),
            );
        let opening = self.0.clone();
        if let Opening::Level(source) = &opening {
            app.insert_resource(CurrentLevel::new(source.clone()));
        }
        app.add_systems(Startup, move |world: &mut World| {
            preferences::load(world);
            scores::load(world);
            levels::list(world);
            match &opening {
                Opening::Chooser => menu::open(world, Page::Tables),
                Opening::Level(_) => {}
                Opening::Replay { replay, from } => {
                    session::watch(world, Replay::clone(replay), *from)
                }
            }
        });
    }
}
