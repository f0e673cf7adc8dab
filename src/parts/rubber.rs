//! Posts in rubber sleeves, and bands stretched round posts.

use crate::parts::kind::prelude::*;

keys! {
    /// A round post in a rubber sleeve.
    struct PostKeys(solid: Solid, placed: Placed, common: Common) {
        /// Its centre.
        at: Point,
        /// Its radius, with the sleeve.
        radius: Radius = 6,
        /// Whether it is up when a game starts.
        on: bool = true,
        /// What a hit is worth.
        score: Score = 0,
    }

    /// A rubber band stretched round posts.
    struct RubberKeys(solid: Solid, placed: Placed, common: Common) {
        /// The posts.
        points: At<Vec<Point>>,
        /// How thick the posts are, with the band.
        thickness: Thickness = 10,
        /// Whether it is up when a game starts.
        on: bool = true,
        /// What a hit is worth.
        score: Score = 0,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rubber {
    wall: Wall,
}

impl PartKeys for PostKeys {
    type Kind = Rubber;

    fn common(&self) -> &Common {
        &self.common
    }

    fn build(&self, builder: &mut Builder, table: Range<usize>) -> Built<Rubber> {
        let material = builder.material(&self.solid, Some("rubber"));
        builder.count_segments(1, table);
        let wall = material.wall(Polyline::dot(self.at.0), 2.0 * self.radius.0);
        rubber(wall, material.color, self.score.0).switched(self.on).placed(&self.placed)
    }
}

impl PartKeys for RubberKeys {
    type Kind = Rubber;

    fn common(&self) -> &Common {
        &self.common
    }

    fn build(&self, builder: &mut Builder, _: Range<usize>) -> Built<Rubber> {
        let material = builder.material(&self.solid, Some("rubber"));
        let wall = material.wall(builder.face(&self.points, true), self.thickness.0);
        rubber(wall, material.color, self.score.0).switched(self.on).placed(&self.placed)
    }
}

/// Builds a post or a band. It is a scoring part only if it is worth something.
fn rubber(wall: Wall, color: Srgba, score: u64) -> Built<Rubber> {
    let built = Built::new([Rubber { wall }], color);
    if score > 0 { built.scoring(score) } else { built }
}

impl Kind for Rubber {
    fn mirrored(&self, mirror: Mirror) -> Self {
        Self { wall: mirror.wall(&self.wall) }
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
        Switching::Sinks
    }

    fn sound(&self) -> Option<Effect> {
        None
    }

    fn spawn(&self, entity: &mut EntityWorldMut) {
        entity.insert(ImpactSwitch::all_over(0.0));
    }

    fn saved_state(&self) -> Option<StateCodec> {
        None
    }
}

impl Draw for Rubber {
    fn body(&self, part: &Part, picture: &mut Picture) {
        paint::band(picture, &self.wall, part.color, STEEL);
    }
}
