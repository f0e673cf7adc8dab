//! All that a tick knows of the player.

use std::num::NonZeroU8;

use bevy::{math::DVec2, prelude::*};

/// A button on the cabinet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
#[non_exhaustive]
pub enum Button {
    /// Raises the left flippers.
    Left,
    /// Raises the right flippers.
    Right,
    /// Pulls the plunger back, and fires it when let go.
    Plunger,
    /// Shoves the cabinet, so that the balls move to the left.
    NudgeLeft,
    /// Shoves it so that they move to the right.
    NudgeRight,
    /// Shoves it so that they move up the table.
    NudgeUp,
}

impl Button {
    pub(crate) const ALL: [Self; 6] =
        [Self::Left, Self::Right, Self::Plunger, Self::NudgeLeft, Self::NudgeRight, Self::NudgeUp];
}

/// The state of the controls for the next tick, filled in by a player, a script or a test.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Resource)]
#[non_exhaustive]
pub struct Controls {
    /// One bit for each button.
    held: u8,
    /// Where the pointer is on the table, in mm.
    pub pointer: DVec2,
    /// Whether the pointer is pressed. Pressing it on a ball drags that ball.
    pub grab: bool,
    /// The player has been interrupted, so letting go now neither fires the plunger nor throws.
    pub interrupted: bool,
    /// How far a hand draws the plunger back while its button is held, in hundredths. With none, it
    /// draws back by itself.
    pub pull: Option<NonZeroU8>,
}

impl Controls {
    /// Presses or releases a button.
    pub fn set(&mut self, button: Button, held: bool) {
        self.held = self.held & !(1 << button as u8) | u8::from(held) << button as u8;
    }

    /// Whether a button is down.
    pub fn is_held(&self, button: Button) -> bool {
        self.held >> button as u8 & 1 == 1
    }

    /// All but the pointer and the pull, as a replay stores it: the buttons from the lowest bit up, then `grab`
    /// and `interrupted`.
    pub(crate) fn bits(&self) -> u8 {
        self.held | u8::from(self.grab) << 6 | u8::from(self.interrupted) << 7
    }

    pub(crate) fn from_bits(bits: u8, pointer: DVec2) -> Self {
        let (grab, interrupted) = (bits & 0x40 != 0, bits & 0x80 != 0);
        Self { held: bits & 0x3f, pointer, grab, interrupted, pull: None }
    }
}
