//! Ctrl and Shift as they were when a key or a button went down.
//!
//! bevy_egui takes them as they are at the end of the frame. In a slow frame a quick Ctrl+S would
//! then type an `s`, and save nothing.

use bevy::{input::keyboard::Key, prelude::*, window::WindowEvent};
use bevy_egui::{EguiInput, egui, input::ModifierKeysState};

pub(super) fn read(
    mut events: MessageReader<WindowEvent>,
    mut held: Local<ModifierKeysState>,
    mut for_frame: ResMut<ModifierKeysState>,
) {
    let mut at_press = None;
    for event in events.read() {
        match event {
            WindowEvent::KeyboardInput(input) => {
                match (&input.logical_key, input.state.is_pressed()) {
                    (Key::Shift, is_down) => held.shift = is_down,
                    (Key::Control, is_down) => held.ctrl = is_down,
                    (Key::Alt, is_down) => held.alt = is_down,
                    (Key::Super | Key::Meta, is_down) => held.win = is_down,
                    (_, true) => at_press = Some(*held),
                    _ => {}
                }
            }
            WindowEvent::MouseButtonInput(_) => at_press = Some(*held),
            WindowEvent::KeyboardFocusLost(_) => *held = default(),
            _ => {}
        }
    }
    *for_frame = at_press.unwrap_or(*held);
}

/// bevy_egui says in every frame that they have changed, which would keep egui from ever resting.
pub(super) fn drop_repeats(mut input: Single<&mut EguiInput>, mut last: Local<egui::Modifiers>) {
    input.events.retain(|event| match *event {
        egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *last, now) != now,
        _ => true,
    });
}
