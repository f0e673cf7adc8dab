//! One way that a ball comes to a flipper.

use std::{fmt, ops::Range};

use bevy::{math::DVec2, prelude::*};
use serde::{Deserialize, Serialize};

use super::bench::motion_of;
use crate::{
    level::{Level, PartId},
    parts::cabinet::{Origin, spawn_ball},
    physics::{Button, EnergySurplus, Flipper, Layer, Position, Roll, Spin, Velocity},
};

/// Where a ball comes to a flipper from. It is written as `cradle`, or as the part's id.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", from = "String")]
#[non_exhaustive]
pub enum Feed {
    /// The ball was at rest on the raised flipper, and the button was let go.
    Cradle,
    /// The ball rolled down this inlane, or this is the last part that it passed before any inlane.
    Part(PartId),
}

impl fmt::Display for Feed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cradle => f.pad("cradle"),
            Self::Part(id) => id.fmt(f),
        }
    }
}

impl From<Feed> for String {
    fn from(feed: Feed) -> Self {
        feed.to_string()
    }
}

impl From<String> for Feed {
    fn from(name: String) -> Self {
        if name == "cradle" { Self::Cradle } else { Self::Part(PartId(name)) }
    }
}

/// A ball's place and motion on the playfield or a deck.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(Serialize, Deserialize))]
pub(crate) struct BallStart {
    pub at: DVec2,
    pub layer: Layer,
    pub velocity: DVec2,
    spin: f64,
    roll: DVec2,
}

impl BallStart {
    /// A ball that is rolling, on a table where balls roll.
    pub(super) fn rolling(level: &Level, at: DVec2, layer: Layer, velocity: DVec2) -> Self {
        let roll = velocity * f64::from(level.settings().is_realistic());
        Self { at, layer, velocity, spin: 0.0, roll }
    }

    pub(super) fn of(world: &World, ball: Entity) -> Option<Self> {
        let (at, velocity, layer) = motion_of(world, ball)?;
        Some(Self {
            at,
            layer,
            velocity,
            spin: world.get::<Spin>(ball)?.0,
            roll: world.get::<Roll>(ball)?.0,
        })
    }

    /// Spawns one of the player's balls at this place. It is held still until it is released.
    pub fn spawn_held(&self, world: &mut World) -> Entity {
        spawn_ball(world, Origin::Plunger).insert((Position(self.at), Layer::Sunk)).id()
    }

    /// Sets a ball off from here, wherever it was.
    pub fn release(&self, world: &mut World, ball: Entity) {
        if let Ok(mut ball) = world.get_entity_mut(ball) {
            ball.insert((Position(self.at), self.layer, Velocity(self.velocity)));
            ball.insert((Spin(self.spin), Roll(self.roll), EnergySurplus::default()));
        }
    }

    pub(super) fn spawn(&self, world: &mut World) -> Entity {
        let ball = self.spawn_held(world);
        self.release(world, ball);
        ball
    }
}

/// A ball that is on its way to a resting flipper.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(Serialize, Deserialize))]
pub(crate) struct Delivery {
    pub flipper: PartId,
    pub feed: Feed,
    pub start: BallStart,
    /// The numbers of ticks after the start at which a press can strike the ball.
    pub presses: Range<u64>,
    /// The ball's path from its start until it is within reach.
    pub path: Vec<DVec2>,
}

impl Delivery {
    /// The button of its flipper.
    pub fn button(&self, level: &Level) -> Button {
        let flipper = level.part(&self.flipper).and_then(|part| part.get::<Flipper>());
        flipper.map_or(Button::Left, |flipper| flipper.button)
    }
}
