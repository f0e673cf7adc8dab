//! The schedules of a tick and the order within them.

use bevy::{
    ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};

use super::{ball::Dragging, tie_break::TieBreak};

/// One fixed step of the whole simulation. Run it with [`run_ticks`].
///
/// It reads no clock and no device, only [`Controls`](super::Controls), so the same controls give
/// the same game. A system of yours runs after all of the game's that it is not ordered before. Two
/// of yours that touch the same data must be ordered, or the tick panics.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tick;

/// [`Step::SegmentCollision`] and [`Step::Reflection`] again, for each further contact in a tick.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rebound;

/// The stages of a [`Tick`], in order. Each holds the game's systems, so a run condition on one
/// applies to those. A system of your own in one runs after the game's.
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

/// The sets of the five systems, in order. A tick skips the first while no ball is dragged, and the
/// last when no ball has touched anything.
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

/// The game's own systems in [`Tick`].
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Core;

/// The systems that apply forces before the five: the flippers' coils and the playfield's friction.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Drive;

/// The systems that a tick with no contact skips.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Touching;

/// The bookkeeping before the first [`Stage`].
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TickStart;

/// The bookkeeping after every other system of a [`Tick`].
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct TickEnd;

/// Runs [`Tick`] `ticks` times. It is quicker than `world.run_schedule(Tick)` in a loop, where
/// finding the schedule takes nearly as long as running it.
pub fn run_ticks(world: &mut World, ticks: u64) {
    world.schedule_scope(Tick, |world, tick| (0..ticks).for_each(|_| tick.run(world)));
}

pub(super) fn plugin(app: &mut App) {
    let stages = (TickStart, Stage::Controls, Stage::Physics, Stage::Parts, Stage::Rules, TickEnd);
    let steps = (
        Step::MouseSmoothing,
        Step::Gravity,
        Step::SpeedLimit,
        Step::SegmentCollision,
        Step::Reflection,
    );
    app.configure_sets(Tick, (stages.chain(), steps.chain().in_set(Stage::Physics)))
        .configure_sets(
            Tick,
            (
                Drive.before(Step::MouseSmoothing),
                Step::MouseSmoothing.run_if(any_with_component::<Dragging>),
                Step::Reflection.in_set(Touching),
            ),
        )
        .configure_sets(Rebound, (Step::SegmentCollision, Step::Reflection).chain())
        .edit_schedule(Rebound, make_strict)
        .edit_schedule(Tick, |tick| {
            make_strict(tick.add_build_pass(TieBreak::new(Core, TickEnd)));
        });
}

/// Makes a schedule single-threaded, because threads would cost a hundred times what a tick does.
pub(super) fn single_threaded(schedule: &mut Schedule) {
    schedule.set_executor(SingleThreadedExecutor::new());
}

/// Makes a schedule single-threaded, and an ambiguous order in it an error.
pub(crate) fn make_strict(schedule: &mut Schedule) {
    single_threaded(schedule);
    schedule.set_build_settings(ScheduleBuildSettings {
        ambiguity_detection: LogLevel::Error,
        ..default()
    });
}
