//! Finds the segments near a ball, at a cost that does not depend on how many there are.

use std::ops::Range;

use bevy::{math::DVec2, prelude::*};

use super::{Layer, Surface, Wall};
use crate::geometry::{Capsule, Grid, tolerance::CONTACT_MARGIN};

/// The side of a cell, in ball radii.
const CELL_RADII: f64 = 3.0;
/// The least side of a cell, in mm.
const SMALLEST_CELL: f64 = 4.0;

/// A run is listed in every cell within this many ball radii, so that one cell holds all that a
/// ball can reach in a usual tick.
const REACH_RADII: f64 = 3.0;

/// The most segments in a run.
const RUN_SEGMENTS: usize = 12;
/// The most that a run may span, in ball radii.
const RUN_RADII: f64 = 2.5;

pub(super) type Walls<'w, 's> = Query<'w, 's, (Entity, &'static Wall, Option<&'static Layer>)>;

/// What the segments of one wall share.
#[derive(Debug)]
pub(super) struct Owner {
    pub entity: Entity,
    pub surface: Surface,
    pub passes: Option<DVec2>,
    pub layer: Layer,
    segments: Range<usize>,
}

/// Short segments that follow each other, such as a post or a piece of a curve. Most balls are
/// turned away by its bound, and never bring the segments into the processor's cache.
#[derive(Debug)]
#[repr(align(64))]
struct Run {
    bound: Capsule,
    segments: Range<u32>,
    owner: u32,
}

/// The segments of every [`Wall`], by place.
#[derive(Debug, Default)]
pub struct WallIndex {
    /// The ball radius that the index was built for, or `None` if a wall has changed since.
    built_for: Option<f64>,
    /// Counts the rebuilds, so that cached answers can be dropped.
    pub(super) generation: u64,
    /// How far around each run it is listed, in mm.
    reach: f64,
    segments: Vec<Capsule>,
    runs: Vec<Run>,
    owners: Vec<Owner>,
    grid: Grid,
}

impl WallIndex {
    pub(super) fn outdate(&mut self) {
        self.built_for = None;
    }

    pub(super) fn is_current(&self) -> bool {
        self.built_for.is_some()
    }

    pub(super) fn set_layer(&mut self, wall: Entity, layer: Layer) {
        if self.built_for.is_some()
            && let Some(owner) = self.owners.iter_mut().find(|owner| owner.entity == wall)
        {
            owner.layer = layer;
        }
    }

    #[inline]
    pub(super) fn refresh(&mut self, walls: &Walls, ball_radius: f64) {
        if self.built_for != Some(ball_radius) {
            self.rebuild(walls, ball_radius);
        }
    }

    #[cold]
    fn rebuild(&mut self, walls: &Walls, ball_radius: f64) {
        self.built_for = Some(ball_radius);
        self.generation += 1;
        self.reach = REACH_RADII * ball_radius;
        self.segments.clear();
        self.runs.clear();
        self.owners.clear();
        // The query's order depends on what the world has held before, and a game must not.
        let mut walls: Vec<_> = walls.iter().collect();
        walls.sort_by(|(_, a, _), (_, b, _)| a.sort_key().cmp(b.sort_key()));
        for (entity, wall, layer) in walls {
            let first = self.segments.len();
            self.segments.extend(wall.capsules());
            let segments = first..self.segments.len();
            self.split_into_runs(segments.clone(), RUN_RADII * ball_radius);
            let (surface, passes) = (wall.surface, wall.passes);
            let layer = layer.copied().unwrap_or_default();
            self.owners.push(Owner { entity, surface, passes, layer, segments });
        }
        let grown = self
            .runs
            .iter()
            .map(|run| Capsule { radius: run.bound.radius + self.reach, ..run.bound });
        self.grid.rebuild(grown, SMALLEST_CELL.max(CELL_RADII * ball_radius));
    }

    fn split_into_runs(&mut self, mut wall: Range<usize>, span: f64) {
        while !wall.is_empty() {
            let rest = &self.segments[wall.clone()];
            let near = |next: &&Capsule| next.end().distance(rest[0].start) <= span;
            let count = rest.iter().take(RUN_SEGMENTS).take_while(near).count().max(1);
            self.runs.push(Run {
                bound: Capsule::around(&rest[..count]),
                segments: wall.start as u32..(wall.start + count) as u32,
                owner: self.owners.len() as u32,
            });
            wall.start += count;
        }
    }

    /// Prefetches the runs near these places. The reads overlap, which those of one search after
    /// another would not.
    pub(super) fn fetch(&self, places: impl Iterator<Item = DVec2>) {
        let ends = |cell: &[u32]| Some([*cell.first()?, *cell.last()?]);
        let runs = places.filter_map(|place| ends(self.grid.at(place))).flatten();
        std::hint::black_box(runs.fold(0, |sum, run| sum ^ self.runs[run as usize].owner));
    }

    pub(super) fn segments_of(&self, owner: &Owner) -> &[Capsule] {
        &self.segments[owner.segments.clone()]
    }

    /// A distance from `centre` within which there is no wall, on any layer.
    pub(super) fn clearance(&self, centre: DVec2) -> f64 {
        self.grid.at(centre).iter().fold(self.reach, |radius, &index| {
            let bound = &self.runs[index as usize].bound;
            let gap = bound.nearest(centre).distance(centre) - bound.radius;
            if gap < radius { gap } else { radius }
        })
    }

    /// Visits each segment that a ball may touch while it moves by `travel`, some more than once.
    /// Returns whether any run was that near, on any layer.
    #[inline]
    pub(super) fn visit(
        &self,
        (centre, layer): (DVec2, Layer),
        radius: f64,
        travel: DVec2,
        mut visit: impl FnMut(&Capsule, &Owner),
    ) -> bool {
        let (radius, mut any) = (radius + CONTACT_MARGIN, false);
        let (middle, around) = (centre + travel / 2.0, radius + travel.length() / 2.0);
        let mut consider = |index: usize| {
            let run = &self.runs[index];
            let reach = run.bound.radius + around;
            if run.bound.nearest(middle).distance_squared(middle) > reach * reach {
                return;
            }
            any = true;
            for capsule in &self.segments[run.segments.start as usize..run.segments.end as usize] {
                if !capsule.is_beside(centre, radius, travel)
                    && let owner = &self.owners[run.owner as usize]
                    && owner.layer.meets(layer)
                {
                    visit(capsule, owner);
                }
            }
        };
        if radius + travel.abs().element_sum() < self.reach {
            self.grid.at(centre).iter().for_each(|&index| consider(index as usize));
        } else {
            self.grid.visit(centre, centre + travel, (radius - self.reach).max(0.0), consider);
        }
        any
    }
}
