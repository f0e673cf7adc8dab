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
mod rebound;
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
    schedule::{Core, Drive, TickStart, Touching, make_strict},
    state::{CollisionState, FreeBalls, all_balls, clear_caches},
};
pub use self::{
    ball::{Ball, Dragging, Position, Roll, Spin, Velocity},
    clock::{TickPlugin, TickSystems},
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

/// Adds the [`Tick`] schedule with the five systems. It needs no other plugin.
#[derive(Debug, Default)]
pub struct PhysicsPlugin;

impl Plugin for PhysicsPlugin {
    fn build(&self, app: &mut App) {
        if app.is_plugin_added::<Self>() {
            return;
        }
        app.add_plugins((schedule::plugin, state::plugin, flipper::plugin, rolling::plugin));
        app.add_systems(
            Tick,
            (
                mouse_smoothing.in_set(Step::MouseSmoothing),
                gravity.in_set(Step::Gravity),
                speed_limit.in_set(Step::SpeedLimit),
                segment_collision.in_set(Step::SegmentCollision),
                reflection.in_set(Step::Reflection),
            )
                .chain()
                .in_set(Core),
        );
        app.add_plugins(rebound::plugin);
    }

    fn is_unique(&self) -> bool {
        false
    }
}
