//! The heights at which balls roll.

use bevy::prelude::*;

/// What a ball or a wall is on. Only things on the same layer meet, and flippers are on the
/// playfield. A wall with no layer is on the playfield too.
///
/// To change it, insert a new one. For a wall that is far quicker than removing the wall.
#[derive(
    Component,
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    serde::Serialize,
    serde::Deserialize,
    Reflect,
)]
#[reflect(Component)]
#[component(immutable)]
#[non_exhaustive]
pub enum Layer {
    /// The table's surface.
    #[default]
    Playfield,
    /// The raised track of this number.
    Ramp(u16),
    /// Below the surface, where nothing meets and nothing moves: a target that has dropped, or a
    /// ball in a saucer.
    Sunk,
}

impl Layer {
    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        self == other && self != Self::Sunk
    }
}
