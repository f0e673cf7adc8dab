//! Pop bumpers.

use crate::{media::drawing::star, parts::kind::prelude::*};

keys! {
    /// A pop bumper, which fires after a hit of 50 mm/s or more.
    struct Keys(solid: Solid, placed: Placed, common: Common) {
        /// Its centre.
        at: Point,
        /// Its radius.
        radius: Radius = 24,
        /// The speed that it adds.
        kick: Speed = 700,
        /// Whether it fires when a game starts. One that is off is only in the way.
        on: bool = true,
        /// What a hit is worth.
        score: Score = 100,
        /// The style of its cap. Art that is `part_of` it takes the place of the cap's print.
        look: Choice<Cap> = "star",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bumper {
    wall: Wall,
    /// The speed that it adds, in mm/s.
    kick: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cap {
    Star,
    Target,
    Mushroom,
    Beacon,
}

impl Named for Cap {
    const NAMES: &[(&str, Self)] = &[
        ("star", Self::Star),
        ("target", Self::Target),
        ("mushroom", Self::Mushroom),
        ("beacon", Self::Beacon),
    ];
}

impl PartKeys for Keys {
    type Kind = Bumper;

    fn common(&self) -> &Common {
        &self.common
    }

    fn build(&self, builder: &mut Builder, _: Range<usize>) -> Built<Bumper> {
        let material = builder.material(&self.solid, Some("plastic"));
        let wall = material.wall(Polyline::dot(self.at.0), 2.0 * self.radius.0);
        Built::of([Bumper { wall, kick: self.kick.0 }], material)
            .looking(self.look.0)
            .scoring(self.score.0)
            .switched(self.on)
            .placed(&self.placed)
    }
}

impl Kind for Bumper {
    fn mirrored(&self, mirror: Mirror) -> Self {
        Self { wall: mirror.wall(&self.wall), ..*self }
    }

    fn middle(&self) -> DVec2 {
        self.wall.points()[0]
    }

    fn wall(&self) -> Option<&Wall> {
        Some(&self.wall)
    }

    fn trigger(&self) -> Trigger {
        Trigger::Impact
    }

    fn switching(&self) -> Switching {
        Switching::Idles
    }

    fn sound(&self) -> Option<Effect> {
        Some(Effect::Bumper)
    }

    fn spawn(&self, entity: &mut EntityWorldMut) {
        entity.insert(ImpactSwitch::all_over(self.kick));
    }

    fn saved_state(&self) -> Option<StateCodec> {
        None
    }
}

impl Draw for Bumper {
    fn wears_art_on_top(&self) -> bool {
        true
    }

    fn usual_height(&self) -> f64 {
        2.7
    }

    fn inset(&self, part: &Part, picture: &mut Picture) {
        let (centre, radius) = (self.middle(), self.wall.thickness / 2.0);
        picture.disc(
            centre,
            radius * 1.32,
            darker(part.color, 0.75).with_alpha(0.6 * part.color.alpha),
        );
        picture.line(
            &Polyline::circle(centre, radius * 1.32),
            0.06 * radius,
            lighter(part.color, 0.3),
        );
    }

    fn body(&self, part: &Part, model: &mut Model) {
        let (centre, radius, color) = (self.middle(), self.wall.thickness / 2.0, part.color);
        let mut turn = |section: &[[f64; 2]], skin| {
            let section = Vec::from_iter(section.iter().map(|&[out, up]| [out, up * part.height]));
            model.turn(centre, radius, &section, skin);
        };
        let white = NYLON.with_alpha(color.alpha);
        let skirt = [[1.12, 0.0], [1.12, 0.05], [0.6, 0.16]];
        turn(&skirt, Finish::Gloss.of(color));
        turn(&[[0.58, 0.1], [0.58, 0.6], [0.8, 0.8]], Finish::Lens.of(white));
        let cap: &[_] = match part.look::<Cap>() {
            Cap::Star | Cap::Target => {
                &[[0.94, 0.78], [0.96, 0.88], [0.9, 0.96], [0.76, 1.0], [0.0, 1.0]]
            }
            Cap::Mushroom => {
                &[[1.0, 0.72], [0.98, 0.84], [0.84, 1.0], [0.6, 1.13], [0.3, 1.2], [0.0, 1.22]]
            }
            Cap::Beacon => &[[0.7, 0.8], [0.68, 1.1], [0.56, 1.28], [0.3, 1.38], [0.0, 1.4]],
        };
        turn(cap, part.skin());
        if part.look::<Cap>() == Cap::Beacon {
            let collar = [[0.92, 0.74], [0.92, 0.82], [0.7, 0.88]];
            turn(&collar, CHROME.faded(color.alpha));
        }
        let mut print = Picture::blank();
        match part.look::<Cap>() {
            Cap::Star => {
                print.disc(centre, radius * 0.74, darker(color, 0.45));
                print.area(
                    &[star(centre, DVec2::NEG_Y * radius * 0.72, 8, 0.55)],
                    &Fill(vec![white]),
                );
                print.disc(centre, radius * 0.24, color);
            }
            Cap::Target => {
                let rings =
                    [(0.74, white), (0.56, darker(color, 0.3)), (0.38, white), (0.2, color)];
                rings.into_iter().for_each(|(share, ink)| print.disc(centre, radius * share, ink));
            }
            Cap::Mushroom | Cap::Beacon => {}
        }
        model.sheet(print.fitted(), part.height + 0.1, Finish::Lens);
        model.bulbs.push((centre.extend(part.height), lighter(color, 0.3).with_alpha(0.35)));
    }

    fn light(&self, part: &Part) -> Option<Glow> {
        let glow = Glow::new(
            self.middle().extend(0.8 * part.height),
            self.wall.thickness / 2.0,
            part.color,
        );
        Some(Glow { power: 5.0, reach: 1.3 * glow.reach, ..glow })
    }

    /// The steel ring, which is pulled down on the ball.
    fn moving(&self, part: &Part, _: f64) -> Option<Moving> {
        let mut model = Model::default();
        let ring = [[1.04, 0.52], [1.06, 0.58], [1.0, 0.64], [0.66, 0.56]];
        let ring = ring.map(|[out, up]| [out, up * part.height]);
        model.turn(self.middle(), self.wall.thickness / 2.0, &ring, CHROME.faded(part.color.alpha));
        let motion = Motion::Recoils(|part, blow, rest| Posture {
            at: rest.at - Vec3::Z * 0.36 * part.height as f32 * blow.stroke(),
            ..rest
        });
        Some(Moving { model, rest: Posture::STILL, motion })
    }
}
