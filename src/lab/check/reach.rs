//! Where the player's ball can get to, and the scoring parts that no ball can.

use std::sync::Arc;

use bevy::math::DVec2;

use super::{
    Defect, Findings, place,
    walls::{Walls, still_toy},
};
use crate::{
    geometry::{Capsule, FreeSpace, Polyline, Reach, Tripwire, tolerance::CURVE},
    level::Level,
    parts::{
        Deck, Ramp, Saucer, Toy, exit_of,
        kind::{Part, Trigger},
    },
    physics::Layer,
    table::{Below, Landings},
};

/// The distance between the places that are tried along a line, in mm.
const STEP: f64 = 0.25;
/// The most places that are tried along one line.
const MOST_STEPS: f64 = 1000.0;

/// The most places on a deck from which a ball is followed down.
const MOST_DROPS: f64 = 400.0;

/// The plungers, and the places where ramps and saucers leave a ball on the playfield.
pub(super) fn starts(level: &Level) -> Vec<DVec2> {
    let arriving = level.parts().iter().filter(|part| part.layers.exit == Layer::Playfield);
    let is_on_table = |at: &DVec2| *at == at.clamp(DVec2::ZERO, level.size());
    let arrivals = arriving.filter_map(exit_of).filter(is_on_table);
    level.plungers().map(|plunger| plunger.at).chain(arrivals).collect()
}

/// Where the player's ball can get to, on every layer.
#[derive(Clone)]
pub(super) struct Survey<'a> {
    level: &'a Level,
    /// The reach on the playfield, and then on each deck. It is `None` for one that is too dense to
    /// examine, all of which is taken to be within reach.
    pub floors: Vec<(Layer, Option<Reach>)>,
    /// Each ramp, and whether a ball can get onto it.
    ramps: Vec<(&'a Part, &'a Ramp, bool)>,
}

impl<'a> Survey<'a> {
    /// Surveys a level. `plugs` are extra walls on the playfield.
    pub fn new(level: &'a Level, plugs: &[Capsule]) -> Self {
        let decks = level.parts_of::<Deck>().map(|(part, _)| part.layers.own);
        let floors = [Layer::Playfield].into_iter().chain(decks).map(|layer| {
            let (walls, plugs) = (Walls::fixed(level, layer), plugs.iter().copied());
            let capsules = walls.capsules().chain(plugs.filter(|_| layer == Layer::Playfield));
            let space = FreeSpace::new(capsules, level.size(), level.settings().ball_radius);
            (layer, Arc::new(space).reach())
        });
        let ramps = level.parts_of().map(|(part, ramp)| (part, ramp, false)).collect();
        let mut survey = Self { level, floors: floors.collect(), ramps };
        level.plungers().for_each(|plunger| survey.arrive(Layer::Playfield, plunger.at));
        survey.spread();
        survey
    }

    /// Follows the ramps, the saucers and the decks' edges as far as they lead.
    fn spread(&mut self) {
        let level = self.level;
        let mut carriers =
            Vec::from_iter(level.parts().iter().filter(|part| exit_of(part).is_some()));
        let (mut landings, mut grown) = (None, Vec::new());
        loop {
            let entered = carriers.extract_if(.., |part| {
                self.can_reach(part) || part.is::<Ramp>() && self.is_on_ridden_ramp(part.layers.own)
            });
            let entered = Vec::from_iter(entered);
            if entered.is_empty() && grown.is_empty() {
                return;
            }
            for (part, deck) in
                level.parts_of::<Deck>().filter(|(part, _)| grown.contains(&part.layers.own))
            {
                let landings = landings.get_or_insert_with(|| Landings::of(level)).as_ref();
                for at in self.drops(part, deck, landings) {
                    self.arrive(Layer::Playfield, at);
                }
            }
            grown.clear();
            for part in entered {
                if part.is::<Ramp>() {
                    self.arrive(part.layers.own, part.middle());
                }
                exit_of(part).into_iter().for_each(|exit| self.arrive(part.layers.exit, exit));
                grown
                    .extend(Some(part.layers.exit).filter(|layer| matches!(layer, Layer::Deck(_))));
            }
        }
    }

    fn arrive(&mut self, layer: Layer, at: DVec2) {
        for (part, ramp, is_ridden) in &mut self.ramps {
            *is_ridden |= ramp.has(part.layers.own, layer);
        }
        if let Some((_, Some(reach))) = self.floors.iter_mut().find(|(own, _)| *own == layer) {
            reach.add_start(at);
        }
    }

    fn is_on_ridden_ramp(&self, layer: Layer) -> bool {
        self.ramps
            .iter()
            .any(|(part, ramp, is_ridden)| *is_ridden && ramp.has(part.layers.own, layer))
    }

    fn reach_on(&self, layer: Layer) -> Option<&Reach> {
        self.floors.iter().find(|(own, _)| *own == layer)?.1.as_ref()
    }

    fn can_reach(&self, part: &Part) -> bool {
        match part.layers.on {
            layer @ Layer::Ramp(_) => self.is_on_ridden_ramp(layer),
            layer @ (Layer::Playfield | Layer::Deck(_) | Layer::Sunk) => {
                self.reach_on(layer).is_none_or(|reach| can_touch(self.level, reach, part))
            }
        }
    }

    /// Where a ball lands that leaves a deck: over its edge, or through its floor if that is switched.
    fn drops(&self, part: &Part, Deck { edge }: &Deck, landings: Option<&Landings>) -> Vec<DVec2> {
        let (level, settings) = (self.level, self.level.settings());
        let apart = (settings.ball_radius / 2.0).max(edge.length() / MOST_DROPS);
        let along = |(from, to): (DVec2, DVec2)| {
            let steps = (from.distance(to) / apart).ceil().max(1.0);
            (0..steps as u32).map(move |step| from.lerp(to, f64::from(step) / steps))
        };
        let spokes = edge.points.iter().step_by(edge.points.len().div_ceil(8));
        let floor = spokes.map(|&corner| (corner, edge.halfway()));
        let lines = edge.segments().chain(floor.filter(|_| level.rules().is_switched(part)));
        let above = self.reach_on(part.layers.own);
        let down = settings.gravity.normalize_or_zero() * settings.ball_radius;
        let landing = |from: DVec2| {
            let fall = (0..MOST_DROPS as u32).map(|step| from + down * f64::from(step));
            let below = |at| (at, landings.map_or(Below::Playfield, |known| known.below(at)));
            let (at, below) = fall.map(below).find(|(_, below)| *below != Below::Obstacle)?;
            (below == Below::Playfield).then_some(at)
        };
        let places =
            lines.flat_map(along).filter(|&at| above.is_none_or(|reach| reach.holds_any([at])));
        places.filter_map(landing).collect()
    }
}

/// Reports the scoring parts that no ball can reach. Loose balls count too, since a captive may be
/// what strikes a target.
pub(super) fn find(findings: &mut Findings, survey: &Survey) {
    let (level, mut survey) = (findings.level, survey.clone());
    for ball in level.balls() {
        // A captive that other walls have buried is going nowhere.
        if ball.id.captor().is_none()
            || survey.reach_on(ball.layer).is_some_and(|reach| reach.has_room_at(ball.at))
        {
            survey.arrive(ball.layer, ball.at);
        }
    }
    if level.balls().iter().any(|ball| ball.id.captor().is_none()) {
        survey.spread();
    }
    // The separate lines of one wall follow each other.
    for lines in level.parts().chunk_by(|a, b| a.id == b.id) {
        let (part, at) = (&lines[0], lines[0].middle());
        if part.score.is_some()
            && !findings.has(Defect::Unreachable, at, 0.0)
            && !survey.is_on_ridden_ramp(part.layers.own)
            && !lines.iter().any(|line| survey.can_reach(line))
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

fn can_touch(level: &Level, reach: &Reach, part: &Part) -> bool {
    let ball_radius = level.settings().ball_radius;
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
        Trigger::Impact => part
            .wall()
            .into_iter()
            .flat_map(|wall| wall.capsules())
            .any(|capsule| beside(capsule, true)),
        Trigger::Colliders => match still_toy(level, part) {
            Some(body) => beside(body, true),
            None => {
                part.get().and_then(Toy::hub).is_some_and(|hub| beside(hub, true))
                    || part.kind.colliders().iter().any(|(_, line)| along(line))
            }
        },
        Trigger::Face(face) => beside(face, false),
        Trigger::Tripwire(Tripwire::Line { ends: [a, b], .. }) => across(a, b),
        Trigger::Tripwire(Tripwire::Circle { centre, radius }) => {
            // A saucer catches no ball through a wall, and none that its seat has no room for.
            part.get().is_none_or(|saucer: &Saucer| reach.comes_near(saucer.seat, CURVE))
                && (0..8)
                    .any(|ring| along(&Polyline::circle(centre, radius * f64::from(ring) / 7.5)))
        }
    }
}

fn steps((from, to): (DVec2, DVec2)) -> impl Iterator<Item = DVec2> {
    let count = (from.distance(to) / STEP).ceil().clamp(1.0, MOST_STEPS);
    (0..=count as u32).map(move |step| from.lerp(to, f64::from(step) / count))
}
