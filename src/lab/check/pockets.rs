//! Places where a ball can rest for ever: between two supports, or on a level wall.

use bevy::math::DVec2;

use super::{Defect, Findings, place, walls::Walls};
use crate::{
    geometry::{FreeSpace, Reach, tolerance::CONTACT_MARGIN},
    level::Level,
    parts::{Gate, Saucer, kind::Part},
    physics::Flipper,
};

/// A wall that slopes less than this, in radians, does not clear a ball before the ball search comes.
const LEVEL: f64 = 1e-3;

pub(super) fn find(findings: &mut Findings, reach: &Reach) {
    let level = findings.level;
    let radius = level.settings().ball_radius;
    let Some(up) = (-level.settings().gravity).try_normalize() else {
        return;
    };
    let walls = Walls::new(level, findings.layer, |part| !level.rules().can_sink(part), true);
    let space = FreeSpace::new(walls.capsules(), level.size(), radius);
    let normal =
        |index: usize, at: DVec2| (at - walls.all[index].0.nearest(at)).normalize_or_zero();
    let mut consider = |at: DVec2, supports: [usize; 2]| {
        let parts = supports.map(|index| walls.all[index].1);
        if supports
            .iter()
            .zip(parts)
            .all(|(&index, part)| supports_for_good(part, at, normal(index, at), radius))
            && !is_meant(level, at)
            && !findings.has(Defect::Pocket, at, 2.0 * radius)
            && reach.holds_any([at + up * CONTACT_MARGIN, at])
        {
            let cause =
                format!("a ball can rest for ever at {}, on {}", place(at), findings.names(&parts));
            findings.add_at(
                Defect::Pocket,
                at,
                &parts,
                cause,
                "slope the walls so that it rolls off, or close the way in",
            );
        }
    };
    space.corners(|at, supports| {
        let [a, b] = supports.map(|index| normal(index, at));
        // The two sides of a peak share its tip, which is one support.
        if a.distance(b) > LEVEL
            && a.perp_dot(up) * b.perp_dot(up) < 0.0
            && (a.dot(up) * b.perp_dot(up).abs() + b.dot(up) * a.perp_dot(up).abs()) > 0.0
        {
            consider(at, supports);
        }
    });
    for (index, (wall, _)) in walls.all.iter().enumerate() {
        // The top of a flattened curve is level too, but far too short to stay on.
        if wall.axis.dot(up).abs() < LEVEL && wall.length > radius / 2.0 {
            let above = |share: f64| {
                wall.start.lerp(wall.end(), share) + up * (wall.radius + radius + CONTACT_MARGIN)
            };
            if let Some(at) =
                [0.5, 0.25, 0.75, 0.05, 0.95].map(above).into_iter().find(|&at| space.is_clear(at))
            {
                consider(at, [index; 2]);
            }
        }
    }
}

/// Whether a support holds a ball for ever. A gate holds only from its far side, and a flipper only
/// with the base that it turns about.
fn supports_for_good(part: &Part, at: DVec2, normal: DVec2, radius: f64) -> bool {
    let holds = |gate: &Gate| gate.wall.passes.is_some_and(|way| way.dot(normal) > 0.0);
    let is_at_base = |flipper: &Flipper| {
        at.distance(flipper.pivot) < flipper.base_radius + radius + CONTACT_MARGIN
    };
    part.get().is_none_or(holds) && part.get().is_none_or(is_at_base)
}

/// Whether a ball is meant to rest here: in a saucer, on a plunger, or on the wall behind its seat.
fn is_meant(level: &Level, at: DVec2) -> bool {
    let radius = level.settings().ball_radius;
    level.parts_of::<Saucer>().any(|(_, saucer)| at.distance(saucer.at) < saucer.radius)
        || level.plungers().any(|plunger| {
            let offset = at - plunger.at;
            offset.perp_dot(plunger.direction).abs() < 1.5 * radius
                && offset.dot(plunger.direction) < radius
        })
}
