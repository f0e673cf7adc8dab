//! All that a tick knows of the player.

use bevy::{math::DVec2, prelude::*};

/// A button on the cabinet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Button {
    /// Raises the left flippers.
    Left,
    /// Raises the right flippers.
    Right,
    /// Pulls the plunger back, and fires it when let go.
    Plunger,
}

impl Button {
    pub(crate) const ALL: [Self; 3] = [Self::Left, Self::Right, Self::Plunger];
}

/// The state of the controls for the next tick, filled in by a player, a script or a test.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Controls {
    held: [bool; Button::ALL.len()],
    /// Where the pointer is on the table, in mm.
    pub pointer: DVec2,
    /// Whether the pointer is pressed. Pressing it on a ball drags that ball.
    pub grab: bool,
    /// The player has been interrupted, so letting go now neither fires the plunger nor throws.
    pub interrupted: bool,
}

impl Controls {
    /// Presses or releases a button.
    pub fn set(&mut self, button: Button, held: bool) {
        self.held[button as usize] = held;
    }

    /// Whether a button is down.
    pub fn is_held(&self, button: Button) -> bool {
        self.held[button as usize]
    }
}
