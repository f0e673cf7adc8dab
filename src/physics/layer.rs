//! The heights at which balls roll.

use bevy::prelude::*;

/// The layer that a ball, a wall or a flipper is on. Only things on the same layer collide. A wall
/// or a flipper without this component is on the playfield.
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
    /// The ramp with this index.
    Ramp(u16),
    /// Below the surface, where nothing meets and nothing moves: a target that has dropped, or a
    /// ball in a saucer.
    Sunk,
    /// The upper playfield with this index.
    Deck(u16),
}

impl Layer {
    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        self == other && self != Self::Sunk
    }
}
