//! Where the player's ball can get to, and the scoring parts that no ball can.

use bevy::math::DVec2;

use super::{Defect, Findings, place};
use crate::{
    geometry::{Capsule, FreeSpace, Polyline, Reach, Tripwire, tolerance::CURVE},
    level::Level,
    part::{Part, Trigger},
    parts::{Ramp, Saucer},
    physics::Layer,
};

/// Places are tried this many mm apart, but no more than this many along one line.
const STEP: f64 = 0.25;
const MOST_STEPS: f64 = 1000.0;

/// The ramps and the saucers that leave a ball on a layer, each with the place where it does.
fn arrivals(level: &Level, layer: Layer) -> impl Iterator<Item = (&Part, DVec2)> {
    level.parts().iter().filter(move |part| part.layers.exit == layer).filter_map(|part| {
        Some((part, part.get().map(Ramp::end).or_else(|| part.get::<Saucer>()?.exit)?))
    })
}

/// The plungers, and the places where ramps and saucers leave a ball on the playfield.
pub(super) fn starts(level: &Level) -> Vec<DVec2> {
    let arrivals = arrivals(level, Layer::Playfield).map(|(_, at)| at);
    let is_on_table = |at: &DVec2| *at == at.clamp(DVec2::ZERO, level.size());
    level.plungers().map(|plunger| plunger.at).chain(arrivals.filter(is_on_table)).collect()
}

/// What is on another layer is taken to be within reach.
pub(super) fn from_plungers<'a>(level: &Level, space: &'a FreeSpace) -> Option<Reach<'a>> {
    let (mut reach, radius) = (space.reach()?, level.settings().ball_radius);
    level.plungers().for_each(|plunger| reach.add_start(plunger.at));
    let mut waiting: Vec<_> = arrivals(level, Layer::Playfield).collect();
    while let Some(place) = waiting
        .iter()
        .position(|(part, _)| part.layers.on != Layer::Playfield || can_touch(&reach, part, radius))
    {
        reach.add_start(waiting.swap_remove(place).1);
    }
    Some(reach)
}

pub(super) fn on_deck<'a>(level: &Level, deck: Layer, space: &'a FreeSpace) -> Option<Reach<'a>> {
    let mut reach = space.reach()?;
    arrivals(level, deck).for_each(|(_, at)| reach.add_start(at));
    Some(reach)
}

/// Places on a deck's edge that a ball can get to, and so drop from.
pub(super) fn drops(edge: &Polyline, reach: &Reach) -> impl Iterator<Item = DVec2> {
    let places = edge.segments().flat_map(|side| steps(side).step_by(40));
    places.take(MOST_STEPS as usize).filter(|&at| reach.holds_any([at]))
}

/// A loose ball counts here too, since a captive one may be what strikes a target.
pub(super) fn find(findings: &mut Findings, mut reach: Reach) {
    let (level, layer) = (findings.level, findings.layer);
    level
        .balls()
        .iter()
        .filter(|ball| ball.layer == layer)
        .for_each(|ball| reach.add_start(ball.at));
    // The separate lines of one wall follow each other.
    for lines in level.parts().chunk_by(|a, b| a.id == b.id) {
        let (part, at) = (&lines[0], lines[0].middle());
        if part.score.is_some()
            && part.layers.on == layer
            && !findings.has(Defect::Unreachable, at, 0.0)
            && !lines.iter().any(|line| can_touch(&reach, line, level.settings().ball_radius))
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
        Trigger::Colliders => part.kind.colliders().iter().any(|(_, line)| along(line)),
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
