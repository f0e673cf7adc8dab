//! Which layer a part is on, and which it leads to.

use bevy::prelude::*;

use crate::physics::Layer;

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component)]
pub(crate) struct Layers {
    /// The layer on which a ball meets the part.
    pub on: Layer,
    /// The part's own layer, if it is a deck or a ramp. A ramp that crosses itself has the next few
    /// too.
    pub own: Layer,
    /// The layer on which it leaves a ball, if it is a ramp or a saucer with an exit.
    pub exit: Layer,
}

impl Layers {
    pub fn of(part: &EntityWorldMut) -> Self {
        part.get().copied().unwrap_or_default()
    }
}
