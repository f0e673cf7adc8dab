//! The `Wall` component.

use bevy::{math::DVec2, prelude::*};

use super::Surface;
use crate::geometry::{Capsule, Polyline};

/// A chain of still segments, solid from both sides, with round ends.
///
/// To change a wall, insert a new `Wall` on its entity. It cannot be borrowed mutably, which is
/// what lets a tick know in constant time that none of 100,000 walls has changed.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component)]
#[component(immutable)]
pub struct Wall {
    pub(crate) line: Polyline,
    pub(crate) thickness: f64,
    pub(crate) surface: Surface,
    pub(crate) passes: Option<DVec2>,
}

impl Wall {
    /// A wall of no thickness through `points`, in mm, with the default [`Surface`].
    pub fn new(points: impl IntoIterator<Item = impl Into<DVec2>>) -> Self {
        Self::along(Polyline::new(points.into_iter().map(Into::into).collect(), false))
    }

    pub(crate) fn along(line: Polyline) -> Self {
        Self { line, thickness: 0.0, surface: Surface::default(), passes: None }
    }

    /// This wall with its last point joined to its first.
    #[must_use]
    pub fn closed(self) -> Self {
        Self { line: Polyline::new(self.line.points, true), ..self }
    }

    /// This wall, `thickness` mm across. A wall of one point becomes a round post.
    #[must_use]
    pub fn with_thickness(self, thickness: f64) -> Self {
        Self { thickness, ..self }
    }

    /// This wall, made of `surface`.
    #[must_use]
    pub fn with_surface(self, surface: Surface) -> Self {
        Self { surface, ..self }
    }

    /// This wall as a gate: a ball passes through in `direction`, and once clear cannot go back.
    #[must_use]
    pub fn one_way(self, direction: impl Into<DVec2>) -> Self {
        Self { passes: Some(direction.into()), ..self }
    }

    /// The points that the wall runs through.
    pub fn points(&self) -> &[DVec2] {
        &self.line.points
    }

    /// The two ends of each of its segments.
    pub fn segments(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
        self.line.segments()
    }

    /// How thick it is, in mm.
    pub fn thickness(&self) -> f64 {
        self.thickness
    }

    /// What it is made of.
    pub fn surface(&self) -> Surface {
        self.surface
    }

    /// Whether it lets a ball through one way.
    pub fn is_gate(&self) -> bool {
        self.passes.is_some()
    }

    pub(crate) fn capsules(&self) -> impl Iterator<Item = Capsule> {
        let capsules =
            self.segments().map(|(start, end)| Capsule::new(start, end, self.thickness / 2.0));
        capsules.filter(|capsule| (capsule.length + capsule.radius).is_finite())
    }

    /// Puts walls in an order that depends on nothing but themselves.
    pub(super) fn sort_key(&self) -> impl Iterator<Item = u64> {
        let Surface { restitution, falloff, friction } = self.surface;
        let points = self.line.points.iter().chain(&self.passes).flat_map(DVec2::to_array);
        points.chain([self.thickness, restitution, falloff, friction]).map(f64::to_bits)
    }
}
