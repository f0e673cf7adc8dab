//! Which buttons went down or came up in this tick.

use bevy::prelude::*;

use crate::physics::{Button, Controls};

/// The buttons of this tick and of the last. Only the buttons are kept up to date: read the pointer
/// and the pull from [`Controls`].
#[derive(Resource, Default)]
pub(crate) struct ButtonEdges {
    pub now: Controls,
    pub(super) before: Controls,
}

impl ButtonEdges {
    pub fn just_pressed(&self, button: Button) -> bool {
        self.now.is_held(button) && !self.before.is_held(button)
    }

    pub fn just_released(&self, button: Button) -> bool {
        !self.now.is_held(button) && self.before.is_held(button)
    }

    pub fn any_changed(&self) -> bool {
        self.now.bits() != self.before.bits()
    }
}

pub(crate) fn read_buttons(controls: Res<Controls>, mut edges: ResMut<ButtonEdges>) {
    edges.now = *controls;
}

/// Whether a control has changed, or one is held that acts over time.
pub(super) fn are_worked(controls: Res<Controls>, edges: Res<ButtonEdges>) -> bool {
    controls.bits() != edges.now.bits() || controls.grab || controls.is_held(Button::Plunger)
}
