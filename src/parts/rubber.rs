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
        /// Its style. Art that is `part_of` it is laid on top.
        look: Choice<Post> = "star",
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Post {
    /// Plastic, with a ring of rubber.
    Star,
    /// Steel, with a ring of rubber.
    Metal,
    /// Rubber from top to bottom.
    Sleeve,
}

impl Named for Post {
    const NAMES: &[(&str, Self)] =
        &[("star", Self::Star), ("metal", Self::Metal), ("sleeve", Self::Sleeve)];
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
        scored(Built::of([Rubber { wall }], material).looking(self.look.0), self.score.0)
            .switched(self.on)
            .placed(&self.placed)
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
        scored(Built::of([Rubber { wall }], material).looking(Post::Metal), self.score.0)
            .switched(self.on)
            .placed(&self.placed)
    }
}

/// A post or a band is a scoring part only if it is worth something.
fn scored(built: Built<Rubber>, score: u64) -> Built<Rubber> {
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
    fn sinks(&self) -> bool {
        true
    }

    fn wears_art_on_top(&self) -> bool {
        true
    }

    fn usual_height(&self) -> f64 {
        1.75
    }

    fn body(&self, part: &Part, model: &mut Model) {
        let (radius, height) = (fittings::radius(&self.wall), part.height);
        let steel = CHROME.faded(part.color.alpha);
        for &at in self.wall.points() {
            match part.look::<Post>() {
                Post::Star => {
                    fittings::post(model, at, 0.85 * radius, height, darker(part.color, 0.15))
                }
                Post::Metal => model.pillar(at, 0.55 * radius, [0.0, height], steel),
                Post::Sleeve => {
                    model.pillar(at, radius, [0.0, height], part.skin());
                    fittings::nut(
                        model,
                        at.extend(height),
                        (0.45 * radius).min(0.2 * height),
                        steel,
                    );
                }
            }
        }
        if self.wall.points().len() == 1 && part.look::<Post>() != Post::Sleeve {
            fittings::band(model, &self.wall, height, part.color);
        }
    }

    /// A band, which a hit pushes in.
    fn moving(&self, part: &Part, _: f64) -> Option<Moving> {
        let mut model = Model::default();
        fittings::band(&mut model, &self.wall, part.height, part.color);
        let motion = Motion::Recoils(|part, blow, rest| {
            let reach = 2.0 * part.height as f32;
            let by = blow.push.as_vec2() * 0.12 * reach * blow.force * blow.ringing(11.0);
            Posture { dent: Dent { at: blow.at.as_vec2(), by, reach }, ..rest }
        });
        (self.wall.points().len() > 1).then_some(Moving { model, rest: Posture::STILL, motion })
    }
}
