//! The heart of the game: four components and the five systems that move a ball.
//!
//! Every [`Tick`] runs
//!
//! [`mouse_smoothing`] → [`gravity`] → [`speed_limit`] → [`segment_collision`] → [`reflection`]
//!
//! and then repeats the last two, as the schedule [`Rebound`], until the tick's time is used up.
//! Units are millimetres, seconds and radians, and y points down.
//!
//! [`PhysicsPlugin`] adds the systems and leaves the pace to you. [`TickPlugin`] also runs them.

mod ball;
mod ball_order;
pub(crate) mod clock;
mod contact;
mod controls;
mod flipper;
mod gravity;
mod heap;
mod joint;
mod layer;
mod messages;
mod mouse_smoothing;
pub(crate) mod order;
mod reflection;
mod rolling;
mod schedule;
mod segment_collision;
mod settings;
mod solver;
mod speed_limit;
mod state;
mod surface;
mod sweep;
mod tie_break;
mod wall;
mod wall_index;

use bevy::prelude::*;

pub(crate) use self::{
    ball::EnergySurplus,
    joint::Joint,
    messages::init_tick_message,
    order::InOrder,
    schedule::{Core, TickStart, make_strict},
    state::{CollisionState, FreeBalls, all_balls},
};
pub use self::{
    ball::{Ball, Dragging, Position, Spin, Velocity},
    clock::{TickPlugin, TickSystems},
    contact::{Contact, Contacts, Hit},
    controls::{Button, Controls},
    flipper::{Flipper, Swing},
    gravity::gravity,
    layer::Layer,
    mouse_smoothing::mouse_smoothing,
    reflection::reflection,
    rolling::Roll,
    schedule::{Rebound, Stage, Step, Tick, run_ticks},
    segment_collision::segment_collision,
    settings::Settings,
    speed_limit::speed_limit,
    surface::Surface,
    wall::Wall,
};

/// Adds the [`Tick`] schedule with the five systems. It needs no other plugin.
#[derive(Debug, Default)]
pub struct PhysicsPlugin;

impl Plugin for PhysicsPlugin {
    fn build(&self, app: &mut App) {
        if app.is_plugin_added::<Self>() {
            return;
        }
        app.add_plugins((schedule::plugin, state::plugin, init_world));
        app.add_systems(
            Tick,
            (
                mouse_smoothing.in_set(Step::MouseSmoothing).run_if(any_with_component::<Dragging>),
                gravity.in_set(Step::Gravity),
                speed_limit.in_set(Step::SpeedLimit),
                segment_collision.in_set(Step::SegmentCollision),
                reflection.in_set(Step::Reflection).in_set(Touching),
            )
                .in_set(Core),
        );
        app.add_systems(
            Rebound,
            (segment_collision.in_set(Step::SegmentCollision), reflection.in_set(Step::Reflection)),
        );

        // The flippers' coils and the playfield's friction come before the five, and the repeats after.
        app.configure_sets(Tick, Touching.run_if(contact::any_contacts))
            .configure_sets(Tick, Rolling.run_if(rolling::balls_roll))
            .add_systems(
                Tick,
                (
                    (flipper::drive_flippers, rolling::playfield_friction.in_set(Rolling))
                        .chain()
                        .in_set(Drive)
                        .before(Step::MouseSmoothing),
                    (rebound, rolling::scrub.in_set(Rolling))
                        .chain()
                        .after(Step::Reflection)
                        .in_set(Touching),
                )
                    .in_set(Stage::Physics)
                    .in_set(Core),
            );
    }

    fn is_unique(&self) -> bool {
        false
    }
}

/// The systems that a tick with no contact skips.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Touching;

/// The systems that a level with no slope skips.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Rolling;

/// The systems that apply forces before the five.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Drive;

fn rebound(world: &mut World, motions: &mut heap::Motions) {
    let time_is_left = |world: &World| world.resource::<CollisionState>().sweep.is_under_way();
    if time_is_left(world) {
        world.schedule_scope(Rebound, |world, rebound| {
            while time_is_left(world) {
                rebound.run(world);
            }
        });
    }
    heap::limit_energy(world, motions);
}

fn init_world(app: &mut App) {
    init_tick_message::<Hit>(app);
    app.init_resource::<Settings>()
        .init_resource::<Controls>()
        .init_resource::<Contacts>()
        .register_type::<(Ball, Position, Velocity, Spin, Roll, Dragging, EnergySurplus)>()
        .register_type::<(Wall, Layer, Flipper, Joint, Swing, order::SpawnOrder, Settings, Controls)>();
}

/// Drops what the physics has cached from earlier ticks, so that it goes on as in a new world.
pub(crate) fn clear_caches(world: &mut World) {
    world.resource_mut::<CollisionState>().sweep = default();
    world.resource_mut::<Contacts>().generation += 1;
}
