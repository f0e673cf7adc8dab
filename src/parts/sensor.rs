//! Sensors that are round, or of any outline.

use super::lane::Rollover;
use crate::parts::kind::prelude::*;

keys! {
    /// A sensor, which scores each time that a ball's centre enters it. It is round, or its line is
    /// its outline.
    struct Keys(line: Line, placed: Placed, common: Common) {
        /// The centre of a round one.
        at: Option<At<Point>>,
        /// The radius of a round one. It is 14 unless given.
        radius: Option<Radius>,
        /// Whether it works when a game starts.
        on: bool = true,
        /// Its colour.
        color: Srgba = "#ffd86b",
        /// What entering it is worth.
        score: Score = 500,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SensorArea {
    Round { centre: DVec2, radius: f64 },
    Outline(Polyline),
}

impl SensorArea {
    fn outline(&self) -> Polyline {
        match self {
            &Self::Round { centre, radius } => Polyline::circle(centre, radius),
            Self::Outline(outline) => outline.clone(),
        }
    }
}

impl PartKeys for Keys {
    type Kind = SensorArea;

    fn common(&self) -> &Common {
        &self.common
    }

    fn build(&self, builder: &mut Builder, table: Range<usize>) -> Built<SensorArea> {
        let line = builder.place_or_line(self.at.as_ref(), &self.line, true, table.clone());
        let area = match line.points[..] {
            [centre] => {
                SensorArea::Round { centre, radius: self.radius.map_or(14.0, |radius| radius.0) }
            }
            _ => SensorArea::Outline(builder.enclosing(line, table)),
        };
        Built::new([area], self.color).scoring(self.score.0).switched(self.on).placed(&self.placed)
    }
}

impl Kind for SensorArea {
    fn mirrored(&self, mirror: Mirror) -> Self {
        match self {
            &Self::Round { centre, radius } => Self::Round { centre: mirror.point(centre), radius },
            Self::Outline(outline) => Self::Outline(mirror.line(outline)),
        }
    }

    fn middle(&self) -> DVec2 {
        match self {
            Self::Round { centre, .. } => *centre,
            Self::Outline(outline) => outline.halfway(),
        }
    }

    fn wall(&self) -> Option<&Wall> {
        None
    }

    fn trigger(&self) -> Trigger {
        Trigger::Colliders
    }

    fn switching(&self) -> Switching {
        Switching::Idles
    }

    fn sound(&self) -> Option<Effect> {
        Some(Effect::Lane)
    }

    fn spawn(&self, entity: &mut EntityWorldMut) {
        entity.insert(Rollover);
        match self {
            &Self::Round { centre, radius } => {
                Sensor::add_to(entity, Tripwire::Circle { centre, radius })
            }
            Self::Outline(outline) => {
                Tripwire::round(outline, true).for_each(|wire| Sensor::add_to(entity, wire));
            }
        }
    }

    fn saved_state(&self) -> Option<StateCodec> {
        None
    }
}

impl Draw for SensorArea {
    fn inset(&self, &Part { color, .. }: &Part, picture: &mut Picture) {
        let outline = [self.outline()];
        picture.area(&outline, &Fill(vec![color.with_alpha(0.12 * color.alpha)]));
        picture.line(&outline[0], 1.2, color.with_alpha(0.6 * color.alpha));
    }

    fn light(&self, part: &Part) -> Option<Glow> {
        let mut face = Picture::blank();
        face.line(&self.outline(), 2.5, lighter(part.color, 0.7));
        let (face, glow) = (face.fitted(), Glow::new(self.middle().extend(0.0), 6.0, part.color));
        let corners =
            [face.min, face.max].map(|corner| (corner - self.middle()).abs().max_element());
        Some(Glow {
            reach: glow.reach + corners[0].max(corners[1]),
            power: 0.7,
            face: Some(face),
            ..glow
        })
    }

    fn colliders(&self) -> Vec<(Collider, Polyline)> {
        vec![(Collider::Sensor, self.outline())]
    }
}
