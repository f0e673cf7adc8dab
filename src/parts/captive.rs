//! Captive balls. One is a real ball in a lane whose mouth is too narrow for it.

use super::lane::Rollover;
use crate::parts::kind::prelude::*;

/// The thickness of the lane's wall, in mm.
const THICKNESS: f64 = 4.0;
/// The room on each side of the ball, in mm.
const PLAY: f64 = 1.0;

/// The ball scores this many mm before the far end.
const SHORT: f64 = 3.0;

/// The colour of the target at the top of its lane.
const TARGET: Srgba = Srgba::rgb(1.0, 0.8, 0.28);

keys! {
    /// A captive ball, which another knocks up its lane. It scores when it gets to the far end.
    struct Keys(solid: Solid, placed: Placed, common: Common) {
        /// The ball's centre at rest, and at the far end, which must be further up the table.
        points: At<Vec<Point>>,
        /// Whether it scores when a game starts.
        on: bool = true,
        /// What getting to the far end is worth.
        score: Score = 5000,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Captive {
    pub rest: DVec2,
    pub end: DVec2,
    wall: Wall,
}

impl Captive {
    fn tripwire(&self) -> Tripwire {
        let up = (self.end - self.rest).normalize_or_zero();
        let ends = [-2.0, 2.0].map(|side| self.end - up * SHORT + up.perp() * side * PLAY);
        Tripwire::Line { ends, way: Some(up) }
    }
}

impl PartKeys for Keys {
    type Kind = Captive;

    fn common(&self) -> &Common {
        &self.common
    }

    fn build(&self, builder: &mut Builder, _: Range<usize>) -> Built<Captive> {
        let (material, reach) =
            (builder.material(&self.solid, Some("metal")), builder.ball_radius + THICKNESS / 2.0);
        let captive = |[rest, end]: [DVec2; 2]| {
            let up = (end - rest).normalize_or_zero();
            // The ball rests on two lips, and the roof is pointed so that no other rests on it.
            let side = |out: DVec2| {
                let lip = rest + heading(60.0).x * -up * reach + heading(60.0).y * out * reach;
                // From the lip the wall leaves at a tangent to the resting ball.
                let flare = 2.0 * (reach + PLAY - (lip - rest).dot(out));
                let side = lip + (heading(60.0).x * out + heading(60.0).y * up) * flare;
                [lip, side, end + out * (reach + PLAY) + up * reach / 4.0]
            };
            let roof = [end + up * reach * 1.75];
            let corners =
                side(up.perp()).into_iter().chain(roof).chain(side(-up.perp()).into_iter().rev());
            Captive {
                rest,
                end,
                wall: material.wall(Polyline::new(corners.collect(), false), THICKNESS),
            }
        };
        let ends = builder.row(&self.points, 1);
        let is_uphill = |[rest, end]: &[DVec2; 2]| {
            (end - rest).dot(builder.gravity.normalize_or_zero()) < 0.0
                && rest.distance(*end) > 2.0 * SHORT
        };
        if !ends.iter().all(is_uphill) {
            let problem =
                Problem::at(self.points.span.clone(), "this captive ball would not roll back");
            builder.note_if_sound(
                problem.with_help("put the second point well up the table from the first"),
            );
        }
        let built = Built::of(ends.into_iter().map(captive), material);
        built.scoring(self.score.0).switched(self.on).placed(&self.placed)
    }
}

impl Kind for Captive {
    fn mirrored(&self, mirror: Mirror) -> Self {
        let [rest, end] = [self.rest, self.end].map(|place| mirror.point(place));
        Self { rest, end, wall: mirror.wall(&self.wall) }
    }

    fn middle(&self) -> DVec2 {
        self.rest
    }

    fn wall(&self) -> Option<&Wall> {
        Some(&self.wall)
    }

    /// Another ball must get to its mouth.
    fn trigger(&self) -> Trigger {
        let back = self.rest - self.wall.points()[0].midpoint(self.wall.points()[6]);
        let across = back.perp();
        let ends = [self.rest - back * 3.6 - across, self.rest - back * 3.6 + across];
        Trigger::Tripwire(Tripwire::Line { ends, way: None })
    }

    fn switching(&self) -> Switching {
        Switching::Idles
    }

    fn sound(&self) -> Option<Effect> {
        Some(Effect::Target)
    }

    fn spawn(&self, entity: &mut EntityWorldMut) {
        Sensor::add_to(entity.insert(Rollover), self.tripwire());
    }

    fn saved_state(&self) -> Option<StateCodec> {
        None
    }
}

impl Draw for Captive {
    fn usual_height(&self) -> f64 {
        1.1
    }

    fn inset(&self, _: &Part, picture: &mut Picture) {
        picture.area(std::slice::from_ref(&self.wall.line), &Fill(vec![RIM.with_alpha(0.5)]));
    }

    fn body(&self, part: &Part, model: &mut Model) {
        let (corners, tall) = (self.wall.points(), [0.0, 1.7 * part.height]);
        model.wall(&self.wall.line, THICKNESS / 2.0, [0.0, part.height], part.skin());
        model.wall(
            &Polyline::new(corners[2..5].into(), true),
            THICKNESS,
            tall,
            Finish::Lens.of(TARGET),
        );
        [corners[0], corners[6]].into_iter().for_each(|lip| model.pillar(lip, 3.0, tall, CHROME));
    }

    fn light(&self, part: &Part) -> Option<Glow> {
        Some(Glow::new(self.wall.points()[3].midpoint(self.end).extend(part.height), 10.0, TARGET))
    }

    fn colliders(&self) -> Vec<(Collider, Polyline)> {
        vec![(Collider::Sensor, self.tripwire().outline())]
    }
}
