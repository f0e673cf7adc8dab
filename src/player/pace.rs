//! Pausing, slow motion and the game's speed.

use bevy::prelude::*;

use super::{
    debug_aids::DebugAids,
    games::results::Ending,
    holds::{Hold, Purpose},
    state::{Pace, Screen, Session},
};
use crate::{lab::GameSpeed, physics::TickSystems, table::Table};

/// How fast time passes in slow motion.
const SLOW: f64 = 0.15;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<DebugAids>()
        .configure_sets(
            RunFixedMainLoop,
            TickSystems.run_if(may_tick.and_then(resource_exists::<Table>)),
        )
        .add_systems(RunFixedMainLoop, set_speed.before(TickSystems))
        .add_systems(OnExit(Session::Replay), |mut aids: ResMut<DebugAids>| {
            aids.slow_motion = false
        });
}

/// Ticks run while a game is played, and behind a menu that has not interrupted one.
pub(crate) fn may_tick(
    (screen, session): (Res<State<Screen>>, Res<State<Session>>),
    (pace, hold, ending): (Option<Res<State<Pace>>>, Res<Hold>, Option<Res<Ending>>),
) -> bool {
    match screen.get() {
        Screen::Playfield => {
            pace.is_some_and(|pace| *pace == Pace::Running)
                && !matches!(hold.purpose(), Some(Purpose::Grab { .. }))
        }
        Screen::Menu => *session == Session::Attract || ending.is_some(),
        Screen::Editor => false,
    }
}

/// A host's own speed is left alone until ours changes.
fn set_speed(
    (aids, speed): (Res<DebugAids>, Res<GameSpeed>),
    mut time: ResMut<Time<Virtual>>,
    mut last: Local<(bool, GameSpeed)>,
) {
    let wanted = (aids.slow_motion, *speed);
    if std::mem::replace(&mut *last, wanted) != wanted {
        time.set_relative_speed_f64(if aids.slow_motion { SLOW } else { speed.factor() });
    }
}
