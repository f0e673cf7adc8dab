//! Stand-up targets and drop targets.

use crate::parts::kind::prelude::*;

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
        Built::new(targets, material.color)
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
    fn inset(&self, _: &Part, picture: &mut Picture) {
        if self.drops {
            picture.line(&self.wall.line, self.wall.thickness, paint::RIM);
        }
    }

    fn shadow(&self, part: &Part, picture: &mut Picture) {
        paint::tinted_shadow(picture, part, &self.wall);
    }

    fn body(&self, part: &Part, picture: &mut Picture) {
        paint::rail(picture, &self.wall, part.color);
        if self.drops {
            picture.dome(self.middle(), paint::width(&self.wall) * 0.3, Srgba::WHITE);
        }
    }
}
