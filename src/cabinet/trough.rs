//! The trough, where the player's balls wait, and the components of a ball in play.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{format::ids::PartId, physics::Ball};

/// Counts balls from 0: the level's loose balls in file order, then each ball as it is served.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Reflect)]
#[reflect(Component)]
pub struct BallId(pub u64);

/// Where a ball came into play.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Reflect)]
#[reflect(Component)]
pub(crate) enum Origin {
    /// The level's `[[ball]]` of this number.
    Loose(usize),
    Plunger,
}

/// How long a ball has gone without a hit, and how often the ball search has kicked it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[reflect(Component)]
pub(crate) struct Idle {
    pub seconds: f64,
    pub kicks: u32,
}

#[derive(Resource, Clone, Copy, Debug, Default)]
pub(crate) struct Trough {
    /// The radius of the level's balls, in mm.
    pub ball_radius: f64,
    pub next_ball: u64,
    /// The balls that will be served once there is room on the plunger.
    pub waiting: u32,
    /// Whether the plunger shoots those by itself.
    pub auto_plunge: bool,
}

impl Trough {
    pub fn queue_ball(&mut self, auto_plunge: bool) {
        self.waiting = self.waiting.saturating_add(1);
        self.auto_plunge |= auto_plunge;
    }
}

/// Spawns the next ball, for the caller to place.
pub(crate) fn spawn_ball(world: &mut World, origin: Origin) -> EntityWorldMut<'_> {
    let mut trough = world.resource_mut::<Trough>();
    let (id, radius) = (BallId(trough.next_ball), trough.ball_radius);
    trough.next_ball = id.0.wrapping_add(1);
    world.spawn((Ball { radius }, id, origin, PartId::of_served_ball(), Idle::default()))
}
