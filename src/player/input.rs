//! Reads a frame's input, in the order in which it happened.

use bevy::{
    ecs::system::SystemParam, input::gamepad::GamepadButtonStateChangedEvent, prelude::*,
    window::WindowEvent,
};

use super::{
    Pace, View,
    bindings::{Action, Key},
    latch::Latch,
    levels,
};

#[derive(SystemParam)]
pub(super) struct Player<'w, 's> {
    latch: ResMut<'w, Latch>,
    pace: ResMut<'w, Pace>,
    held: Local<'s, Vec<Key>>,
    commands: Commands<'w, 's>,
}

pub(super) fn read_input(
    mut events: MessageReader<WindowEvent>,
    gamepad: Option<MessageReader<GamepadButtonStateChangedEvent>>,
    (view, time): (Res<View>, Res<Time<Virtual>>),
    mut player: Player,
    mut focused: Local<bool>,
) {
    player.latch.begin_frame(time.elapsed() - time.delta(), time.elapsed());
    for event in events.read() {
        match event {
            WindowEvent::KeyboardInput(key) if !key.repeat => {
                player.key(Key::Keyboard(key.key_code), key.state.is_pressed())
            }
            WindowEvent::CursorMoved(cursor) => {
                player.latch.point_at(view.to_table(cursor.position))
            }
            WindowEvent::MouseButtonInput(mouse) if mouse.button == MouseButton::Left => {
                player.latch.set_grab(mouse.state.is_pressed());
                if mouse.state.is_pressed() {
                    *player.pace = Pace::Running;
                }
            }
            WindowEvent::WindowFocused(focus) => {
                // A new window may report that it has no focus before it has ever had any.
                let had_focus = std::mem::replace(&mut *focused, focus.focused);
                if had_focus && !focus.focused {
                    player.walk_away();
                }
            }
            _ => {}
        }
    }
    if let Some(mut gamepad) = gamepad {
        gamepad
            .read()
            .for_each(|event| player.key(Key::Gamepad(event.button), event.state.is_pressed()));
    }
}

impl Player<'_, '_> {
    fn key(&mut self, key: Key, pressed: bool) {
        let Some(action) = key.action() else {
            return;
        };
        self.held.retain(|&held| held != key);
        self.held.extend(pressed.then_some(key));
        if let Action::Hold(button) = action {
            self.latch
                .set_button(button, self.held.iter().any(|held| held.action() == Some(action)));
        }
        if !pressed {
            return;
        }
        match action {
            Action::Pause if *self.pace == Pace::Running => return self.pause(),
            Action::Pause | Action::Hold(_) => {}
            Action::NewGame => self.commands.queue(levels::new_game),
            Action::NextLevel => self.commands.queue(levels::next_level),
        }
        *self.pace = Pace::Running;
    }

    fn pause(&mut self) {
        *self.pace = Pace::Paused;
        self.latch.interrupt();
    }

    /// A window without focus is told of no releases, so everything counts as let go.
    fn walk_away(&mut self) {
        self.held.clear();
        self.latch.release_all();
        self.pause();
    }
}
