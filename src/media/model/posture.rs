//! Where a moving piece is, and what shape it is in.

use std::f32::consts::{PI, TAU};

use bevy::math::{Affine3A, DVec2, Quat, Vec2, Vec3, Vec3Swizzles};

use super::mesh::Vertex;

/// A piece is stretched, pitched, turned, stood up, moved and dented, in that order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Posture {
    /// Where its origin is.
    pub at: Vec3,
    /// How far it is turned clockwise, in radians.
    pub angle: f32,
    /// How far it is tipped about its own y axis, in radians.
    pub pitch: f32,
    pub stretch: Vec2,
    /// How far it is stood up to face the player, in radians.
    pub tilt: f32,
    /// The y, from its origin, of the edge that it stands on.
    pub foot: f32,
    pub dent: Dent,
}

/// A push that moves what is near one place.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Dent {
    pub at: Vec2,
    pub by: Vec2,
    /// The distance at which nothing moves.
    pub reach: f32,
}

impl Posture {
    /// A piece that is drawn where it lies.
    pub const STILL: Self = Self {
        at: Vec3::ZERO,
        angle: 0.0,
        pitch: 0.0,
        stretch: Vec2::ONE,
        tilt: 0.0,
        foot: 0.0,
        dent: Dent { at: Vec2::ZERO, by: Vec2::ZERO, reach: 0.0 },
    };

    /// The same posture at another place, and turned another way. Its height stays.
    pub fn placed(self, at: DVec2, angle: f64) -> Self {
        Self { at: at.as_vec2().extend(self.at.z), angle: angle as f32, ..self }
    }

    /// The posture that is a `share` of the way from the place and the angle of one `before` it.
    pub fn since(self, before: &Self, share: f32) -> Self {
        let turn = (self.angle - before.angle + PI).rem_euclid(TAU) - PI;
        Self {
            at: before.at.lerp(self.at, share),
            angle: self.angle - turn * (1.0 - share),
            ..self
        }
    }

    /// About how far any point of a piece of this `size` moves from one posture to the other.
    pub fn distance(&self, other: &Self, size: f32) -> f32 {
        let turned = (self.angle - other.angle).abs() + (self.pitch - other.pitch).abs();
        let bent = self.dent.by.distance(other.dent.by);
        self.at.distance(other.at) + bent + size * (turned + self.stretch.distance(other.stretch))
    }

    pub(super) fn apply(&self, vertices: &[Vertex]) -> Vec<Vertex> {
        let foot = Vec3::Y * self.foot;
        let turn = Quat::from_rotation_z(self.angle) * Quat::from_rotation_y(self.pitch);
        let place =
            Affine3A::from_rotation_translation(Quat::from_rotation_x(-self.tilt), self.at + foot)
                * Affine3A::from_scale_rotation_translation(self.stretch.extend(1.0), turn, -foot);
        let (turn, Dent { at, by, reach }) = (Quat::from_rotation_x(-self.tilt) * turn, self.dent);
        let moved = |vertex: &Vertex| {
            let position = place.transform_point3(vertex.position);
            let near = (1.0 - position.xy().distance(at) / reach.max(1e-3)).max(0.0);
            let position = position + by.extend(0.0) * near;
            Vertex { position, normal: turn * vertex.normal, ..*vertex }
        };
        vertices.iter().map(moved).collect()
    }
}
