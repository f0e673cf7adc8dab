//! Monitors and gamepads that go, touchpads, and ends of the program that nothing announces.

use std::fs;

use bevy::{
    input::{
        ButtonState,
        gamepad::{GamepadButtonStateChangedEvent, GamepadConnection, GamepadConnectionEvent},
        mouse::{MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    prelude::*,
    window::OnMonitor,
};
use pinball::{
    lab::Replay,
    physics::{Button, Controls},
    player::{Home, Menu, Opening, Pace},
};

use crate::seat::Seat;

fn press(seat: &mut Seat, gamepad: Entity, button: GamepadButton) {
    let press = GamepadButtonStateChangedEvent::new(gamepad, button, ButtonState::Pressed);
    seat.app.world_mut().write_message(press);
    seat.frame();
}

fn is_flipping(seat: &Seat) -> bool {
    seat.get::<Controls>().is_held(Button::Right)
}

#[test]
fn the_window_outlives_its_monitor() {
    let mut seat = Seat::at("starter", 30.0);
    let monitor = seat.app.world_mut().spawn_empty().id();
    seat.app.world_mut().entity_mut(seat.window).insert(OnMonitor(monitor));
    seat.frame();
    seat.app.world_mut().despawn(monitor);
    seat.frame();
    assert!(seat.app.world().get_entity(seat.window).is_ok() && seat.app.should_exit().is_none());
}

#[test]
fn a_world_that_is_cleared_in_mid_game_leaves_a_replay_that_verifies() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    let mut seat = Seat::opening(Opening::Level(default()), Some(&home), 30.0);
    seat.tap(KeyCode::Space);
    seat.wait(1.0);
    seat.app.world_mut().clear_all();
    let files: Vec<_> =
        fs::read_dir(home.replays()).unwrap().map(|entry| entry.unwrap().path()).collect();
    let replay = Replay::load(&files[0]).unwrap();
    assert!(files.len() == 1 && replay.seconds() >= 1.0 && replay.verify().is_ok());
}

#[test]
fn a_gamepad_that_disconnects_lets_go_and_pauses_unless_it_was_not_in_use() {
    let mut seat = Seat::at("starter", 30.0);
    let [used, spare] = [(); 2].map(|()| seat.app.world_mut().spawn_empty().id());
    press(&mut seat, used, GamepadButton::RightTrigger);
    for (gamepad, pace) in [(spare, Pace::Running), (used, Pace::Paused)] {
        let gone = GamepadConnectionEvent::new(gamepad, GamepadConnection::Disconnected);
        seat.app.world_mut().write_message(gone);
        seat.frame();
        assert_eq!(seat.pace(), pace);
    }
    seat.tap(KeyCode::KeyP);
    seat.wait(0.1);
    assert!(seat.pace() == Pace::Running && !is_flipping(&seat));
}

#[test]
fn a_gamepad_does_not_drive_a_game_without_the_focus() {
    let mut seat = Seat::at("starter", 30.0);
    let gamepad = seat.app.world_mut().spawn_empty().id();
    seat.focus(false);
    press(&mut seat, gamepad, GamepadButton::RightTrigger);
    assert!(seat.pace() == Pace::Paused && !is_flipping(&seat));
}

#[test]
fn a_touchpad_scrolls_a_menu_by_its_distance_and_a_wheel_by_its_notches() {
    let menu_after = |unit, y, events| {
        let mut seat = Seat::at("starter", 30.0);
        seat.tap(KeyCode::Escape);
        seat.frame();
        let wheel = MouseWheel { unit, x: 0.0, y, window: seat.window, phase: TouchPhase::Moved };
        (0..events).for_each(|_| seat.send(wheel));
        seat.frame();
        format!("{:?}", seat.get::<Menu>())
    };
    let [none, two] = [0, 2].map(|notches| menu_after(MouseScrollUnit::Line, -1.0, notches));
    assert_ne!(none, two);
    assert_eq!(menu_after(MouseScrollUnit::Pixel, -3.0, 10), none);
    assert_eq!(menu_after(MouseScrollUnit::Pixel, -3.0, 40), two);
    assert_eq!(menu_after(MouseScrollUnit::Line, -0.25, 8), two);
}
