//! Which key does what. Keys are physical, so they stay in place on any keyboard layout.

use std::collections::BTreeMap;

use bevy::{
    prelude::{FromReflect, GamepadButton, KeyCode},
    reflect::{Typed, enums::DynamicEnum},
};
use serde::{Deserialize, Serialize};

use crate::physics::Button;

/// Something that a player can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Action {
    LeftFlipper,
    RightFlipper,
    Plunger,
    NudgeLeft,
    NudgeRight,
    NudgeUp,
    Pause,
    NewGame,
    NextLevel,
    Camera,
    Colliders,
    SlowMotion,
    Step,
    Edit,
    Rules,
}

impl Action {
    pub fn button(self) -> Option<Button> {
        Button::ALL.get(self as usize).copied()
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::LeftFlipper => "Left flipper",
            Self::RightFlipper => "Right flipper",
            Self::Plunger => "Plunger",
            Self::NudgeLeft => "Nudge left",
            Self::NudgeRight => "Nudge right",
            Self::NudgeUp => "Nudge up",
            Self::Pause => "Pause",
            Self::NewGame => "New game",
            Self::NextLevel => "Next table",
            Self::Camera => "Camera",
            Self::Colliders => "Show colliders",
            Self::SlowMotion => "Slow motion",
            Self::Step => "Single step",
            Self::Edit => "Edit or play",
            Self::Rules => "Rules debugger",
        }
    }
}

/// A key or a gamepad button. It is stored by Bevy's name for it, after `Pad` if it is a gamepad's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) enum Key {
    Keyboard(KeyCode),
    Gamepad(GamepadButton),
}

impl From<Key> for String {
    fn from(key: Key) -> Self {
        match key {
            Key::Keyboard(code) => format!("{code:?}"),
            Key::Gamepad(button) => format!("Pad{button:?}"),
        }
    }
}

impl TryFrom<String> for Key {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        fn named<T: FromReflect + Typed>(name: &str) -> Option<T> {
            T::type_info().as_enum().ok()?.variant(name)?.as_unit_variant().ok()?;
            T::from_reflect(&DynamicEnum::new(name, ()))
        }
        match name.strip_prefix("Pad") {
            Some(button) => named(button).map(Self::Gamepad),
            None => named(&name).map(Self::Keyboard),
        }
        .ok_or(name)
    }
}

impl Key {
    /// The keys that open the menu. They cannot be bound to anything else, so there is always a
    /// way back to the settings.
    pub const MENU: [Self; 2] =
        [Self::Keyboard(KeyCode::Escape), Self::Gamepad(GamepadButton::Start)];

    pub fn is_on_keyboard(self) -> bool {
        matches!(self, Self::Keyboard(_))
    }
}

/// The keys of each action. An action that is missing from a stored set has its usual keys.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<Action, Vec<Key>>")]
pub(crate) struct Bindings(pub BTreeMap<Action, Vec<Key>>);

impl From<BTreeMap<Action, Vec<Key>>> for Bindings {
    fn from(stored: BTreeMap<Action, Vec<Key>>) -> Self {
        let mut all = Self::default();
        all.0
            .values_mut()
            .for_each(|keys| keys.retain(|key| !stored.values().any(|taken| taken.contains(key))));
        all.0.extend(stored);
        all
    }
}

impl Default for Bindings {
    /// Shift is never first: Windows loses the release of one Shift while the other is down, and
    /// five taps turn Sticky Keys on.
    fn default() -> Self {
        use GamepadButton as Pad;
        use KeyCode::*;
        let usual: [(_, &[KeyCode], &[Pad]); _] = [
            (
                Action::LeftFlipper,
                &[KeyZ, ArrowLeft, ShiftLeft],
                &[Pad::LeftTrigger, Pad::LeftTrigger2],
            ),
            (
                Action::RightFlipper,
                &[Slash, ArrowRight, ShiftRight],
                &[Pad::RightTrigger, Pad::RightTrigger2],
            ),
            (Action::Plunger, &[Space, ArrowDown], &[Pad::South]),
            (Action::NudgeLeft, &[KeyX], &[Pad::DPadLeft]),
            (Action::NudgeRight, &[Period], &[Pad::DPadRight]),
            (Action::NudgeUp, &[ArrowUp], &[Pad::DPadUp]),
            (Action::Pause, &[KeyP], &[]),
            (Action::NewGame, &[KeyN], &[Pad::North]),
            (Action::NextLevel, &[KeyL], &[Pad::Select]),
            (Action::Camera, &[KeyC], &[Pad::West]),
            (Action::Colliders, &[F1], &[]),
            (Action::SlowMotion, &[F2], &[]),
            (Action::Step, &[F3], &[]),
            (Action::Edit, &[F4], &[]),
            (Action::Rules, &[F8], &[]),
        ];
        let keys = |keyboard: &[KeyCode], pad: &[Pad]| {
            keyboard
                .iter()
                .copied()
                .map(Key::Keyboard)
                .chain(pad.iter().copied().map(Key::Gamepad))
                .collect()
        };
        Self(usual.map(|(action, keyboard, pad)| (action, keys(keyboard, pad))).into())
    }
}

impl Bindings {
    pub fn action(&self, key: Key) -> Option<Action> {
        self.0.iter().find(|(_, keys)| keys.contains(&key)).map(|(&action, _)| action)
    }

    /// Makes `key` the action's one key on its device, and returns the action that had it. If both are
    /// buttons of the cabinet, one that loses its last key gets the old one in return.
    pub fn bind(&mut self, action: Action, key: Key) -> Option<Action> {
        let is_alike = |other: &Key| other.is_on_keyboard() == key.is_on_keyboard();
        // A key whose name cannot be read back from the settings is not bound.
        Key::try_from(String::from(key)).ok()?;
        let loser = self.action(key).filter(|&owner| owner != action);
        let old: Vec<_> =
            self.0.entry(action).or_default().extract_if(.., |old| is_alike(old)).collect();
        for (other, keys) in self.0.iter_mut().filter(|(_, keys)| keys.contains(&key)) {
            keys.retain(|&own| own != key);
            let swaps = other.button().and(action.button()).is_some() && !keys.iter().any(is_alike);
            keys.extend(old.first().filter(|_| swaps).copied());
        }
        self.0.entry(action).or_default().insert(0, key);
        loser
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shift_is_never_the_first_key_that_the_help_names() {
        let bindings = Bindings::default();
        let shifts = [KeyCode::ShiftLeft, KeyCode::ShiftRight].map(Key::Keyboard);
        assert!(
            bindings.0.values().all(|keys| keys[0].is_on_keyboard() && !shifts.contains(&keys[0]))
        );
    }

    #[test]
    fn the_first_actions_are_the_cabinets_buttons() {
        let buttons = [Action::LeftFlipper, Action::NudgeUp, Action::Pause].map(Action::button);
        assert_eq!(buttons, [Some(Button::Left), Some(Button::NudgeUp), None]);
    }
}
