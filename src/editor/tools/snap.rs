//! Where a point lands.

use std::collections::HashSet;

use bevy::math::DVec2;

use super::{Pointer, ToolState};
use crate::{
    editor::{layers::Layer, shapes::Pick},
    format::literal::rounded,
};

/// How far a point and the centre line pull, in pixels.
const PULL: f64 = 6.0;
/// The least room between grid lines, in pixels.
const CLOSEST_LINES: f64 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Snaps {
    pub grid: bool,
    pub points: bool,
    pub centre: bool,
}

impl Default for Snaps {
    fn default() -> Self {
        Self { grid: true, points: true, centre: true }
    }
}

/// The mm between the lines of the finest grid that can be seen, and between its stronger ones.
pub(crate) fn grid_pitch(pixel: f64) -> (f64, f64) {
    let tens = std::iter::successors(Some(0.1), |ten| Some(ten * 10.0));
    let mut pitches = tens.take(9).flat_map(|ten| [(ten, 10.0 * ten), (5.0 * ten, 50.0 * ten)]);
    pitches.find(|(pitch, _)| *pitch >= CLOSEST_LINES * pixel).unwrap_or((1e8, 1e9))
}

impl ToolState {
    /// Snaps to a corner of a part that is not `moving`, or else to the centre line and the grid.
    pub fn snap(&self, Pointer { at, pixel, is_free, .. }: Pointer, moving: &[Pick]) -> DVec2 {
        let (mirror, pull) = (self.figures.mirror(), PULL * pixel);
        // No more decimals than the pointer can tell.
        let decimals = [0.5, 0.05].iter().filter(|&&limit| pixel < limit).count() as u32;
        let mut place = at.map(|coordinate| rounded(coordinate, decimals));
        if is_free {
            return place;
        }
        let moving: HashSet<_> = moving.iter().map(|pick| pick.item).collect();
        let is_art = |pick: &Pick| Layer::of(pick.item.kind) == Layer::Art;
        // Art has points everywhere, which only other art has a use for.
        let wants_art = moving.iter().any(|&item| is_art(&item.into()));
        let others = self
            .shown()
            .filter(|(pick, _)| !moving.contains(&pick.item) && (wants_art || !is_art(pick)));
        let corners = others.flat_map(|(pick, figure)| {
            figure.corners.iter().map(move |&corner| mirror.reflect_if(pick.is_twin, corner))
        });
        let near = corners.filter(|corner| self.snaps.points && corner.distance(at) <= pull);
        if let Some(corner) = near.min_by(|a, b| a.distance(at).total_cmp(&b.distance(at))) {
            return corner;
        }
        if self.snaps.grid {
            let (pitch, _) = grid_pitch(pixel);
            place = at.map(|coordinate| rounded((coordinate / pitch).round() * pitch, 1));
        }
        if self.snaps.centre && (at.x - mirror.0).abs() <= pull {
            place.with_x(mirror.0)
        } else {
            place
        }
    }
}
