//! Where the player's ball can get to, and the scoring parts that no ball can.

use bevy::math::DVec2;

use super::{Defect, Findings, place};
use crate::{
    geometry::{Capsule, FreeSpace, Polyline, Reach, Tripwire, tolerance::CURVE},
    level::Level,
    part::{Part, Trigger},
    parts::{Ramp, Saucer},
};

/// Places are tried this many mm apart, but no more than this many along one line.
const STEP: f64 = 0.25;
const MOST_STEPS: f64 = 1000.0;

fn ramps(level: &Level) -> impl Iterator<Item = (&Part, &Ramp, DVec2)> {
    level
        .parts_of::<Ramp>()
        .filter_map(|(part, ramp)| Some((part, ramp, *ramp.middle.points.last()?)))
}

/// The plungers and the ends of the ramps.
pub(super) fn starts(level: &Level) -> Vec<DVec2> {
    level.plungers().map(|plunger| plunger.at).chain(ramps(level).map(|(.., end)| end)).collect()
}

pub(super) fn from_plungers<'a>(level: &Level, space: &'a FreeSpace) -> Option<Reach<'a>> {
    let mut reach = space.reach()?;
    level.plungers().for_each(|plunger| reach.add_start(plunger.at));
    let mut waiting: Vec<_> = ramps(level).collect();
    while let Some(place) = waiting.iter().position(|(part, ..)| can_touch(&reach, part, 0.0)) {
        reach.add_start(waiting.swap_remove(place).2);
    }
    Some(reach)
}

/// A loose ball counts here too, since a captive one may be what strikes a target.
pub(super) fn find(findings: &mut Findings, mut reach: Reach) {
    let level = findings.level;
    level.balls().iter().for_each(|ball| reach.add_start(ball.at));
    for part in level.parts().iter().filter(|part| part.score.is_some()) {
        let at = part.middle();
        if !findings.has(Defect::Unreachable, at, 0.0)
            && !can_touch(&reach, part, level.settings().ball_radius)
        {
            let cause = format!("no ball can reach `{}`, at {}", part.id, place(at));
            findings.add_at(
                Defect::Unreachable,
                at,
                &[part],
                cause,
                "move it, or open a way to it that is wider than the ball",
            );
        }
    }
}

fn can_touch(reach: &Reach, part: &Part, ball_radius: f64) -> bool {
    let along = |line: &Polyline| reach.holds_any(line.segments().flat_map(steps));
    let across = |a: DVec2, b: DVec2| reach.holds_any(steps((a, b)));
    let beside = |capsule: Capsule, with_ends: bool| {
        let distance = capsule.radius + ball_radius + CURVE;
        let out = capsule.axis.perp() * distance;
        // Round the corners of a polygon, whose sides must clear the circle.
        let round = |end| along(&Polyline::circle(end, distance * 1.003));
        [out, -out].into_iter().any(|out| across(capsule.start + out, capsule.end() + out))
            || (with_ends && (round(capsule.start) || round(capsule.end())))
    };
    match part.kind.trigger() {
        Trigger::Nothing => false,
        Trigger::Impact => {
            part.wall().into_iter().flat_map(|wall| wall.capsules()).any(|it| beside(it, true))
        }
        Trigger::Face(face) => beside(face, false),
        Trigger::Tripwire(Tripwire::Line { ends: [a, b], .. }) => across(a, b),
        // No ball is caught through a wall.
        Trigger::Tripwire(Tripwire::Circle { centre, radius })
            if part.is::<Saucer>() && radius > ball_radius =>
        {
            reach.comes_near(centre, ball_radius)
        }
        Trigger::Tripwire(Tripwire::Circle { centre, radius }) => {
            (0..8).any(|ring| along(&Polyline::circle(centre, radius * f64::from(ring) / 7.5)))
        }
    }
}

fn steps((from, to): (DVec2, DVec2)) -> impl Iterator<Item = DVec2> {
    let count = (from.distance(to) / STEP).ceil().clamp(1.0, MOST_STEPS);
    (0..=count as u32).map(move |step| from.lerp(to, f64::from(step) / count))
}
