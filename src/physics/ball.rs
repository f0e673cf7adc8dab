//! The components of a ball.

use bevy::{math::DVec2, prelude::*};

use super::Layer;

/// A solid steel sphere. All balls weigh the same.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component)]
#[require(Position, Velocity, Spin, Roll, Layer, EnergySurplus)]
pub struct Ball {
    /// The ball's radius, in mm.
    pub radius: f64,
}

impl Default for Ball {
    /// A real pinball, 27 mm across.
    fn default() -> Self {
        Self { radius: 13.5 }
    }
}

/// Where a ball's centre is, in mm from the table's top left corner.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut, Reflect)]
#[reflect(Component)]
pub struct Position(pub DVec2);

impl Position {
    /// The position `x` mm to the right and `y` mm down.
    pub const fn new(x: f64, y: f64) -> Self {
        Self(DVec2::new(x, y))
    }
}

/// A ball's velocity, in mm/s. For a dragged ball it is the smoothed velocity of the pointer.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut, Reflect)]
#[reflect(Component)]
pub struct Velocity(pub DVec2);

impl Velocity {
    /// The velocity of `x` mm/s to the right and `y` mm/s down.
    pub const fn new(x: f64, y: f64) -> Self {
        Self(DVec2::new(x, y))
    }
}

/// How fast a ball turns, in radians a second clockwise.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component)]
pub struct Spin(pub f64);

/// Marks a ball that the pointer holds. It feels no gravity and passes over everything.
/// Removing this throws it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component)]
pub struct Dragging {
    /// From the pointer to the ball's centre, in mm.
    pub offset: DVec2,
}

/// The energy, in mm²/s², that a ball's bounces have gained from falling between ticks.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component)]
pub struct EnergySurplus(pub(crate) f64);

/// A ball's spin about the two axes in the playfield, as the velocity in mm/s at which that spin would
/// roll it. [`Spin`] is its spin about the third.
///
/// It stays zero unless the [`Settings`](super::Settings) have a `playfield_grip`.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut, Reflect)]
#[reflect(Component)]
pub struct Roll(pub DVec2);
