//! Runs ticks in step with the clock, whatever the frame rate.

use bevy::prelude::*;

use super::latch::Latch;
use crate::{
    physics::{Settings, Tick},
    table::Table,
};

/// Whether ticks are running.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pace {
    /// In real time.
    #[default]
    Running,
    /// Not until the player presses something.
    Paused,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pace>()
        .add_systems(
            RunFixedMainLoop,
            match_tick_rate.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
        )
        .add_systems(
            FixedUpdate,
            run_tick.run_if(resource_equals(Pace::Running)).run_if(resource_exists::<Table>),
        );
}

fn match_tick_rate(settings: Res<Settings>, mut time: ResMut<Time<Fixed>>) {
    if settings.is_changed() {
        time.set_timestep_hz(settings.tick_rate);
    }
}

fn run_tick(world: &mut World) {
    let (time, settings) =
        (world.resource::<Time<Fixed>>().elapsed(), *world.resource::<Settings>());
    let controls = world.resource_mut::<Latch>().controls(time, &settings);
    *world.resource_mut() = controls;
    world.run_schedule(Tick);
}
