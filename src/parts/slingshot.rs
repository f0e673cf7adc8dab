//! Slingshots, which kick along their first side.

use crate::parts::kind::prelude::*;

keys! {
    /// A slingshot, which fires after a hit of 160 mm/s or more on its first side.
    struct Keys(solid: Solid, placed: Placed, common: Common) {
        /// The corners of a closed shape.
        points: At<Vec<Point>>,
        /// How thick its rubber is.
        thickness: Thickness = 8,
        /// The speed that it adds in the middle of that side. At the ends it adds none.
        kick: Speed = 1000,
        /// Whether it fires when a game starts. One that is off is only in the way.
        on: bool = true,
        /// What a hit is worth.
        score: Score = 10,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Slingshot {
    wall: Wall,
    /// The most speed that it adds, in mm/s.
    kick: f64,
}

impl PartKeys for Keys {
    type Kind = Slingshot;

    fn common(&self) -> &Common {
        &self.common
    }

    fn build(&self, builder: &mut Builder, _: Range<usize>) -> Built<Slingshot> {
        let material = builder.material(&self.solid, Some("rubber"));
        let wall = material.wall(builder.face(&self.points, true), self.thickness.0);
        Built::of([Slingshot { wall, kick: self.kick.0 }], material)
            .scoring(self.score.0)
            .switched(self.on)
            .placed(&self.placed)
    }
}

impl Kind for Slingshot {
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
        self.wall.capsules().next().map_or(Trigger::Nothing, Trigger::Face)
    }

    fn switching(&self) -> Switching {
        Switching::Idles
    }

    fn sound(&self) -> Option<Effect> {
        Some(Effect::Slingshot)
    }

    fn spawn(&self, entity: &mut EntityWorldMut) {
        entity.insert(ImpactSwitch::along(self.wall.capsules().next(), self.kick));
    }

    fn saved_state(&self) -> Option<StateCodec> {
        None
    }
}

impl Draw for Slingshot {
    fn body(&self, &Part { color, height, .. }: &Part, model: &mut Model) {
        let (outline, radius, middle) =
            (&self.wall.line, fittings::radius(&self.wall), self.middle());
        let top = fittings::PLASTIC * height;
        for &at in self.wall.points() {
            fittings::post(model, at, 1.15 * radius, top + 0.2, color);
        }
        let inside = |share: f64| [outline.mapped(|point| middle.lerp(point, share))];
        let fill = Fill(vec![lighter(color, 0.1), darker(color, 0.35)]);
        let mut print = fittings::print(outline, 0.4 * radius, &fill, darker(color, 0.7));
        print.area(&inside(0.66), &Fill(vec![darker(color, 0.62)]));
        print.area(&inside(0.5), &Fill(vec![lighter(color, 0.85), lighter(color, 0.25)]));
        fittings::plastic(model, outline, 0.6 * radius, top, print);
        model.bulbs.push((middle.extend(height / 2.0), fittings::TUNGSTEN.mix(&color, 0.2)));
    }

    fn light(&self, part: &Part) -> Option<Glow> {
        let glow = Glow::new(
            self.middle().extend(part.height / 2.0),
            0.7 * part.height,
            lighter(part.color, 0.3),
        );
        Some(Glow { power: 5.0, reach: 6.0 * part.height, ..glow })
    }

    /// The band, which the kicker throws out and any other hit pushes in.
    fn moving(&self, part: &Part, _: f64) -> Option<Moving> {
        let mut model = Model::default();
        fittings::band(&mut model, &self.wall, part.height, NYLON.with_alpha(part.color.alpha));
        let motion = Motion::Recoils(|part, blow, rest| {
            let (push, height) = (blow.push.as_vec2(), part.height as f32);
            let dent = match part.kind.trigger() {
                Trigger::Face(face) if blow.kick > 0.0 => Dent {
                    at: face.start.midpoint(face.end()).as_vec2(),
                    by: -push
                        * height
                        * (0.45 * blow.stroke() + 0.15 * blow.kick * blow.ringing(11.0)),
                    reach: face.length as f32 / 2.0,
                },
                _ => Dent {
                    at: blow.at.as_vec2(),
                    by: push * 0.15 * height * blow.force * blow.ringing(11.0),
                    reach: 1.5 * height,
                },
            };
            Posture { dent, ..rest }
        });
        Some(Moving { model, rest: Posture::STILL, motion })
    }
}
