//! The checked parts of a level.

use bevy::{color::Srgba, math::DVec2, prelude::*};

use crate::{
    geometry::Polyline,
    physics::{Flipper, Wall},
};

/// The `id` that a level gave a part or a ball, kept on its entity.
#[derive(Component, Clone, Debug, PartialEq, Eq, Hash)]
pub struct PartId(pub(super) String);

impl PartId {
    /// The id as the file spells it.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Part {
    pub id: Option<PartId>,
    pub color: Srgba,
    pub shape: Shape,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    Wall { wall: Wall, fill: Option<Fill> },
    Gate(Wall),
    Flipper(Flipper),
    Plunger(Plunger),
    Bumper(Scorer),
    Slingshot(Scorer),
    Target(Scorer),
}

/// A wall that scores when it is struck, and may kick back.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Scorer {
    pub wall: Wall,
    /// The most speed that it adds, in mm/s.
    pub kick: f64,
    pub score: u64,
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

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LooseBall {
    pub id: Option<PartId>,
    pub at: DVec2,
    pub velocity: DVec2,
}

/// Colours blended from the top of a shape to its bottom. There is at least one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fill(pub Vec<Srgba>);

/// What is printed on the playfield.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Look {
    pub playfield: Fill,
    pub paint: Vec<Paint>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Paint {
    pub lines: Vec<Polyline>,
    pub thickness: f64,
    pub color: Srgba,
    pub fill: Option<Fill>,
}
