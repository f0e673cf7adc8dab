//! Shapes, sweeps and searches in the plane. Nothing here knows of the ECS.
//!
//! Lengths are millimetres and y points down, so a positive angle turns clockwise on screen.

mod arc;
mod bat;
mod capsule;
mod curve;
mod free_space;
mod grid;
mod half_plane;
mod polyline;
mod regions;
pub(crate) mod tolerance;
mod tripwire;

use bevy::math::DVec2;

pub(crate) use self::{
    arc::Arc,
    bat::Bat,
    capsule::{Capsule, Proximity, sweep_circle},
    curve::{PathError, flatten_path},
    free_space::{FreeSpace, Reach},
    grid::Grid,
    half_plane::{HalfPlane, nearest_allowed},
    polyline::Polyline,
    regions::overlapping,
    tripwire::Tripwire,
};

/// The unit vector at `angle` radians from +x, with the same bits on every platform.
pub(crate) fn direction(angle: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(angle);
    DVec2::new(cos, sin)
}

/// The radians from +x to a vector.
pub(crate) fn angle_of(vector: DVec2) -> f64 {
    libm::atan2(vector.y, vector.x)
}

/// The radians from one direction to another, the short way round.
pub(crate) fn angle_between(from: DVec2, to: DVec2) -> f64 {
    libm::atan2(from.perp_dot(to), from.dot(to))
}
