//! The state of the table that belongs to no one part.

use bevy::{math::DVec2, prelude::*};
use serde::{Deserialize, Serialize};

use crate::geometry::direction;

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Cabinet {
    pub(super) next_ball: u64,
    /// The state of the game's one source of chance.
    chance: u64,
    /// The balls that will be served once there is room on the plunger.
    pub(super) waiting: u32,
    /// Whether the plunger shoots those by itself.
    pub(super) auto_plunge: bool,
    /// While it is, no coil works.
    pub(super) tilted: bool,
    /// Whether a ball has been picked up.
    pub handled: bool,
    /// The velocity that a nudge has given the balls, and the seconds until it is taken back.
    pub shove: Option<([f64; 2], f64)>,
}

impl Cabinet {
    pub(super) fn new(seed: u64) -> Self {
        Self { chance: seed, ..default() }
    }

    /// A number from 0 up to 1.
    pub fn chance(&mut self) -> f64 {
        let mut rng = fastrand::Rng::with_seed(self.chance);
        let number = rng.f64();
        self.chance = rng.get_seed();
        number
    }

    /// A kick, turned by up to `degrees` either way. No real coil kicks the same way twice, and one
    /// that did could send a ball round the same loop for ever.
    pub(super) fn scatter(&mut self, kick: DVec2, degrees: f64) -> DVec2 {
        direction((2.0 * self.chance() - 1.0) * degrees.to_radians()).rotate(kick)
    }

    pub(super) fn queue_ball(&mut self, auto_plunge: bool) {
        self.waiting = self.waiting.saturating_add(1);
        self.auto_plunge |= auto_plunge;
    }
}
