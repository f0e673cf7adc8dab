//! Slingshots, which kick along their first side.

use crate::parts::kind::prelude::*;

const RUBBER: Srgba = Srgba::rgb(0.96, 0.94, 0.9);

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
        Built::new([Slingshot { wall, kick: self.kick.0 }], material.color)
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
    fn shadow(&self, part: &Part, picture: &mut Picture) {
        paint::tinted_shadow(picture, part, &self.wall);
    }

    fn body(&self, &Part { color, .. }: &Part, picture: &mut Picture) {
        let plastic = Fill(vec![lighter(color, 0.15), darker(color, 0.5)]);
        picture.area(std::slice::from_ref(&self.wall.line), &plastic);
        picture.halo(self.middle(), 17.0, 0.1, lighter(color, 0.8).with_alpha(0.8));
        paint::band(picture, &self.wall, RUBBER, color);
    }
}
