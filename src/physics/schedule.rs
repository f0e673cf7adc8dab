//! The schedules of a tick and the order within them.

use bevy::{
    ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};

/// One fixed step of the whole simulation. Run it with [`run_ticks`].
///
/// It reads no clock and no device, only [`Controls`](super::Controls), so the same controls give
/// the same game. Two of its systems that touch the same data must be ordered, or it panics.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tick;

/// [`Step::SegmentCollision`] and [`Step::Reflection`] again, for each further contact in a tick.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rebound;

/// The stages of a [`Tick`], in order. A system of your own in one runs after the game's.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// The player's controls act: a ball is grabbed, the plunger fires.
    Controls,
    /// The five [`Step`]s.
    Physics,
    /// Bumpers, slingshots and the drain answer what the physics did.
    Parts,
    /// The score is kept and balls are served.
    Rules,
}

/// The sets of the five systems, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// A dragged ball follows the pointer and learns its velocity.
    MouseSmoothing,
    /// Free balls accelerate.
    Gravity,
    /// Their speed is capped.
    SpeedLimit,
    /// They move, as far as the earliest contact.
    SegmentCollision,
    /// That contact changes their velocity and spin.
    Reflection,
}

/// Runs [`Tick`] so many times. It is quicker than `world.run_schedule(Tick)` in a loop, where
/// finding the schedule takes nearly as long as running it.
pub fn run_ticks(world: &mut World, ticks: u64) {
    world.schedule_scope(Tick, |world, tick| (0..ticks).for_each(|_| tick.run(world)));
}

pub(super) fn plugin(app: &mut App) {
    let mut tick = strict_schedule(Tick);
    tick.configure_sets((Stage::Controls, Stage::Physics, Stage::Parts, Stage::Rules).chain())
        .configure_sets(
            (
                Step::MouseSmoothing,
                Step::Gravity,
                Step::SpeedLimit,
                Step::SegmentCollision,
                Step::Reflection,
            )
                .chain()
                .in_set(Stage::Physics),
        );
    let mut rebound = strict_schedule(Rebound);
    rebound.configure_sets((Step::SegmentCollision, Step::Reflection).chain());

    app.add_schedule(tick).add_schedule(rebound);
}

/// A schedule with one possible order. Threads would cost a hundred times what a tick does.
pub(crate) fn strict_schedule(label: impl ScheduleLabel) -> Schedule {
    let mut schedule = Schedule::new(label);
    schedule.set_executor(SingleThreadedExecutor::new()).set_build_settings(
        ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() },
    );
    schedule
}
