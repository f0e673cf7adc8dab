//! Runs ticks in step with the clock, whatever the frame rate.

use bevy::prelude::*;

use super::session::run_tick;
use crate::{physics::Settings, table::Table};

/// How fast time passes in slow motion.
const SLOW: f64 = 0.15;

/// Whether ticks are running.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pace {
    /// In step with the clock.
    #[default]
    Running,
    /// Only one at a time, until the player presses something.
    Paused,
}

/// The aids for looking closely at the physics.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Study {
    /// Whether colliders, contacts, normals and velocities are drawn.
    pub colliders: bool,
    /// Whether time passes slowly.
    pub slow_motion: bool,
}

/// Where in `FixedUpdate` the tick runs.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Ticking;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pace>()
        .init_resource::<Study>()
        .add_systems(
            RunFixedMainLoop,
            set_clocks.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
        )
        .add_systems(FixedUpdate, step.run_if(resource_equals(Pace::Running)).in_set(Ticking));
}

fn set_clocks(
    (settings, study): (Res<Settings>, Res<Study>),
    (mut fixed, mut game_time): (ResMut<Time<Fixed>>, ResMut<Time<Virtual>>),
) {
    if settings.is_changed() {
        fixed.set_timestep_hz(settings.tick_rate);
    }
    game_time.set_relative_speed_f64(if study.slow_motion { SLOW } else { 1.0 });
}

/// Runs one tick.
pub(super) fn step(world: &mut World) {
    if world.contains_resource::<Table>() {
        run_tick(world);
    }
}
