//! The `Wall` component, and the index that finds its segments.

use bevy::{
    ecs::{lifecycle::HookContext, world::DeferredWorld},
    math::DVec2,
    prelude::*,
};

use super::Surface;
use crate::geometry::{Capsule, Grid, Polyline, tolerance::NEAR};

/// The side of an index cell, in ball radii, and the least that it may be, in mm.
const CELL_RADII: f64 = 1.5;
const SMALLEST_CELL: f64 = 4.0;

/// Segments are listed in every cell within this many ball radii, so that one cell holds all that a
/// ball can reach in a usual tick.
const REACH_RADII: f64 = 2.25;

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
    /// The ball radius that it is tuned to: `None` when a wall has changed since.
    built_for: Option<f64>,
    /// Counts the rebuilds, for those who remember answers.
    pub(super) generation: u64,
    /// How far around each segment it is listed, in mm.
    reach: f64,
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
        self.generation += 1;
        self.reach = REACH_RADII * ball_radius;
        self.segments.clear();
        self.owners.clear();
        for (entity, wall) in walls {
            self.segments.extend(wall.capsules().map(|capsule| (capsule, self.owners.len())));
            self.owners.push(Owner { entity, surface: wall.surface, passes: wall.passes });
        }
        let grown =
            self.segments.iter().map(|&(it, _)| Capsule { radius: it.radius + self.reach, ..it });
        self.grid.rebuild(grown, SMALLEST_CELL.max(CELL_RADII * ball_radius));
    }

    /// The distance from `centre` to the nearest wall, as far as one cell can vouch for it.
    pub(super) fn clearance(&self, centre: DVec2) -> f64 {
        let mut radius = self.reach;
        for &index in self.grid.at(centre) {
            let (capsule, _) = &self.segments[index as usize];
            let gap = capsule.nearest(centre).distance(centre) - capsule.radius;
            radius = if gap < radius { gap } else { radius };
        }
        radius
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
        let radius = radius + NEAR;
        let mut consider = |index: usize| {
            let (capsule, owner) = &self.segments[index];
            if !capsule.is_beside(centre, radius, travel) {
                visit(capsule, &self.owners[*owner]);
            }
        };
        if radius + travel.abs().element_sum() < self.reach {
            self.grid.at(centre).iter().for_each(|&index| consider(index as usize));
        } else {
            self.grid.visit(centre, centre + travel, (radius - self.reach).max(0.0), consider);
        }
    }
}
