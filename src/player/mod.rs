//! A person at the table: their keys, pointer and fingers, the menus, the pace of ticks, and what is kept of
//! their games.
//!
//! This is the whole game but its drawing and its sound, so it runs in a test under
//! `MinimalPlugins`. Bevy states direct it: `Session` says who is playing, [`Screen`] says
//! whether the table, the menu or the editor has the keys, and [`Pace`] whether the table is paused.

pub(crate) mod bindings;
mod camera;
mod debug_aids;
pub(crate) mod debugging;
mod edition_key;
mod editions;
pub(crate) mod editor_link;
mod games;
mod goals;
pub(crate) mod holds;
mod input;
pub(crate) mod key_caps;
mod latch;
pub(crate) mod layout;
mod levels;
mod menu;
mod notices;
pub(crate) mod opening;
mod pace;
pub(crate) mod platform_request;
mod playfield;
mod practice;
pub(crate) mod preferences;
mod rotation;
mod scores;
pub(crate) mod session;
pub(crate) mod sightlines;
mod state;
mod sticks;
pub(crate) mod storage;
mod timestamps;
mod touch;
pub(crate) mod ui;
mod user_files;

use bevy::{
    input::gamepad::{
        GamepadAxisChangedEvent, GamepadButtonStateChangedEvent, GamepadConnectionEvent,
    },
    prelude::*,
    window::OnMonitor,
};

pub(crate) use self::{
    debug_aids::DebugAids, debugging::ToggleMode, goals::GoalMet, input::Device, layout::Layout,
    levels::LARGEST_LISTED, notices::Tell, pace::may_tick, rotation::Rotation, scores::ScoreList,
    state::Session,
};
pub use self::{
    menu::{Menu, Page},
    notices::Notices,
    opening::Opening,
    practice::Practice,
    preferences::Preferences,
    scores::{HighScore, HighScores},
    state::{Pace, Screen},
    storage::Home,
    timestamps::{Control, Timestamp},
};
#[cfg(target_family = "wasm")]
pub(crate) use self::{playfield::Shove, practice::FindDrills};
use crate::{
    game::GamePlugin,
    lab::Replay,
    level::{CurrentLevel, LevelPlugin},
    physics::TickPlugin,
};

/// Plays in real time, from the input in Bevy's `WindowEvent` messages.
///
/// It needs Bevy's time, task pool, window and asset plugins, and before the last of those a
/// [`LevelSourcePlugin`](crate::level::LevelSourcePlugin). To keep scores, settings and replays,
/// insert a [`Home`] before the first frame.
#[derive(Debug, Default)]
pub struct PlayerPlugin(pub Opening);

/// Where in `PreUpdate` the frame's input is answered.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PlayerSystems;

impl Plugin for PlayerPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((GamePlugin, TickPlugin, LevelPlugin, state::plugin, pace::plugin))
            .add_plugins((
                session::plugin,
                levels::plugin,
                menu::plugin,
                playfield::plugin,
                (touch::plugin, sticks::plugin),
                games::plugin,
                opening::plugin,
                editor_link::plugin,
                debugging::plugin,
                (camera::plugin, sightlines::plugin),
                goals::plugin,
                practice::plugin,
                user_files::plugin,
            ))
            .add_message::<GamepadButtonStateChangedEvent>()
            .add_message::<GamepadConnectionEvent>()
            .add_message::<GamepadAxisChangedEvent>()
            .add_message::<Timestamp>()
            .add_observer(key_caps::learn)
            .add_observer(outlive_monitor)
            .add_observer(notices::tell.run_if(not(in_state(Screen::Editor))))
            .init_resource::<Device>()
            .init_resource::<Notices>()
            .init_resource::<Preferences>()
            .init_resource::<HighScores>()
            .init_resource::<latch::Latch>()
            .add_systems(
                PreUpdate,
                (
                    state::apply_transitions,
                    levels::follow_current_level,
                    state::apply_transitions,
                    menu::offer_suspended_game,
                    state::apply_transitions,
                    editions::adopt,
                    camera::fit_to_window,
                    latch::begin_frame,
                    playfield::follow_camera,
                    input::read,
                    playfield::finish_hold,
                    state::apply_transitions,
                    menu::lay_out.run_if(in_state(Screen::Menu)),
                )
                    .chain()
                    .in_set(PlayerSystems)
                    .after(bevy::asset::AssetTrackingSystems)
                    .after(bevy::input::InputSystems),
            );
        let opening = self.0.clone();
        if let Opening::Level(source) = &opening {
            app.insert_resource(CurrentLevel::new(source.clone()));
        }
        let open = move |world: &mut World| match &opening {
            Opening::Chooser => menu::open_at_start(world),
            Opening::Level(_) => {}
            Opening::Replay { replay, from } => session::watch(world, Replay::clone(replay), *from),
        };
        app.add_systems(
            Startup,
            (preferences::load, scores::load, games::suspended::refresh, levels::list, open)
                .chain(),
        );
    }
}

/// Bevy despawns a window with the monitor that it is on, which would end the program.
fn outlive_monitor(insert: On<Insert, OnMonitor>, mut commands: Commands) {
    commands.entity(insert.entity).try_remove::<OnMonitor>();
}
