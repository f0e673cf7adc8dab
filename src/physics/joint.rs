//! A bat with one degree of freedom, as the sweep and the solver see a flipper or a toy.

use bevy::{math::DVec2, prelude::*};

use super::{Flipper, Surface, Swing, order::SpawnOrder};
use crate::geometry::Bat;

/// How a bat is placed for each `lift` of its [`Swing`].
///
/// As a component it is a kinematic body: no ball can push it back, but it stalls rather than crush one.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(opaque, Component)]
#[require(Swing, SpawnOrder)]
pub(crate) struct Joint {
    /// The shape at no lift.
    pub bat: Bat,
    pub rest_angle: f64,
    /// The radians that it turns by for each unit of lift.
    pub turn: f64,
    /// The mm that its pivot moves by for each unit of lift.
    pub slide: Option<DVec2>,
    /// The most lift.
    pub stroke: f64,
    /// The moment of inertia, in ball masses × mm², where the lift is in radians.
    pub inertia: f64,
    pub surface: Surface,
}

impl Joint {
    /// The joint of an entity that has one of the two components.
    #[inline]
    pub fn of(either: (Option<&Flipper>, Option<&Self>)) -> Self {
        match either {
            (Some(flipper), _) => flipper.joint(),
            (None, Some(joint)) => *joint,
            (None, None) => unreachable!("the query asks for one of the two"),
        }
    }

    pub fn angle(&self, swing: &Swing) -> f64 {
        self.rest_angle + self.turn * swing.lift
    }

    /// The velocity of a point of the bat for each unit of lift a second.
    pub(super) fn lever(&self, point: DVec2, swing: &Swing) -> DVec2 {
        let turning = (self.unslid(point, swing.lift) - self.bat.pivot).perp() * self.turn;
        self.slide.map_or(turning, |slide| turning + slide)
    }

    /// Converts a place or a velocity to the frame that slides with the pivot, given the lift or
    /// its rate.
    #[inline]
    pub(super) fn unslid(&self, vector: DVec2, lift: f64) -> DVec2 {
        self.slide.map_or(vector, |slide| vector - slide * lift)
    }

    /// The farthest that any part of it can get from the pivot's first place, in mm.
    #[inline]
    pub(super) fn reach(&self) -> f64 {
        self.bat.reach() + self.slide.map_or(0.0, |slide| slide.length() * self.stroke)
    }
}
