//! Decides which switched walls, drop targets and toys can be up. One stays down while it would trap a ball.

use bevy::{math::DVec2, prelude::*};

use crate::{
    geometry::{Capsule, direction, tolerance::LINEAR_SLOP},
    physics::{CollisionState, Joint, Layer, Wall},
};

/// A toy rises only when every ball is this many mm clear of it.
const TOY_MARGIN: f64 = 2.0;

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
    rising: &[(Entity, Layer, (Option<&Wall>, Option<&Joint>))],
    (balls, radius): (impl Iterator<Item = (Layer, DVec2)>, f64),
    collisions: &CollisionState,
) -> Vec<Headroom> {
    let mut headroom = vec![Headroom::Clear; rising.len()];
    for (layer, at) in balls {
        let Some(probe) = collisions.probe(layer) else { break };
        let walls = || rising.iter().map(|&(_, on, (wall, _))| wall.filter(|_| on == layer));
        // A toy may be moving, so no ball is eased off it.
        for (&(_, on, (_, toy)), headroom) in rising.iter().zip(&mut headroom) {
            if toy.is_some_and(|toy| {
                on == layer && body_of(toy).proximity(at, radius, TOY_MARGIN).is_some()
            }) {
                *headroom = Headroom::Blocked;
            }
        }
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

fn body_of(Joint { bat, rest_angle, .. }: &Joint) -> Capsule {
    let [tail, nose] =
        [bat.heel, bat.length].map(|along| bat.pivot + direction(*rest_angle) * along);
    Capsule::new(tail, nose, bat.base_radius)
}
