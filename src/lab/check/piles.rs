//! Toys and captives that lie on each other. The cost of examining them grows with the square of their number.

use super::walls::still_toy;
use crate::{
    geometry::{Capsule, Grid, overlapping},
    level::Level,
    parts::{Captive, Toy},
};

/// The most pairs of them that may overlap.
const MOST_PAIRS: usize = 4_000;

pub(super) fn are_too_many(level: &Level) -> bool {
    let radius = level.settings().ball_radius;
    let bodies = Vec::from_iter(level.parts().iter().filter_map(|part| {
        let lane =
            part.get().map(|captive: &Captive| Capsule::new(captive.rest, captive.end, radius));
        lane.or_else(|| still_toy(level, part)).or_else(|| part.get().and_then(Toy::hub))
    }));
    let mut grid = Grid::default();
    grid.rebuild(bodies.iter().copied(), 2.0 * radius);
    let mut overlaps = (0..bodies.len()).flat_map(|index| overlapping(&bodies, &grid, index));
    overlaps.nth(2 * MOST_PAIRS).is_some()
}
