//! Stand-up targets and drop targets.

use crate::part::prelude::*;

/// The gap between the targets of a row, in mm.
const GAP: f64 = 2.0;

keys! {
    /// A stand-up target or a drop target, which scores after a hit of 50 mm/s or more.
    struct Keys(solid: Solid, common: Common) {
        /// Its ends.
        points: At<Vec<Point>>,
        /// Cuts it into a row of so many, whose ids end in `-1`, `-2` and so on.
        count: Count = 1,
        /// Whether a hit drops it out of the way, until its bank is reset or the next ball.
        drops: bool = false,
        /// How thick it is.
        thickness: Thickness = 6,
        /// What a hit is worth.
        score: Score = 500,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Target {
    wall: Wall,
    drops: bool,
}

impl PartKeys for Keys {
    type Kind = Target;

    fn common(&self) -> &Common {
        &self.common
    }

    fn build(&self, builder: &mut Builder, _: Range<usize>) -> Built<Target> {
        let (material, thickness) =
            (builder.material(&self.solid, Some("target")), self.thickness.0);
        let lines = if self.count.0 > 1 {
            let shortened = |[a, b]: [DVec2; 2]| {
                let inset = (b - a).clamp_length_max(thickness + GAP) / 2.0;
                Polyline::new(vec![a + inset, b - inset], false)
            };
            builder.row(&self.points, self.count.0).into_iter().map(shortened).collect()
        } else {
            vec![builder.face(&self.points, false)]
        };
        let target = |line| Target { wall: material.wall(line, thickness), drops: self.drops };
        Built::new(lines.into_iter().map(target), material.color).in_a_row().scoring(self.score.0)
    }
}

impl Kind for Target {
    fn mirrored(&self, mirror: Mirror) -> Self {
        Self { wall: mirror.wall(&self.wall), ..*self }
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
        if self.drops { Switching::DownWhenHit } else { Switching::Never }
    }

    fn noise(&self) -> Option<Noise> {
        Some(if self.drops { Noise::DropTarget } else { Noise::Target })
    }

    fn spawn(&self, entity: &mut EntityWorldMut) {
        entity.insert(ImpactSwitch::all_over(0.0));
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
