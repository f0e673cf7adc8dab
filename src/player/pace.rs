//! Pausing and slow motion.

use bevy::prelude::*;

use crate::{physics::TickSystems, table::Table};

/// How fast time passes in slow motion.
const SLOW: f64 = 0.15;

/// Whether ticks are running.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pace {
    /// Ticks run in step with the clock.
    #[default]
    Running,
    /// Ticks run only one at a time, until the player presses something.
    Paused,
}

/// The aids for looking closely at the physics and the rules.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Study {
    /// Whether colliders, contacts, normals and velocities are drawn.
    pub colliders: bool,
    /// Whether time passes slowly.
    pub slow_motion: bool,
    /// Whether the rules debugger is shown.
    pub rules: bool,
}

pub(super) fn plugin(app: &mut App) {
    let may_tick = resource_equals(Pace::Running).and_then(resource_exists::<Table>);
    app.init_resource::<Pace>()
        .init_resource::<Study>()
        .configure_sets(RunFixedMainLoop, TickSystems.run_if(may_tick))
        .add_systems(RunFixedMainLoop, set_speed.before(TickSystems));
}

/// A host's own speed is left alone until slow motion is turned on or off.
fn set_speed(study: Res<Study>, mut time: ResMut<Time<Virtual>>, mut was_slow: Local<bool>) {
    if std::mem::replace(&mut *was_slow, study.slow_motion) != study.slow_motion {
        time.set_relative_speed_f64(if study.slow_motion { SLOW } else { 1.0 });
    }
}
