//! How a kind of part looks.

use bevy::{math::DVec2, prelude::*};

use super::{Part, paint};
use crate::{geometry::Polyline, media::drawing::Picture};

/// The layers of a part's picture, from the playfield up. A kind draws those that it has.
pub(crate) trait Draw {
    /// Draws what is set flush in the playfield.
    fn inset(&self, _: &Part, _: &mut Picture) {}

    /// Draws the light and the shadow that it throws on the playfield.
    fn shadow(&self, part: &Part, picture: &mut Picture) {
        paint::wall_shadow(picture, part);
    }

    /// Draws what stands up from the playfield.
    fn body(&self, _: &Part, _: &mut Picture) {}

    /// How it looks when it is lit, or has just been hit.
    fn light(&self, part: &Part) -> Option<Picture> {
        part.wall().filter(|_| part.score.is_some()).map(|wall| match wall.points() {
            [centre] => paint::round_light(*centre, wall.thickness / 2.0, part.color, 0.85),
            _ => paint::long_light(&wall.line, wall.thickness, part.color),
        })
    }

    fn moving(&self, _: &Part, _ball_radius: f64) -> Option<Moving> {
        None
    }

    /// What a ball on the playfield passes under.
    fn overhead(&self, _: &Part) -> Option<Picture> {
        None
    }

    /// The outlines that the physics knows, besides its wall.
    fn colliders(&self) -> Vec<(Collider, Polyline)> {
        Vec::new()
    }
}

/// A piece of a part that turns or stretches.
pub(crate) struct Moving {
    /// Drawn about its own origin.
    pub picture: Picture,
    /// The place of that origin on the table.
    pub at: DVec2,
    /// The angle that it rests at, in radians.
    pub angle: f64,
    pub is_over_balls: bool,
    /// Reads its present motion from the part's entity.
    pub motion: fn(EntityRef) -> Option<Motion>,
}

pub(crate) enum Motion {
    /// It points this way, in radians.
    Turned(f64),
    /// It is this many times as long along its own x.
    Stretched(f64),
    /// Its origin is here, and it points this way.
    Placed(DVec2, f64),
}

/// The sorts of outline in the picture of the colliders.
#[derive(Clone, Copy)]
pub(crate) enum Collider {
    Moving,
    /// A wall above the playfield.
    Raised,
    Sensor,
}
