//! The trough, where the player's balls wait, and the components of a ball in play.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Cycle;
use crate::{format::ids::PartId, physics::Ball};

/// If the player does not flip or plunge, at most this many stuck balls are replaced.
const MOST_REPLACED: u32 = 2;
/// If the player does not flip or plunge, at most this many balls are served. That ends a game on a
/// table that would otherwise play by itself for ever.
const MOST_SERVED: u32 = 36;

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

/// What the ball search knows of a ball.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[reflect(Component)]
pub(crate) struct Idle {
    /// The seconds since its last hit. For a loose ball, the seconds that it has lain still.
    pub seconds: f64,
    /// How often the ball search has kicked it.
    pub kicks: u32,
    /// The player's hard plunges since its last hit.
    #[serde(default)]
    pub plunges: u32,
}

/// Marks a captive ball. No part and no pointer takes it out of its lane.
#[derive(Component, Clone, Copy, Debug, Reflect)]
#[reflect(Component)]
pub(crate) struct Captured;

/// The work that a ball on a ramp has done in climbing, as the half square of a speed in mm/s.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component)]
pub(crate) struct ClimbWork(pub f64);

#[derive(Resource, Clone, Copy, Debug, Default)]
pub(crate) struct Trough {
    /// The radius of the level's balls, in mm.
    pub ball_radius: f64,
    pub next_ball: u64,
    /// The balls that will be served once there is room on the plunger.
    pub waiting: u32,
    /// The balls that count as being in play while one ball of a multiball is tried alone.
    pub absent: u32,
    /// Whether the plunger shoots the waiting balls by itself.
    pub auto_plunge: bool,
    pub unaided: Unaided,
    /// The seconds since the table tilted, or zero.
    pub tilted_for: f64,
}

/// The balls that have come into play since the player last flipped or plunged one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Unaided {
    served: u32,
    replaced: u32,
    /// Whether the player's balls have hit nothing since the last plunge, as at a shut door.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_in_vain: bool,
}

impl Unaided {
    /// Notes that the player has pulled the plunger. That counts as help unless the last plunge hit
    /// nothing.
    pub fn plunge(&mut self) {
        if !self.is_in_vain {
            *self = Self { is_in_vain: true, ..default() };
        }
    }
}

impl Trough {
    pub fn queue_ball(&mut self, auto_plunge: bool) {
        self.auto_plunge = auto_plunge || self.auto_plunge && self.waiting > 0;
        self.waiting = self.waiting.saturating_add(1);
    }

    /// Whether the rules may have no more balls until the player helps one.
    pub fn has_run_out(&self) -> bool {
        self.unaided.served >= MOST_SERVED || self.unaided.replaced > MOST_REPLACED
    }

    /// Shoots another ball for one that the ball search could not free, unless that keeps happening.
    pub fn replace_stuck_ball(&mut self) {
        self.unaided.replaced = self.unaided.replaced.saturating_add(1);
        if self.unaided.replaced <= MOST_REPLACED {
            self.queue_ball(true);
        }
    }
}

/// Spawns the next ball, for the caller to place.
pub(crate) fn spawn_ball(world: &mut World, origin: Origin) -> EntityWorldMut<'_> {
    let mut trough = world.resource_mut::<Trough>();
    let (id, radius) = (BallId(trough.next_ball), trough.ball_radius);
    trough.next_ball = id.0.wrapping_add(1);
    trough.unaided.served =
        trough.unaided.served.saturating_add((origin == Origin::Plunger).into());
    let timers = (Idle::default(), Cycle::default());
    world.spawn((Ball { radius }, id, origin, PartId::of_served_ball(), timers))
}
