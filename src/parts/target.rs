//! Stand-up targets and drop targets.

use std::f64::consts::FRAC_PI_2;

use crate::{media::drawing::star, parts::kind::prelude::*};

/// The gap between the targets of a row, in mm.
const GAP: f64 = 2.0;

keys! {
    /// A stand-up target or a drop target, which scores after a hit of 50 mm/s or more.
    struct Keys(solid: Solid, placed: Placed, common: Common) {
        /// Its ends.
        points: At<Vec<Point>>,
        /// Cuts it into a row of so many, whose ids end in `-1`, `-2` and so on.
        count: Count = 1,
        /// Whether a hit drops it out of the way, until its bank is reset or the next ball.
        drops: bool = false,
        /// If given, only a ball that is going this way scores or drops it.
        direction: Option<Heading>,
        /// Whether a hit on the seam between two of its row counts for both.
        pairs: bool = false,
        /// How thick it is.
        thickness: Thickness = 6,
        /// Whether it is up when a game starts.
        on: bool = true,
        /// What a hit is worth.
        score: Score = 500,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Target {
    wall: Wall,
    drops: bool,
    way: Option<DVec2>,
    /// Where it meets its neighbours, if they fall in pairs.
    seams: Vec<DVec2>,
}

impl PartKeys for Keys {
    type Kind = Target;

    fn common(&self) -> &Common {
        &self.common
    }

    fn build(&self, builder: &mut Builder, _: Range<usize>) -> Built<Target> {
        let (material, thickness) =
            (builder.material(&self.solid, Some("target")), self.thickness.0);
        let (drops, way) = (self.drops, self.direction.map(|degrees| heading(degrees.0)));
        let target =
            |line, seams| Target { wall: material.wall(line, thickness), drops, way, seams };
        let targets = if self.count.0 > 1 {
            let in_row = |[a, b]: [DVec2; 2]| {
                let inset = (b - a).clamp_length_max(thickness + GAP) / 2.0;
                let seams = if self.pairs { vec![a, b] } else { Vec::new() };
                target(Polyline::new(vec![a + inset, b - inset], false), seams)
            };
            builder.row(&self.points, self.count.0).into_iter().map(in_row).collect()
        } else {
            vec![target(builder.face(&self.points, false), Vec::new())]
        };
        Built::of(targets, material)
            .in_a_row()
            .scoring(self.score.0)
            .switched(self.on)
            .placed(&self.placed)
    }
}

impl Kind for Target {
    fn mirrored(&self, mirror: Mirror) -> Self {
        let seams = self.seams.iter().map(|&seam| mirror.point(seam)).collect();
        let way = self.way.map(|way| mirror.vector(way));
        Self { wall: mirror.wall(&self.wall), way, seams, ..*self }
    }

    fn middle(&self) -> DVec2 {
        self.wall.line.halfway()
    }

    fn wall(&self) -> Option<&Wall> {
        Some(&self.wall)
    }

    fn trigger(&self) -> Trigger {
        Trigger::Impact
    }

    fn switching(&self) -> Switching {
        if self.drops { Switching::DownWhenHit } else { Switching::Sinks }
    }

    fn sound(&self) -> Option<Effect> {
        Some(if self.drops { Effect::DropTarget } else { Effect::Target })
    }

    fn spawn(&self, entity: &mut EntityWorldMut) {
        entity.insert(ImpactSwitch::facing(self.way, self.seams.clone()));
    }

    fn saved_state(&self) -> Option<StateCodec> {
        None
    }
}

impl Draw for Target {
    fn usual_height(&self) -> f64 {
        2.0
    }

    /// The slot that it stands in.
    fn inset(&self, part: &Part, picture: &mut Picture) {
        picture.line(
            &self.wall.line,
            self.wall.thickness + 3.0,
            RIM.with_alpha(RIM.alpha * part.color.alpha),
        );
    }

    fn moving(&self, part: &Part, _: f64) -> Option<Moving> {
        let (radius, height, middle) = (fittings::radius(&self.wall), part.height, self.middle());
        let mut model = Model::default();
        let bottom = if self.drops { 0.0 } else { 0.2 * height };
        model.wall(&self.wall.line, radius, [bottom, height], part.skin());
        model.pillar(middle, 0.6 * radius, [0.0, bottom + 1.0], CHROME.faded(part.color.alpha));
        if let [a, b] = *self.wall.points() {
            let size = (0.5 * a.distance(b) + 0.3 * radius).min(0.32 * height);
            let mut face = Picture::blank();
            face.disc(DVec2::ZERO, size, darker(part.color, 0.7));
            match self.drops {
                true => face.area(
                    &[star(DVec2::ZERO, DVec2::NEG_Y * size, 5, 0.45)],
                    &Fill(vec![lighter(part.color, 0.9)]),
                ),
                false => face.disc(DVec2::ZERO, 0.55 * size, lighter(part.color, 0.9)),
            }
            // Only the side that faces the player is ever seen.
            let along = (b - a).normalize_or_zero() * (b.x - a.x).signum();
            let at = (middle + along.perp() * (radius + 0.2)).extend(0.56 * height);
            model.stand(face.fitted(), at, [FRAC_PI_2, angle_of(along)], Finish::Lens);
        }
        let motion = Motion::Recoils(|part, blow, rest| {
            let by =
                blow.push.as_vec2() * 0.16 * part.height as f32 * blow.force * blow.ringing(13.0);
            Posture { at: rest.at + by.extend(0.0), ..rest }
        });
        Some(Moving { model, rest: Posture::STILL, motion })
    }
}
