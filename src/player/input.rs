//! Reads a frame's input, in the order in which it happened.

use bevy::{
    ecs::{message::MessageCursor, system::SystemState},
    input::{gamepad::GamepadButtonStateChangedEvent, keyboard},
    prelude::*,
    window::WindowEvent,
};

use super::{
    Menu, Pace, Page, Preferences, Study, View,
    bindings::{Action, Key},
    latch::Latch,
    levels, menu, pace,
    session::{self, Session},
    workbench::{self, Workbench},
};
use crate::physics::Button;

/// The seconds that a flipper key jumps in a replay.
const JUMP: f64 = 5.0;

#[derive(Default)]
pub(super) struct Hands {
    held: Vec<Key>,
    pointer: Option<Vec2>,
    has_focus: bool,
    gamepad: MessageCursor<GamepadButtonStateChangedEvent>,
}

pub(super) fn read_input(
    world: &mut World,
    events: &mut SystemState<MessageReader<WindowEvent>>,
    mut hands: Local<Hands>,
) {
    let time = *world.resource::<Time<Virtual>>();
    world.resource_mut::<Latch>().begin_frame(time.elapsed() - time.delta(), time.elapsed());
    let events: Vec<_> = events
        .get(world)
        .into_iter()
        .flat_map(|mut it| it.read().cloned().collect::<Vec<_>>())
        .collect();
    events.into_iter().for_each(|event| hands.event(world, event));
    if let Some(messages) = world.get_resource::<Messages<GamepadButtonStateChangedEvent>>() {
        for event in hands.gamepad.read(messages).copied().collect::<Vec<_>>() {
            hands.key(world, Key::Gamepad(event.button), event.state.is_pressed(), None);
        }
    }
}

impl Hands {
    fn event(&mut self, world: &mut World, event: WindowEvent) {
        let is_in_menu = world.contains_resource::<Menu>();
        match event {
            WindowEvent::MouseButtonInput(_) if editor(world).is_some() => {}
            WindowEvent::KeyboardInput(input) => {
                let key = Key::Keyboard(input.key_code);
                let letter = match &input.logical_key {
                    keyboard::Key::Character(text) => text.chars().next(),
                    _ => None,
                };
                let repeats = match is_in_menu {
                    true => matches!(input.key_code, KeyCode::ArrowUp | KeyCode::ArrowDown),
                    false => action(world, key) == Some(Action::Step),
                };
                if !input.repeat || repeats {
                    self.key(world, key, input.state.is_pressed(), letter);
                }
            }
            WindowEvent::CursorMoved(cursor) => {
                // A pointer that merely lies where the window opens must not choose a row.
                if self
                    .pointer
                    .replace(cursor.position)
                    .is_some_and(|before| before != cursor.position)
                {
                    menu::point(world, cursor.position, false);
                }
                let place = world.resource::<View>().to_table(cursor.position);
                world.resource_mut::<Latch>().point_at(place);
            }
            WindowEvent::MouseWheel(wheel) if wheel.y != 0.0 => menu::scroll(world, wheel.y < 0.0),
            WindowEvent::MouseButtonInput(mouse) if mouse.button == MouseButton::Left => {
                let is_pressed = mouse.state.is_pressed();
                world.resource_mut::<Latch>().set_grab(is_pressed && !is_in_menu);
                if is_pressed && is_in_menu {
                    menu::point(world, self.pointer.unwrap_or_default(), true);
                } else if is_pressed {
                    *world.resource_mut() = Pace::Running;
                }
            }
            WindowEvent::MouseButtonInput(mouse) if mouse.button == MouseButton::Right => {
                self.key(world, Key::MENU[0], mouse.state.is_pressed(), None)
            }
            WindowEvent::WindowFocused(focus) => {
                // A new window may report that it has no focus before it has ever had any.
                let had_focus = std::mem::replace(&mut self.has_focus, focus.focused);
                if had_focus && !focus.focused {
                    // A window without focus is told of no releases.
                    self.let_go(world);
                    if !matches!(world.resource(), Session::Attract(_)) {
                        pause(world);
                    }
                }
            }
            _ => {}
        }
    }

    fn key(&mut self, world: &mut World, key: Key, is_pressed: bool, letter: Option<char>) {
        let is_switch = is_pressed && action(world, key) == Some(Action::Edit);
        if let Some(Workbench { is_typing, .. }) = editor(world) {
            self.let_go(world);
            return if is_switch && !(is_typing && letter.is_some()) {
                workbench::switch(world)
            };
        }
        if let Some(menu) = world.get_resource::<Menu>() {
            let may_edit = menu.binding.is_none() && menu.page() != Page::Initials;
            self.let_go(world);
            return if is_switch && may_edit {
                workbench::switch(world)
            } else if is_pressed {
                menu::press(world, key, letter)
            };
        }
        if is_pressed && Key::MENU.contains(&key) {
            self.let_go(world);
            pause(world);
            return menu::open(world, Page::Paused);
        }
        let Some(wanted) = action(world, key) else {
            return;
        };
        self.held.retain(|&held| held != key);
        self.held.extend(is_pressed.then_some(key));
        if let Some(button) = wanted.button() {
            let is_held = self.held.iter().any(|&held| action(world, held) == Some(wanted));
            world.resource_mut::<Latch>().set_button(button, is_held);
        }
        if is_pressed {
            act(world, wanted);
        }
    }

    fn let_go(&mut self, world: &mut World) {
        self.held.clear();
        world.resource_mut::<Latch>().release_all();
    }
}

/// The editor, while it is open.
fn editor(world: &World) -> Option<Workbench> {
    world.get_resource().copied().filter(|it: &Workbench| it.is_open)
}

fn action(world: &World, key: Key) -> Option<Action> {
    world.resource::<Preferences>().keys.action(key)
}

fn act(world: &mut World, action: Action) {
    let is_running = *world.resource::<Pace>() == Pace::Running;
    let is_watching = matches!(world.resource(), Session::Watching(_));
    match action {
        Action::Colliders => return world.resource_mut::<Study>().colliders ^= true,
        Action::SlowMotion => return world.resource_mut::<Study>().slow_motion ^= true,
        Action::Step if is_running => return *world.resource_mut() = Pace::Paused,
        Action::Step => return pace::step(world),
        Action::Pause if is_running => return pause(world),
        Action::Edit => return workbench::switch(world),
        Action::NewGame => session::restart(world),
        Action::NextLevel => levels::next_level(world),
        _ => match action.button().filter(|_| is_watching) {
            Some(Button::Left) => return session::seek(world, -JUMP),
            Some(Button::Right) => return session::seek(world, JUMP),
            Some(Button::Plunger) if is_running => return pause(world),
            _ => {}
        },
    }
    *world.resource_mut() = Pace::Running;
}

fn pause(world: &mut World) {
    *world.resource_mut() = Pace::Paused;
    world.resource_mut::<Latch>().interrupt();
}
