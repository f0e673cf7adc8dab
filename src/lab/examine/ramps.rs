//! Ramps that cannot carry a ball to the playfield.

use bevy::math::DVec2;

use super::{Defect, Findings, place};
use crate::{
    geometry::{Capsule, FreeSpace, Grid},
    parts::Ramp,
    physics::Layer,
};

/// With fewer ticks a second, a good shot is past a ramp's mouth in one, and is turned away.
const LEAST_TICK_RATE: f64 = 250.0;

pub(super) fn find(findings: &mut Findings, space: &FreeSpace) {
    let settings = findings.level.settings();
    for (index, (part, ramp)) in findings.level.parts_of::<Ramp>().enumerate() {
        let (id, [mouth, .., end]) = (&part.id, &ramp.middle.points[..]) else { continue };
        let is_first_look = findings.layer == Layer::Playfield;
        if let Some(at) = crossing(ramp, settings.ball_radius)
            .filter(|_| is_first_look)
            .filter(|&at| !findings.has(Defect::CrossedRamp, at, 0.0))
        {
            let cause = format!(
                "`{id}` crosses itself at {}, where its own rail stops the ball",
                place(at)
            );
            let help = "add `crosses = true`, or take it round its own track";
            findings.add_at(Defect::CrossedRamp, at, &[part], cause, help);
        }
        if part.layers.exit == findings.layer
            && !space.is_clear(*end)
            && !findings.has(Defect::BlockedRamp, *end, 0.0)
        {
            let cause =
                format!("`{id}` drops the ball at {}, where there is no room for it", place(*end));
            findings.add_at(
                Defect::BlockedRamp,
                *end,
                &[part],
                cause,
                "end it over the middle of a lane",
            );
        }
        if index == 0 && is_first_look && settings.tick_rate < LEAST_TICK_RATE {
            let cause = format!(
                "at {} ticks a second, `{id}` turns a fast ball away at its mouth",
                settings.tick_rate
            );
            let help = format!("raise `tick_rate` to {LEAST_TICK_RATE} or more");
            findings.add_at(Defect::BlockedRamp, *mouth, &[part], cause, &help);
        }
    }
}

/// The first place where a later stretch of a ramp comes so near to an earlier one that a ball no
/// longer fits between their rails.
pub(super) fn crossing(ramp: &Ramp, ball_radius: f64) -> Option<DVec2> {
    if ramp.may_cross {
        return None;
    }
    let least = 2.0 * ball_radius + ramp.rails[0].thickness;
    let pieces: Vec<_> = ramp.middle.segments().map(|(a, b)| Capsule::new(a, b, 0.0)).collect();
    let starts =
        pieces.iter().scan(0.0, |along, it| Some(std::mem::replace(along, *along + it.length)));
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
