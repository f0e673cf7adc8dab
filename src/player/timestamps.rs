//! When each press and release happened, which Bevy's own input messages do not say.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, platform::time::Instant, prelude::*};

use super::bindings::Key;

/// The moment at which a control went down or came up. Write one no later than the frame of its input
/// message, and the press counts at its own tick. One with no timestamp counts at its frame's first.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Timestamp {
    /// The control.
    pub control: Control,
    /// Whether it went down.
    pub is_pressed: bool,
    /// The moment, on the clock of `Time<Real>`.
    pub at: Instant,
}

/// Something that a player presses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Control {
    /// A key.
    Key(KeyCode),
    /// A button of any gamepad.
    Gamepad(GamepadButton),
    /// The finger with this id.
    Finger(u64),
}

impl From<Key> for Control {
    fn from(key: Key) -> Self {
        match key {
            Key::Keyboard(code) => Self::Key(code),
            Key::Gamepad(button) => Self::Gamepad(button),
        }
    }
}

impl Timestamp {
    /// The timestamp of a press, or of a release.
    pub fn new(control: Control, is_pressed: bool, at: Instant) -> Self {
        Self { control, is_pressed, at }
    }
}

#[derive(SystemParam)]
pub(super) struct Timestamps<'w, 's> {
    messages: MessageReader<'w, 's, Timestamp>,
    /// The timestamps whose input has not come, each with whether it has waited for a frame already.
    waiting: Local<'s, Vec<(Timestamp, bool)>>,
    real: Res<'w, Time<Real>>,
    game: Res<'w, Time<Virtual>>,
}

impl Timestamps<'_, '_> {
    pub fn begin_frame(&mut self) {
        self.waiting.retain_mut(|(_, is_old)| !std::mem::replace(is_old, true));
        self.waiting.extend(self.messages.read().map(|&timestamp| (timestamp, false)));
    }

    /// The time of a press or a release on the clock of `Time<Virtual>`, if it is known. It is within
    /// this frame.
    pub fn take(&mut self, control: Control, is_pressed: bool) -> Option<Duration> {
        let place = self
            .waiting
            .iter()
            .position(|(own, _)| (own.control, own.is_pressed) == (control, is_pressed))?;
        let age =
            self.real.last_update()?.saturating_duration_since(self.waiting.remove(place).0.at);
        let share =
            if age < self.real.delta() { age.div_duration_f64(self.real.delta()) } else { 1.0 };
        Some(self.game.elapsed().saturating_sub(self.game.delta().mul_f64(share)))
    }
}
