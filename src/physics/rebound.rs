//! Repeats the last two systems for each further contact in a tick.

use std::sync::LazyLock;

use bevy::{
    ecs::schedule::{InternedScheduleLabel, ScheduleLabel},
    prelude::*,
};

use super::{
    contact::any_contacts,
    heap::{self, Motions},
    reflection::reflection,
    schedule::{Core, Rebound, Stage, Step, Tick, Touching},
    segment_collision::segment_collision,
    state::CollisionState,
};

/// Interning a label takes a lock, which every thread of a simulation would share.
static REBOUND: LazyLock<InternedScheduleLabel> = LazyLock::new(|| Rebound.intern());

pub(super) fn plugin(app: &mut App) {
    let again =
        (segment_collision.in_set(Step::SegmentCollision), reflection.in_set(Step::Reflection));
    app.configure_sets(Tick, Touching.run_if(any_contacts));
    app.add_systems(Rebound, again).add_systems(
        Tick,
        rebound.after(Step::Reflection).in_set(Touching).in_set(Stage::Physics).in_set(Core),
    );
}

pub(super) fn rebound(world: &mut World, motions: &mut Motions) {
    let time_is_left = |world: &World| world.resource::<CollisionState>().sweep.is_under_way();
    if time_is_left(world) {
        world.schedule_scope(*REBOUND, |world, rebound| {
            while time_is_left(world) {
                rebound.run(world);
            }
        });
    }
    heap::limit_energy(world, motions);
}
