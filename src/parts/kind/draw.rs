//! How a kind of part looks. One description serves every view.

use bevy::{math::DVec2, prelude::*};

use super::{Part, fittings};
use crate::{
    geometry::Polyline,
    media::{
        drawing::Picture,
        model::{Glow, Model, Posture},
    },
};

/// The pieces of a part's look. A kind has those that it needs, and measures heights from the floor
/// that the part stands on.
pub(crate) trait Draw {
    /// How tall it is, in ball radii, unless its keys say.
    fn usual_height(&self) -> f64 {
        fittings::WALL
    }

    /// Draws what is set flush in the floor.
    fn inset(&self, _: &Part, _: &mut Picture) {}

    /// Adds what stands still on the floor.
    fn body(&self, _: &Part, _: &mut Model) {}

    /// Whether its body sinks into the floor while it is switched off.
    fn sinks(&self) -> bool {
        false
    }

    /// Whether art that is on it lies on top of its body. Otherwise that is on its moving piece.
    fn wears_art_on_top(&self) -> bool {
        false
    }

    /// Its light when it is lit, or has just been hit. That shines through its lenses too.
    fn light(&self, part: &Part) -> Option<Glow> {
        let wall = part.wall().filter(|_| part.score.is_some())?;
        let at = part.middle().extend(part.height / 2.0);
        Some(Glow::new(at, (wall.thickness / 2.0).max(8.0), part.color))
    }

    fn moving(&self, _: &Part, _ball_radius: f64) -> Option<Moving> {
        None
    }

    /// The outlines that the physics knows, besides its wall.
    fn colliders(&self) -> Vec<(Collider, Polyline)> {
        Vec::new()
    }
}

/// A piece of a part that moves.
pub(crate) struct Moving {
    /// Made about its own origin.
    pub model: Model,
    pub rest: Posture,
    pub motion: Motion,
}

/// How a piece's posture is found, from its posture at rest.
#[derive(Clone, Copy)]
pub(crate) enum Motion {
    /// It follows the state of its part's entity.
    Driven(fn(EntityRef, Posture) -> Option<Posture>),
    /// It gives way to a blow, and settles again. The physics knows nothing of that.
    Recoils(fn(&Part, Blow, Posture) -> Posture),
}

/// The latest hit on a part.
#[derive(Clone, Copy)]
pub(crate) struct Blow {
    pub at: DVec2,
    /// The unit vector along which the ball pushed.
    pub push: DVec2,
    /// How hard it was, from 0 to 1.
    pub force: f32,
    /// The seconds since then.
    pub age: f32,
    /// How hard the part's coil answered, from 0 to 1.
    pub kick: f32,
}

impl Blow {
    /// The seconds after which every piece is still again.
    pub const LASTS: f32 = 0.3;

    /// A shiver between -1 and 1 that starts at 1, and dies away.
    pub fn ringing(self, hertz: f32) -> f32 {
        let left = (1.0 - self.age / Self::LASTS).max(0.0);
        left * left * libm::cosf(std::f32::consts::TAU * hertz * self.age)
    }

    /// How far out a coil is that the blow has fired, from 1 to 0.
    pub fn stroke(self) -> f32 {
        self.kick * (1.6 - self.age / 0.08).clamp(0.0, 1.0)
    }
}

/// The sorts of outline in the picture of the colliders.
#[derive(Clone, Copy)]
pub(crate) enum Collider {
    Moving,
    /// A wall above the playfield.
    Raised,
    Sensor,
}
