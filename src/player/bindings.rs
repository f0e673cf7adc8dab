//! Which key does what. Keys are physical, so they stay in place on any keyboard layout.

use bevy::prelude::{GamepadButton, KeyCode};

use crate::physics::Button;

/// Something that a player can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Hold(Button),
    Pause,
    NewGame,
    NextLevel,
}

/// A key or a gamepad button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Keyboard(KeyCode),
    Gamepad(GamepadButton),
}

pub(crate) struct Binding {
    pub action: Action,
    /// Each with the name on its cap. Shift is never first: Windows loses the release of one Shift
    /// while the other is down, and five taps turn Sticky Keys on.
    pub keys: &'static [(KeyCode, &'static str)],
    gamepad: &'static [GamepadButton],
}

pub(crate) const BINDINGS: [Binding; 6] = [
    Binding {
        action: Action::Hold(Button::Left),
        keys: &[(KeyCode::KeyZ, "Z"), (KeyCode::ArrowLeft, "Left"), (KeyCode::ShiftLeft, "Shift")],
        gamepad: &[GamepadButton::LeftTrigger, GamepadButton::LeftTrigger2],
    },
    Binding {
        action: Action::Hold(Button::Right),
        keys: &[
            (KeyCode::Slash, "/"),
            (KeyCode::ArrowRight, "Right"),
            (KeyCode::ShiftRight, "Shift"),
        ],
        gamepad: &[GamepadButton::RightTrigger, GamepadButton::RightTrigger2],
    },
    Binding {
        action: Action::Hold(Button::Plunger),
        keys: &[(KeyCode::Space, "Space"), (KeyCode::ArrowDown, "Down")],
        gamepad: &[GamepadButton::South],
    },
    Binding {
        action: Action::Pause,
        keys: &[(KeyCode::KeyP, "P"), (KeyCode::Escape, "Esc")],
        gamepad: &[GamepadButton::Start],
    },
    Binding {
        action: Action::NewGame,
        keys: &[(KeyCode::KeyN, "N")],
        gamepad: &[GamepadButton::North],
    },
    Binding {
        action: Action::NextLevel,
        keys: &[(KeyCode::KeyL, "L")],
        gamepad: &[GamepadButton::Select],
    },
];

impl Key {
    pub fn action(self) -> Option<Action> {
        let binds = |binding: &&Binding| match self {
            Self::Keyboard(code) => binding.keys.iter().any(|&(key, _)| key == code),
            Self::Gamepad(button) => binding.gamepad.contains(&button),
        };
        BINDINGS.iter().find(binds).map(|binding| binding.action)
    }
}
