//! What is printed on each key and button.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{bindings::Key, preferences};

/// The signs on a US keyboard, and the usual names of other keys and of a gamepad's buttons.
const USUAL: [(&str, &str); 31] = [
    ("Backquote", "`"),
    ("Minus", "-"),
    ("Equal", "="),
    ("BracketLeft", "["),
    ("BracketRight", "]"),
    ("Backslash", "\\"),
    ("IntlBackslash", "\\"),
    ("Semicolon", ";"),
    ("Quote", "'"),
    ("Comma", ","),
    ("Period", "."),
    ("Slash", "/"),
    ("ShiftLeft", "Shift"),
    ("ShiftRight", "Shift"),
    ("ControlLeft", "Left Ctrl"),
    ("ControlRight", "Right Ctrl"),
    ("AltLeft", "Left Alt"),
    ("AltRight", "Right Alt"),
    ("Escape", "Esc"),
    ("PadSouth", "A"),
    ("PadEast", "B"),
    ("PadWest", "X"),
    ("PadNorth", "Y"),
    ("PadLeftTrigger", "LB"),
    ("PadRightTrigger", "RB"),
    ("PadLeftTrigger2", "LT"),
    ("PadRightTrigger2", "RT"),
    ("PadLeftThumb", "LS"),
    ("PadRightThumb", "RS"),
    ("PadSelect", "Select"),
    ("PadStart", "Start"),
];

/// The caps of the player's keyboard that differ from a US keyboard's, by Bevy's names for their keys.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct KeyCaps(BTreeMap<String, String>);

/// These keys type these letters, with no modifier down.
#[derive(Event)]
pub(crate) struct KeysType(pub Vec<(Key, char)>);

impl KeyCaps {
    pub fn of(&self, key: Key) -> String {
        let name = String::from(key);
        self.0.get(&name).cloned().unwrap_or_else(|| usual(&name).into())
    }

    /// A number key is known by its digit on every layout, and only a key with one sign on it can differ.
    fn note(&mut self, key: Key, letter: char) {
        let name = String::from(key);
        // A capital of several letters, such as that of ß, is not what the key bears.
        let mut capital = letter.to_uppercase();
        let cap = String::from(if capital.len() == 1 {
            capital.next().unwrap_or(letter)
        } else {
            letter
        });
        if cap == usual(&name) {
            self.0.remove(&name);
        } else if usual(&name).len() == 1 && !name.starts_with("Digit") && !letter.is_control() {
            self.0.insert(name, cap);
        }
    }
}

fn usual(name: &str) -> &str {
    let short =
        ["Key", "Digit", "Arrow", "PadDPad"].iter().find_map(|start| name.strip_prefix(start));
    USUAL.iter().find(|(long, _)| *long == name).map(|(_, cap)| *cap).or(short).unwrap_or(name)
}

pub(super) fn learn(keys: On<KeysType>, mut commands: Commands) {
    let keys = keys.0.clone();
    commands.queue(preferences::change(move |settings| {
        keys.iter().for_each(|&(key, letter)| settings.key_caps.note(key, letter))
    }));
}
