//! The heart of the game: four components and the five systems that move a ball.
//!
//! Every [`Tick`] runs
//!
//! [`mouse_smoothing`] → [`gravity`] → [`speed_limit`] → [`segment_collision`] → [`reflection`]
//!
//! and then repeats the last two, as the schedule [`Rebound`], until the tick's time is used up.
//! Units are millimetres, seconds and radians, and y points down.

mod ball;
mod contact;
mod controls;
mod flipper;
mod gravity;
mod impulse;
mod layer;
mod mouse_smoothing;
mod reflection;
mod schedule;
mod segment_collision;
mod settings;
mod speed_limit;
mod surface;
mod sweep;
mod wall;
mod wall_index;

use bevy::prelude::*;

pub use self::{
    ball::{Ball, Dragging, Position, Spin, Velocity},
    contact::{Contact, Contacts, Hit},
    controls::{Button, Controls},
    flipper::{Flipper, Swing},
    gravity::gravity,
    layer::Layer,
    mouse_smoothing::mouse_smoothing,
    reflection::reflection,
    schedule::{Rebound, Stage, Step, Tick, run_ticks},
    segment_collision::segment_collision,
    settings::Settings,
    speed_limit::speed_limit,
    surface::Surface,
    wall::Wall,
};

pub(crate) use self::{ball::EnergySurplus, schedule::strict_schedule, sweep::Sweep};

/// Adds the [`Tick`] schedule with the five systems. It needs no other plugin.
#[derive(Debug, Default)]
pub struct PhysicsPlugin;

impl Plugin for PhysicsPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(schedule::plugin)
            .init_resource::<Settings>()
            .init_resource::<Controls>()
            .init_resource::<Contacts>()
            .init_resource::<Messages<Hit>>()
            .init_resource::<wall_index::WallIndex>()
            .init_resource::<sweep::Sweep>();

        app.add_systems(
            Tick,
            (
                mouse_smoothing.in_set(Step::MouseSmoothing).run_if(any_with_component::<Dragging>),
                gravity.in_set(Step::Gravity),
                speed_limit.in_set(Step::SpeedLimit),
                segment_collision.in_set(Step::SegmentCollision),
                reflection.in_set(Step::Reflection).in_set(Touching),
            ),
        );
        app.add_systems(
            Rebound,
            (segment_collision.in_set(Step::SegmentCollision), reflection.in_set(Step::Reflection)),
        );

        // Around the five: the flippers' coils before, and the repeats after.
        app.configure_sets(Tick, Touching.run_if(contact::is_work_to_do)).add_systems(
            Tick,
            (
                flipper::drive_flippers.before(Step::MouseSmoothing),
                rebound.after(Step::Reflection).in_set(Touching),
            )
                .in_set(Stage::Physics),
        );
    }
}

/// The systems that a tick with no contact skips.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Touching;

fn rebound(world: &mut World) {
    let time_is_left = |world: &World| world.resource::<sweep::Sweep>().is_under_way();
    if time_is_left(world) {
        world.schedule_scope(Rebound, |world, rebound| {
            while time_is_left(world) {
                rebound.run(world);
            }
        });
    }
}
