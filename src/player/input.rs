//! Turns a frame's input into events, one at a time and in the order in which it happened. Each
//! screen observes them while it is the current one.

use bevy::{
    input::{gamepad::GamepadButtonStateChangedEvent, keyboard},
    prelude::*,
    window::WindowEvent,
};

use super::{bindings::Key, state::apply_transitions};

/// A key or a gamepad's button went down or came up.
#[derive(Event, Clone, Copy)]
pub(super) struct KeyInput {
    pub key: Key,
    pub is_pressed: bool,
    pub is_repeat: bool,
    /// What it types, on the user's own layout.
    pub letter: Option<char>,
}

/// The mouse did something at a point of the window.
#[derive(Event, Clone, Copy)]
pub(super) struct PointerInput {
    pub action: PointerAction,
    pub pixel: Vec2,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum PointerAction {
    /// It was reported where it already was, or for the first time.
    Rest,
    Move,
    Press,
    Release,
    ScrollUp,
    ScrollDown,
}

#[derive(Event, Clone, Copy)]
pub(super) struct FocusLost;

impl KeyInput {
    fn of_button(key: Key, is_pressed: bool) -> Self {
        Self { key, is_pressed, is_repeat: false, letter: None }
    }
}

pub(super) fn read(
    mut window: MessageReader<WindowEvent>,
    mut gamepad: MessageReader<GamepadButtonStateChangedEvent>,
    (mut pointer, mut has_focus): (Local<Option<Vec2>>, Local<bool>),
    mut commands: Commands,
) {
    for event in window.read() {
        let at_pointer = |action| PointerInput { action, pixel: pointer.unwrap_or_default() };
        match event {
            WindowEvent::KeyboardInput(input) => commands.trigger(KeyInput {
                key: Key::Keyboard(input.key_code),
                is_pressed: input.state.is_pressed(),
                is_repeat: input.repeat,
                letter: match &input.logical_key {
                    keyboard::Key::Character(text) => text.chars().next(),
                    _ => None,
                },
            }),
            &WindowEvent::CursorMoved(CursorMoved { position: pixel, .. }) => {
                let has_moved = pointer.replace(pixel).is_some_and(|before| before != pixel);
                let action = if has_moved { PointerAction::Move } else { PointerAction::Rest };
                commands.trigger(PointerInput { action, pixel });
            }
            WindowEvent::MouseWheel(wheel) if wheel.y != 0.0 => {
                let is_up = wheel.y > 0.0;
                let action =
                    if is_up { PointerAction::ScrollUp } else { PointerAction::ScrollDown };
                commands.trigger(at_pointer(action));
            }
            WindowEvent::MouseButtonInput(mouse) if mouse.button == MouseButton::Left => {
                let is_pressed = mouse.state.is_pressed();
                let action = if is_pressed { PointerAction::Press } else { PointerAction::Release };
                commands.trigger(at_pointer(action));
            }
            WindowEvent::MouseButtonInput(mouse) if mouse.button == MouseButton::Right => {
                commands.trigger(KeyInput::of_button(Key::MENU[0], mouse.state.is_pressed()));
            }
            WindowEvent::WindowFocused(focus) => {
                // A new window may report that it has no focus before it has ever had any.
                if std::mem::replace(&mut *has_focus, focus.focused) && !focus.focused {
                    commands.trigger(FocusLost);
                }
            }
            _ => continue,
        }
        commands.queue(apply_transitions);
    }
    for event in gamepad.read() {
        commands.trigger(KeyInput::of_button(Key::Gamepad(event.button), event.state.is_pressed()));
        commands.queue(apply_transitions);
    }
}
