//! Ramps that cannot carry a ball to their ends.

use bevy::math::DVec2;

use super::{Defect, Findings, place, walls::Walls};
use crate::{
    geometry::{Capsule, Grid, angle_between},
    level::Level,
    parts::{Ramp, kind::Part},
};

/// With fewer ticks a second, a good shot is past a ramp's mouth in one, and is turned away.
const LEAST_TICK_RATE: f64 = 250.0;

/// A ball that is turned by this many degrees at once loses half of its energy to the rail.
const SHARPEST_TURN: f64 = 45.0;
/// The turns within this many mm of a ramp count as one.
const CORNER: f64 = 3.0;

pub(super) fn find(findings: &mut Findings) {
    let (level, settings) = (findings.level, findings.level.settings());
    for (index, (part, ramp)) in level.parts_of::<Ramp>().enumerate() {
        let id = &part.id;
        let mut add = |defect, at: Option<DVec2>, cause: &dyn Fn(String) -> String, help: &str| {
            if let Some(at) = at.filter(|&at| !findings.has(defect, at, 0.0)) {
                findings.add_at(defect, at, &[part], cause(place(at)), help);
            }
        };
        add(
            Defect::CrossedRamp,
            crossing(ramp, settings.ball_radius),
            &|at| format!("`{id}` crosses itself at {at}, where its own rail stops the ball"),
            "add `crosses = true`, or take it round its own track",
        );
        add(
            Defect::BlockedRamp,
            kink(ramp),
            &|at| format!("`{id}` turns too tightly at {at}, where a ball loses most of its speed"),
            "round the corner off with a curve",
        );
        add(
            Defect::BlockedRamp,
            obstruction(level, part, ramp),
            &|at| format!("`{id}` is blocked at {at}, by a part that is on it"),
            "move that part, or let a rule turn it off",
        );
        add(
            Defect::Pocket,
            ramp.dip(),
            &|at| format!("`{id}` dips at {at}, where a slow ball can rest for ever"),
            "let its `heights` rise to one crest, and then fall",
        );
        add(
            Defect::Leak,
            way_off_table(level, ramp),
            &|at| format!("`{id}` leaves the table at {at}, and a ball on it escapes there"),
            "keep all of it within `size`",
        );
        let rate = settings.tick_rate;
        add(
            Defect::BlockedRamp,
            (index == 0 && rate < LEAST_TICK_RATE).then(|| part.middle()),
            &|_| format!("at {rate} ticks a second, `{id}` turns a fast ball away at its mouth"),
            &format!("raise `tick_rate` to {LEAST_TICK_RATE} or more"),
        );
    }
}

/// The first corner that is too sharp for a ball to roll round.
fn kink(ramp: &Ramp) -> Option<DVec2> {
    let points = &ramp.middle.points;
    (1..points.len() - 1).find_map(|corner| {
        let near = points[corner..]
            .windows(2)
            .take_while(|pair| pair[0].distance(points[corner]) < CORNER);
        let turn = angle_between(
            points[corner] - points[corner - 1],
            near.last().map(|pair| pair[1] - pair[0])?,
        );
        (turn.abs().to_degrees() > SHARPEST_TURN).then_some(points[corner])
    })
}

/// The first place where a ball between its rails can pass over the top or a side of the table.
fn way_off_table(level: &Level, ramp: &Ramp) -> Option<DVec2> {
    let play = ramp.width / 2.0 - level.settings().ball_radius;
    let sides = [-play, play].map(|side| ramp.middle.offset(side).points);
    let mut places = sides[0].iter().zip(&sides[1]).flat_map(|(&left, &right)| [left, right]);
    let outside = places.find(|at| at.min_element() < 0.0 || at.x > level.size().x)?;
    Some(outside.clamp(DVec2::ZERO, level.size()))
}

/// A place where the fixed parts on it leave no room for a ball anywhere between its rails.
fn obstruction(level: &Level, part: &Part, ramp: &Ramp) -> Option<DVec2> {
    let radius = level.settings().ball_radius;
    let play = ramp.width / 2.0 - radius;
    let mut layers = Vec::from_iter(
        level
            .parts()
            .iter()
            .map(|other| other.layers.on)
            .filter(|&on| ramp.has(part.layers.own, on)),
    );
    layers.dedup();
    layers.into_iter().find_map(|layer| {
        let walls = Walls::fixed(level, layer);
        let pieces = ramp.middle.segments().map(|(a, b)| Capsule::new(a, b, 0.0)).enumerate();
        let mut own =
            pieces.filter(|(segment, _)| ramp.layer_of(part.layers.own, *segment) == layer);
        own.find_map(|(_, piece)| {
            let near = walls.near(piece.start, piece.end(), ramp.width);
            let mut places = near.into_iter().map(|wall| piece.bridge(&walls.all[wall].0).0);
            places.find(|&at| {
                let across =
                    (-20..=20).map(|step| at + piece.axis.perp() * play * f64::from(step) / 20.0);
                across.into_iter().all(|place| !walls.is_clear(place, radius))
            })
        })
    })
}

/// The first place where a later stretch of a ramp comes so near to an earlier one that a ball no
/// longer fits between their rails.
pub(super) fn crossing(ramp: &Ramp, ball_radius: f64) -> Option<DVec2> {
    if ramp.may_cross {
        return None;
    }
    let least = 2.0 * ball_radius + ramp.rails[0].thickness;
    let pieces: Vec<_> = ramp.middle.segments().map(|(a, b)| Capsule::new(a, b, 0.0)).collect();
    let starts = pieces
        .iter()
        .scan(0.0, |along, piece| Some(std::mem::replace(along, *along + piece.length)));
    let (starts, mut grid): (Vec<f64>, _) = (starts.collect(), Grid::default());
    grid.rebuild(pieces.iter().copied(), least);
    pieces.iter().enumerate().find_map(|(index, piece)| {
        let mut nearest: Option<(f64, DVec2)> = None;
        grid.visit(piece.start, piece.end(), least, |other| {
            // Even the tightest turn brings nothing this near within twice that distance.
            if other > index && starts[other] - starts[index + 1] > 2.0 * least {
                let (here, there) = piece.bridge(&pieces[other]);
                let gap = here.distance(there);
                nearest = (gap < nearest.map_or(least, |(best, _)| best))
                    .then_some((gap, here))
                    .or(nearest);
            }
        });
        nearest.map(|(_, at)| at)
    })
}
