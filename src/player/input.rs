//! Turns a frame's input into events, one at a time and in the order in which it happened. Each
//! screen observes them while it is the current one.

use std::time::Duration;

use bevy::{
    ecs::entity::EntityHashSet,
    input::{
        gamepad::{
            GamepadAxisChangedEvent, GamepadButtonStateChangedEvent, GamepadConnectionEvent,
        },
        keyboard,
        mouse::{MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    prelude::*,
    window::WindowEvent,
};

use super::{
    bindings::Key,
    key_caps::KeysType,
    latch::Latch,
    layout::Layout,
    state::apply_transitions,
    timestamps::{Control, Timestamps},
};

/// The pixels of a touchpad's scrolling that count as one notch of a wheel.
const NOTCH: f32 = 54.0;
/// The most notches that one turn of a wheel counts for.
const MOST_NOTCHES: usize = 9;

/// With one of these down, a key does not type what is printed on it.
const MODIFIERS: [KeyCode; 4] =
    [KeyCode::ShiftLeft, KeyCode::ShiftRight, KeyCode::AltLeft, KeyCode::AltRight];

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

/// A finger came down, moved or lifted at a point of the window.
#[derive(Event, Clone, Copy)]
pub(super) struct FingerInput {
    pub id: u64,
    pub phase: TouchPhase,
    pub pixel: Vec2,
}

/// A gamepad's stick has moved along an axis, to a `value` from -1 to 1. Up and right are positive.
#[derive(Event, Clone, Copy)]
pub(super) struct StickInput {
    pub axis: GamepadAxis,
    pub value: f32,
}

/// What the player has used last. The words on screen name its controls.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Device {
    #[default]
    Keyboard,
    Gamepad,
    Touch,
}

/// No release will come for what is held: the window has lost the focus or been hidden, or a gamepad
/// has gone.
#[derive(Event, Clone, Copy)]
pub(super) struct InputLost;

#[derive(Default)]
pub(super) struct Devices {
    pointer: Option<Vec2>,
    /// Whether the window has the focus, or `None` until it has said.
    has_focus: Option<bool>,
    /// How far the wheel has turned towards the next row of a menu, in rows upwards.
    scrolled: f32,
    /// The gamepads that have been played with.
    gamepads: EntityHashSet,
    /// The fingers that are down. X11 moves the pointer with the first.
    fingers: Vec<u64>,
    /// Which of the [`MODIFIERS`] are down.
    modifiers: [bool; 4],
}

impl Devices {
    /// Notes a key, and returns it as an event.
    fn press(&mut self, input: &keyboard::KeyboardInput) -> KeyInput {
        let (code, is_pressed) = (input.key_code, input.state.is_pressed());
        if let Some(place) = MODIFIERS.iter().position(|&modifier| modifier == code) {
            self.modifiers[place] = is_pressed;
        }
        let letter = match &input.logical_key {
            keyboard::Key::Character(text) => text.chars().next(),
            _ => None,
        };
        KeyInput { key: Key::Keyboard(code), is_pressed, is_repeat: input.repeat, letter }
    }

    /// The whole rows that a turn of the wheel completes. A touchpad sends many small ones.
    fn scroll(&mut self, wheel: &MouseWheel) -> f32 {
        let rows = if wheel.unit == MouseScrollUnit::Pixel { wheel.y / NOTCH } else { wheel.y };
        let sum = if rows * self.scrolled < 0.0 { rows } else { self.scrolled + rows };
        self.scrolled = sum.fract();
        sum.trunc()
    }
}

impl KeyInput {
    pub fn of_button(key: Key, is_pressed: bool) -> Self {
        Self { key, is_pressed, is_repeat: false, letter: None }
    }
}

pub(super) fn read(
    mut window: MessageReader<WindowEvent>,
    (mut gamepad, mut sticks): (
        MessageReader<GamepadButtonStateChangedEvent>,
        MessageReader<GamepadAxisChangedEvent>,
    ),
    mut connections: MessageReader<GamepadConnectionEvent>,
    (mut devices, mut device): (Local<Devices>, ResMut<Device>),
    (layout, mut timestamps): (Res<Layout>, Timestamps),
    mut commands: Commands,
) {
    let in_picture = |pixel| layout.rotation.to_picture(pixel, layout.window);
    timestamps.begin_frame();
    for event in window.read() {
        commands.queue(set_time(match event {
            WindowEvent::KeyboardInput(input) if !input.repeat => {
                timestamps.take(Control::Key(input.key_code), input.state.is_pressed())
            }
            WindowEvent::TouchInput(touch) if touch.phase != TouchPhase::Moved => {
                timestamps.take(Control::Finger(touch.id), touch.phase == TouchPhase::Started)
            }
            _ => None,
        }));
        let pixel = devices.pointer.unwrap_or_default();
        let at_pointer = |action| PointerInput { action, pixel };
        match event {
            &WindowEvent::TouchInput(TouchInput { id, phase, position, .. }) => {
                *device = Device::Touch;
                devices.fingers.retain(|&finger| finger != id);
                if matches!(phase, TouchPhase::Started | TouchPhase::Moved) {
                    devices.fingers.push(id);
                }
                commands.trigger(FingerInput { id, phase, pixel: in_picture(position) });
            }
            WindowEvent::CursorMoved(_) if !devices.fingers.is_empty() => continue,
            // A new window may be reported as hidden before it has been shown.
            WindowEvent::WindowOccluded(change)
                if change.occluded && devices.has_focus.is_some() =>
            {
                commands.trigger(InputLost)
            }
            WindowEvent::KeyboardInput(input) => {
                // A phone's volume keys do not mean that a keyboard is in use.
                if *device != Device::Touch
                    || input.text.is_some()
                    || input.key_code == KeyCode::Escape
                {
                    *device = Device::Keyboard;
                }
                let press = devices.press(input);
                let is_plain =
                    press.is_pressed && !press.is_repeat && !devices.modifiers.contains(&true);
                if let Some(letter) = press.letter.filter(|_| is_plain) {
                    commands.trigger(KeysType(vec![(press.key, letter)]));
                }
                commands.trigger(press);
            }
            &WindowEvent::CursorMoved(CursorMoved { position, .. }) => {
                let pixel = in_picture(position);
                let has_moved =
                    devices.pointer.replace(pixel).is_some_and(|before| before != pixel);
                let action = if has_moved { PointerAction::Move } else { PointerAction::Rest };
                commands.trigger(PointerInput { action, pixel });
            }
            WindowEvent::MouseWheel(wheel) if wheel.y != 0.0 => {
                let is_up = wheel.y > 0.0;
                let action =
                    if is_up { PointerAction::ScrollUp } else { PointerAction::ScrollDown };
                let rows = (devices.scroll(wheel).abs() as usize).min(MOST_NOTCHES);
                (0..rows).for_each(|_| commands.trigger(at_pointer(action)));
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
                if devices.has_focus.replace(focus.focused) == Some(true) && !focus.focused {
                    devices.fingers.clear();
                    commands.trigger(InputLost);
                }
            }
            _ => continue,
        }
        commands.queue(apply_transitions);
    }
    // Unlike keys, a gamepad is heard whichever window has the focus.
    let has_focus = devices.has_focus != Some(false);
    for event in gamepad.read().filter(|_| has_focus) {
        devices.gamepads.insert(event.entity);
        *device = Device::Gamepad;
        commands.queue(set_time(
            timestamps.take(Control::Gamepad(event.button), event.state.is_pressed()),
        ));
        commands.trigger(KeyInput::of_button(Key::Gamepad(event.button), event.state.is_pressed()));
        commands.queue(apply_transitions);
    }
    commands.queue(set_time(None));
    for &GamepadAxisChangedEvent { entity, axis, value } in sticks.read().filter(|_| has_focus) {
        devices.gamepads.insert(entity);
        commands.trigger(StickInput { axis, value });
        commands.queue(apply_transitions);
    }
    for event in connections.read() {
        if event.disconnected() && devices.gamepads.remove(&event.gamepad) {
            commands.trigger(InputLost);
        }
    }
}

/// Tells the latch when the input that is about to be handled happened.
fn set_time(time: Option<Duration>) -> impl FnOnce(&mut World) {
    move |world| world.resource_mut::<Latch>().input_time = time
}
