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
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bumper {
    wall: Wall,
    /// The speed that it adds, in mm/s.
    kick: f64,
}

impl PartKeys for Keys {
    type Kind = Bumper;

    fn common(&self) -> &Common {
        &self.common
    }

    fn build(&self, builder: &mut Builder, _: Range<usize>) -> Built<Bumper> {
        let material = builder.material(&self.solid, Some("plastic"));
        let wall = material.wall(Polyline::dot(self.at.0), 2.0 * self.radius.0);
        Built::new([Bumper { wall, kick: self.kick.0 }], material.color)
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
    fn shadow(&self, part: &Part, picture: &mut Picture) {
        picture.halo(self.middle(), self.wall.thickness * 1.15, 0.35, part.color.with_alpha(0.45));
        paint::wall_shadow(picture, part);
    }

    fn body(&self, &Part { color, .. }: &Part, picture: &mut Picture) {
        let (centre, radius) = (self.middle(), self.wall.thickness / 2.0);
        picture.dome(centre, radius, STEEL);
        picture.disc(centre, radius * 0.88, darker(color, 0.7));
        picture.dome(centre, radius * 0.82, color);
        let cap = star(centre, DVec2::NEG_Y * radius * 0.66, 8, 0.55);
        picture.area(&[cap], &Fill(vec![Srgba::WHITE, lighter(color, 0.55)]));
        picture.dome(centre, radius * 0.22, color);
    }
}
