//! The `Wall` component, and the index that finds its segments.

use bevy::{
    ecs::{lifecycle::HookContext, world::DeferredWorld},
    math::DVec2,
    prelude::*,
};

use super::Surface;
use crate::geometry::{Capsule, Grid, Polyline};

/// The side of an index cell, in ball radii, and the least that it may be, in mm.
const CELL_RADII: f64 = 1.2;
const SMALLEST_CELL: f64 = 4.0;

/// A chain of still segments, solid from both sides, with round ends.
///
/// To change a wall, insert a new `Wall` on its entity. It cannot be borrowed mutably, which is
/// what lets a tick know in constant time that none of 100,000 walls has changed.
#[derive(Component, Clone, Debug, PartialEq)]
#[component(immutable, on_insert = outdate_index, on_discard = outdate_index)]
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
}

fn outdate_index(mut world: DeferredWorld, _: HookContext) {
    if let Some(mut index) = world.get_resource_mut::<WallIndex>() {
        index.built_for = None;
    }
}

/// What the segments of one wall share.
#[derive(Clone, Copy, Debug)]
pub(super) struct Owner {
    pub entity: Entity,
    pub surface: Surface,
    pub passes: Option<DVec2>,
}

/// The segments of every [`Wall`], by place.
#[derive(Resource, Debug, Default)]
pub struct WallIndex {
    /// The ball radius that segments were grown by, so that most searches read a single cell.
    /// `None` when a wall has changed since.
    built_for: Option<f64>,
    segments: Vec<(Capsule, usize)>,
    owners: Vec<Owner>,
    grid: Grid,
}

impl WallIndex {
    #[inline]
    pub(super) fn refresh(&mut self, walls: &Query<(Entity, &Wall)>, ball_radius: f64) {
        if self.built_for != Some(ball_radius) {
            self.rebuild(walls, ball_radius);
        }
    }

    #[cold]
    fn rebuild(&mut self, walls: &Query<(Entity, &Wall)>, ball_radius: f64) {
        self.built_for = Some(ball_radius);
        self.segments.clear();
        self.owners.clear();
        for (entity, wall) in walls {
            self.segments.extend(wall.capsules().map(|capsule| (capsule, self.owners.len())));
            self.owners.push(Owner { entity, surface: wall.surface, passes: wall.passes });
        }
        let grown =
            self.segments.iter().map(|&(it, _)| Capsule { radius: it.radius + ball_radius, ..it });
        self.grid.rebuild(grown, SMALLEST_CELL.max(CELL_RADII * ball_radius));
    }

    /// Visits each segment that a ball may touch while it moves by `travel`, some more than once.
    #[inline]
    pub(super) fn visit(
        &self,
        centre: DVec2,
        radius: f64,
        travel: DVec2,
        mut visit: impl FnMut(&Capsule, &Owner),
    ) {
        let excess = (radius - self.built_for.unwrap_or(0.0)).max(0.0);
        self.grid.visit(centre, centre + travel, excess, |index| {
            let (capsule, owner) = &self.segments[index];
            if !capsule.is_beside(centre, radius + crate::geometry::tolerance::NEAR, travel) {
                visit(capsule, &self.owners[*owner]);
            }
        });
    }
}
