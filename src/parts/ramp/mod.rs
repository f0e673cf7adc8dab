//! Ramps: a raised track between two rails, with a mouth on the playfield.

mod draw;
pub(super) mod track;

use crate::{part::prelude::*, physics::Surface};

/// How far in from the front the mouth is closed, in ball radii. A ball that goes further than this
/// in the tick in which it enters is turned away: at 1,000 ticks a second that is over 30 m/s.
const MOUTH_RADII: f64 = 3.4;

const RAIL: Surface = Surface::frictionless(0.1);
const RAIL_THICKNESS: f64 = 3.0;

keys! {
    /// A raised track that crosses over the playfield, and over earlier ramps. Its line runs along
    /// its middle, from the mouth to where the ball drops off.
    struct Keys(line: Line, common: Common) {
        /// The room between its rails.
        width: Length = 40,
        /// How high it climbs. A ball needs about 120 × √rise mm/s just for that.
        rise: Thickness = 50,
        /// The most speed that a ball keeps as it drops off.
        exit_speed: Speed = 300,
        /// Its colour.
        color: Srgba = "#54beeb",
        /// What a ball that gets to the end is worth.
        score: Score = 2500,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ramp {
    /// The line along its middle, from its mouth to its end.
    pub middle: Polyline,
    width: f64,
    rise: f64,
    exit_speed: f64,
    /// The sides of the raised track, point for point beside `middle`.
    pub rails: [Wall; 2],
    /// The low end, as a ball on the playfield meets it: a box that is open at the front.
    mouth: Wall,
}

impl PartKeys for Keys {
    type Kind = Ramp;

    fn common(&self) -> &Common {
        &self.common
    }

    fn build(&self, builder: &mut Builder, table: Range<usize>) -> Built<Ramp> {
        Built::new(self.ramp(builder, table), self.color).scoring(self.score.0)
    }
}

impl Keys {
    fn ramp(&self, builder: &mut Builder, table: Range<usize>) -> Option<Ramp> {
        let ball_radius = builder.ball_radius;
        let lines = builder.lines(&self.line, false, table.clone());
        let (middle, width, depth) = (lines.first()?, self.width.0, MOUTH_RADII * ball_radius);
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
            builder.admit(&sides, table);
            let low_end = middle.up_to(depth);
            let [left, right] = [-1.0, 1.0].map(|side| beside(&low_end, side).points);
            let mouth =
                Polyline::new(left.into_iter().chain(right.into_iter().rev()).collect(), false);
            let rail = |line| Wall::along(line).with_thickness(RAIL_THICKNESS).with_surface(RAIL);
            return Some(Ramp {
                middle: middle.clone(),
                width,
                rise: self.rise.0,
                exit_speed: self.exit_speed.0,
                rails: sides.map(rail),
                mouth: rail(mouth),
            });
        };
        let (cause, help): (String, String) = (cause, help);
        builder.note_if_sound(Problem::at(table, cause).with_help(help));
        None
    }
}

impl Ramp {
    /// The line across it at one point of its middle, tripped in its own direction or against that.
    fn across(&self, index: usize, onward: f64) -> Tripwire {
        let ends = self.rails.each_ref().map(|rail| rail.points()[index]);
        let next = index.max(1);
        let along = self.middle.points[next] - self.middle.points[next - 1];
        Tripwire::Line { ends, way: Some(along * onward) }
    }
}

impl Kind for Ramp {
    fn mirrored(&self, mirror: Mirror) -> Self {
        Self {
            middle: mirror.line(&self.middle),
            rails: self.rails.each_ref().map(|rail| mirror.wall(rail)),
            mouth: mirror.wall(&self.mouth),
            ..*self
        }
    }

    fn middle(&self) -> DVec2 {
        self.middle.points[0]
    }

    fn wall(&self) -> Option<&Wall> {
        Some(&self.mouth)
    }

    fn trigger(&self) -> Trigger {
        Trigger::Tripwire(self.across(0, 1.0))
    }

    fn switching(&self) -> Switching {
        Switching::Never
    }

    fn noise(&self) -> Option<Noise> {
        Some(Noise::Ramp)
    }

    fn spawn(&self, entity: &mut EntityWorldMut) {
        track::spawn(self, entity);
    }

    fn saved_state(&self) -> Option<StateCodec> {
        None
    }
}
