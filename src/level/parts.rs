//! The checked parts of a level.

use bevy::{color::Srgba, math::DVec2};

use super::ids::{CounterId, PartId, Spot};
use crate::{
    geometry::Polyline,
    physics::{Flipper, Wall},
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Part {
    /// Only the separate lines of one wall or gate share theirs.
    pub id: PartId,
    pub spot: Spot,
    pub color: Srgba,
    /// What setting it off is worth, if it is a scoring part.
    pub score: Option<u64>,
    /// Whether it starts on, if it is of a kind that rules can switch.
    pub on: Option<bool>,
    pub shape: Shape,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    Wall {
        wall: Wall,
        fill: Option<Fill>,
    },
    /// A band round posts, or one post.
    Rubber(Wall),
    Gate(Wall),
    Flipper(Flipper),
    Plunger(Plunger),
    /// `kick` is the most speed that it adds, in mm/s.
    Bumper {
        wall: Wall,
        kick: f64,
    },
    Slingshot {
        wall: Wall,
        kick: f64,
    },
    Target {
        wall: Wall,
        drops: bool,
    },
    /// `way` is the direction that counts, if only one does.
    Lane {
        ends: [DVec2; 2],
        way: Option<DVec2>,
    },
    Spinner {
        ends: [DVec2; 2],
    },
    Saucer(Saucer),
    Kickback(Kicker),
    Magnet(Magnet),
    Ramp(Box<Ramp>),
    Lamp(Lamp),
}

impl Part {
    /// What a ball on the playfield strikes, if it does not move. A plunger's seat is not counted.
    pub fn wall(&self) -> Option<&Wall> {
        match &self.shape {
            Shape::Wall { wall, .. }
            | Shape::Rubber(wall)
            | Shape::Gate(wall)
            | Shape::Bumper { wall, .. }
            | Shape::Slingshot { wall, .. }
            | Shape::Target { wall, .. } => Some(wall),
            Shape::Ramp(ramp) => Some(&ramp.mouth),
            _ => None,
        }
    }

    pub fn drops(&self) -> bool {
        matches!(self.shape, Shape::Target { drops: true, .. })
    }

    /// One place that stands for it, in mm.
    pub fn middle(&self) -> DVec2 {
        match &self.shape {
            Shape::Flipper(flipper) => flipper.pivot,
            Shape::Plunger(Plunger { at, .. })
            | Shape::Saucer(Saucer { kicker: Kicker { at, .. }, .. })
            | Shape::Kickback(Kicker { at, .. })
            | Shape::Magnet(Magnet { at, .. })
            | Shape::Lamp(Lamp { at, .. }) => *at,
            Shape::Lane { ends: [a, b], .. } | Shape::Spinner { ends: [a, b] } => a.midpoint(*b),
            Shape::Ramp(ramp) => ramp.middle.points[0],
            _ => self.wall().map(|wall| wall.line.halfway()).unwrap_or_default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Plunger {
    /// The centre of a ball that waits on it.
    pub at: DVec2,
    /// The unit vector that it shoots along.
    pub direction: DVec2,
    /// The ball's speed after a full pull, in mm/s.
    pub speed: f64,
    /// The seconds that a full pull takes.
    pub pull_time: f64,
}

/// Sends off, at `velocity`, a ball whose centre has come within `radius` of `at`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Kicker {
    pub at: DVec2,
    pub radius: f64,
    pub velocity: DVec2,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Saucer {
    pub kicker: Kicker,
    pub catch_speed: f64,
    /// In seconds.
    pub hold: f64,
    /// Where locked balls are shown.
    pub park: Vec<DVec2>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Magnet {
    pub at: DVec2,
    pub radius: f64,
    /// In mm/s².
    pub strength: f64,
    /// In seconds.
    pub hold: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ramp {
    /// From its mouth to its end.
    pub middle: Polyline,
    pub width: f64,
    pub rise: f64,
    pub exit_speed: f64,
    /// The sides of the raised track, point for point beside `middle`.
    pub rails: [Wall; 2],
    /// The low end, as a ball on the playfield meets it: a box that is open at the front.
    pub mouth: Wall,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Lamp {
    pub at: DVec2,
    pub shape: LampShape,
    pub radius: f64,
    /// The unit vector that it points along.
    pub direction: DVec2,
    pub label: String,
    /// It is lit while every one of these counters has reached its number.
    pub shows: Vec<(CounterId, u64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LampShape {
    Round,
    Arrow,
    Diamond,
    Star,
    Bar,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LooseBall {
    pub id: PartId,
    pub spot: Spot,
    pub at: DVec2,
    pub velocity: DVec2,
}

/// Colours blended across a shape. In a checked level there is at least one.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Fill(pub Vec<Srgba>);

/// What is printed on the table.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Look {
    pub playfield: Fill,
    pub accent: Srgba,
    /// The middle of what the backglass shows.
    pub middle_x: f64,
    pub backglass_y: f64,
    pub paint: Vec<Paint>,
    pub lettering: Vec<Lettering>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Paint {
    pub lines: Vec<Polyline>,
    pub thickness: f64,
    pub color: Srgba,
    pub fill: Option<Fill>,
    pub radial: bool,
    pub above: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Lettering {
    pub words: String,
    pub at: DVec2,
    pub size: f64,
    /// In degrees.
    pub angle: f64,
    pub spacing: f64,
    pub italic: bool,
    pub fill: Fill,
    pub outline: Option<Srgba>,
    pub above: bool,
}
