//! A ramp's rails and mouth, from the line along its middle.

use std::ops::Range;

use super::Checker;
use crate::{
    geometry::Polyline,
    level::{error::Mistake, file, parts::Ramp},
    physics::{Surface, Wall},
};

/// How far in from the front the mouth is closed, in ball radii. A ball that goes further than this
/// in the tick in which it enters is turned away: at 1,000 ticks a second that is over 30 m/s.
const MOUTH_RADII: f64 = 3.4;

const RAIL: Surface = Surface::frictionless(0.1);
const RAIL_THICKNESS: f64 = 3.0;

impl Checker {
    pub(super) fn ramp(
        &mut self,
        keys: &file::Ramp,
        ball_radius: f64,
        table: Range<usize>,
    ) -> Option<Ramp> {
        let lines = self.lines(&keys.line, false, table.clone());
        let (middle, width, depth) = (lines.first()?, keys.width.0, MOUTH_RADII * ball_radius);
        let beside =
            |line: &Polyline, side: f64| line.offset(side * (width + RAIL_THICKNESS) / 2.0);
        let sides = [-1.0, 1.0].map(|side| beside(middle, side));
        let backwards = |side: &Polyline| {
            let mut pairs = middle.segments().zip(side.segments());
            pairs.find(|((a, b), (c, d))| (b - a).dot(d - c) <= 0.0).map(|((at, _), _)| at)
        };
        let (cause, help) = if lines.len() > 1 || middle.closed {
            ("a ramp is one line with two ends".into(), "use one `M` and no `Z`".into())
        } else if middle.length() <= 2.0 * depth {
            ("this ramp is too short".into(), format!("make it over {:.0} mm long", 2.0 * depth))
        } else if width <= 2.0 * ball_radius {
            (
                "this ramp is narrower than the ball".into(),
                format!("make `width` over {}", 2.0 * ball_radius),
            )
        } else if let Some(at) = sides.iter().find_map(backwards) {
            (
                format!("this ramp turns too tightly at ({:.0}, {:.0})", at.x, at.y),
                "make its curves meet smoothly, with radii of over half its `width`".into(),
            )
        } else {
            self.admit(&sides, table);
            let low_end = middle.up_to(depth);
            let [left, right] = [-1.0, 1.0].map(|side| beside(&low_end, side).points);
            let mouth =
                Polyline::new(left.into_iter().chain(right.into_iter().rev()).collect(), false);
            let rail = |line| Wall::along(line).with_thickness(RAIL_THICKNESS).with_surface(RAIL);
            return Some(Ramp {
                middle: middle.clone(),
                width,
                rise: keys.rise.0,
                exit_speed: keys.exit_speed.0,
                rails: sides.map(rail),
                mouth: rail(mouth),
            });
        };
        let (cause, help): (String, String) = (cause, help);
        self.judge(Mistake::new(table, cause).help(help));
        None
    }
}
