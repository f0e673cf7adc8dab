//! Pausing and slow motion.

use bevy::prelude::*;

use super::{
    debug_aids::DebugAids,
    menu::{Menu, Page},
    state::{Pace, Screen, Session},
};
use crate::{physics::TickSystems, table::Table};

/// How fast time passes in slow motion.
const SLOW: f64 = 0.15;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<DebugAids>()
        .configure_sets(
            RunFixedMainLoop,
            TickSystems.run_if(may_tick.and_then(resource_exists::<Table>)),
        )
        .add_systems(RunFixedMainLoop, set_speed.before(TickSystems))
        // Slow motion that was left on would stop the next game from ranking.
        .add_systems(OnExit(Session::Replay), |mut aids: ResMut<DebugAids>| {
            aids.slow_motion = false
        });
}

/// Ticks run while a game is played, and behind a menu that has not interrupted one.
pub(crate) fn may_tick(
    (screen, session): (Res<State<Screen>>, Res<State<Session>>),
    (pace, menu): (Option<Res<State<Pace>>>, Option<Res<Menu>>),
) -> bool {
    match screen.get() {
        Screen::Playfield => pace.is_some_and(|pace| *pace == Pace::Running),
        Screen::Menu => {
            *session == Session::Attract || menu.is_some_and(|menu| menu.page() == Page::Initials)
        }
        Screen::Editor => false,
    }
}

/// A host's own speed is left alone until slow motion is turned on or off.
fn set_speed(aids: Res<DebugAids>, mut time: ResMut<Time<Virtual>>, mut was_slow: Local<bool>) {
    if std::mem::replace(&mut *was_slow, aids.slow_motion) != aids.slow_motion {
        time.set_relative_speed_f64(if aids.slow_motion { SLOW } else { 1.0 });
    }
}
