//! Decides which switched walls and drop targets can be up. One stays down while it would trap a ball.

use bevy::{math::DVec2, prelude::*};

use crate::{
    geometry::tolerance::LINEAR_SLOP,
    physics::{Probe, Wall},
};

/// What a part that is rising finds above it, from the best to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Headroom {
    Clear,
    /// A ball that is being eased off it.
    Easing,
    /// A ball that has nowhere to go.
    Blocked,
}

/// The headroom of each of the `rising` parts. The `balls` are the places of those on the playfield.
pub(super) fn headroom(
    rising: &[(Entity, Option<&Wall>)],
    (balls, radius): (impl Iterator<Item = DVec2>, f64),
    probe: &Probe,
) -> Vec<Headroom> {
    let mut headroom = vec![Headroom::Clear; rising.len()];
    let all: Vec<_> =
        rising.iter().filter_map(|(_, wall)| *wall).flat_map(Wall::capsules).collect();
    for at in balls {
        for ((_, wall), headroom) in rising.iter().zip(&mut headroom) {
            let mut own = wall.iter().flat_map(|wall| wall.capsules());
            if own.any(|it| it.proximity(at, radius, -LINEAR_SLOP).is_some()) {
                let can_clear = probe.can_clear(radius, at, &all);
                *headroom =
                    (*headroom).max(if can_clear { Headroom::Easing } else { Headroom::Blocked });
            }
        }
    }
    headroom
}
