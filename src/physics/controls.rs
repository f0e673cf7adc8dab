//! The player's input to a tick.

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
    /// Shoves the cabinet, so that the balls move to the right.
    NudgeRight,
    /// Shoves the cabinet, so that the balls move up the table.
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
    /// Whether the pointer is pressed. With a `GamePlugin`, pressing it on a ball drags that ball.
    /// With the physics alone it does nothing: insert [`Dragging`](super::Dragging) yourself.
    pub grab: bool,
    /// Whether the player has been interrupted. Letting go then neither fires the plunger nor
    /// throws the ball.
    pub interrupted: bool,
    /// How far the plunger is drawn back while its button is held, in hundredths of its travel.
    /// With `None` it draws back at a steady rate.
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

    /// The buttons as a replay stores them, from the lowest bit up, followed by `grab` and
    /// `interrupted`.
    pub(crate) fn bits(&self) -> u8 {
        self.held | u8::from(self.grab) << 6 | u8::from(self.interrupted) << 7
    }

    pub(crate) fn from_bits(bits: u8, pointer: DVec2) -> Self {
        let (grab, interrupted) = (bits & 0x40 != 0, bits & 0x80 != 0);
        Self { held: bits & 0x3f, pointer, grab, interrupted, pull: None }
    }
}
