//! Decides which switched walls and drop targets can be up. One stays down while it would trap a ball.

use bevy::{math::DVec2, prelude::*};

use crate::{
    geometry::tolerance::LINEAR_SLOP,
    physics::{CollisionState, Layer, Wall},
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

/// The headroom of each of the `rising` parts, which are given with the layers that they rise to.
pub(super) fn headroom(
    rising: &[(Entity, Layer, Option<&Wall>)],
    (balls, radius): (impl Iterator<Item = (Layer, DVec2)>, f64),
    collisions: &CollisionState,
) -> Vec<Headroom> {
    let mut headroom = vec![Headroom::Clear; rising.len()];
    for (layer, at) in balls {
        let Some(probe) = collisions.probe(layer) else { break };
        let walls = || rising.iter().map(|&(_, on, wall)| wall.filter(|_| on == layer));
        for (wall, headroom) in walls().zip(&mut headroom) {
            let mut own = wall.into_iter().flat_map(Wall::capsules);
            if own.any(|capsule| capsule.proximity(at, radius, -LINEAR_SLOP).is_some()) {
                let all: Vec<_> = walls().flatten().flat_map(Wall::capsules).collect();
                let can_clear = probe.can_clear(radius, at, &all);
                *headroom =
                    (*headroom).max(if can_clear { Headroom::Easing } else { Headroom::Blocked });
            }
        }
    }
    headroom
}
