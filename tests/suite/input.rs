//! Keys, pausing, and the pace of ticks.

use bevy::{
    input::{ButtonState, gamepad::GamepadButtonStateChangedEvent},
    prelude::*,
};
use pinball::{
    physics::{Button, Controls, Position, Stage, Tick},
    player::Pace,
};

use crate::{
    rig::assert_near,
    seat::{Scratch, Seat},
};

/// The controls and the balls of every tick.
#[derive(Resource, Default)]
struct Log(Vec<(Controls, Vec<Position>)>);

fn logged(level: &str, fps: f64) -> Seat {
    let log = |mut log: ResMut<Log>, controls: Res<Controls>, balls: Query<&Position>| {
        log.0.push((*controls, balls.iter().copied().collect()));
    };
    let mut seat = Seat::at(level, fps);
    seat.app.init_resource::<Log>().add_systems(Tick, log.in_set(Stage::Rules));
    seat
}

fn ticks_held(seat: &Seat, button: Button) -> usize {
    seat.get::<Log>().0.iter().filter(|(controls, _)| controls.is_held(button)).count()
}

fn is_held(seat: &mut Seat, button: Button) -> bool {
    seat.frame();
    seat.get::<Controls>().is_held(button)
}

#[test]
fn every_key_works_its_button() {
    use KeyCode::*;
    let mut seat = Seat::at("starter", 60.0);
    for (button, keys) in [
        (Button::Left, &[KeyZ, ArrowLeft, ShiftLeft][..]),
        (Button::Right, &[Slash, ArrowRight, ShiftRight]),
        (Button::Plunger, &[Space, ArrowDown]),
        (Button::NudgeLeft, &[KeyX]),
        (Button::NudgeRight, &[Period]),
        (Button::NudgeUp, &[ArrowUp]),
    ] {
        for (&key, down) in keys.iter().flat_map(|key| [(key, true), (key, false)]) {
            seat.key(key, down);
            assert_eq!(is_held(&mut seat, button), down, "{key:?}");
        }
    }
}

#[test]
fn a_key_is_known_by_its_place_and_not_by_its_letter() {
    let mut seat = Seat::at("starter", 60.0);
    // A French keyboard has W there.
    seat.type_letter('w');
    assert!(is_held(&mut seat, Button::Left));
}

#[test]
fn a_gamepad_flips_too() {
    let mut seat = Seat::at("starter", 60.0);
    let press = GamepadButtonStateChangedEvent::new(
        seat.window,
        GamepadButton::RightTrigger,
        ButtonState::Pressed,
    );
    seat.app.world_mut().write_message(press);
    assert!(is_held(&mut seat, Button::Right));
}

#[test]
fn a_button_stays_down_until_the_last_of_its_keys_is_up() {
    let mut seat = Seat::at("starter", 60.0);
    seat.key(KeyCode::KeyZ, true);
    seat.tap(KeyCode::ArrowLeft);
    seat.wait(0.1);
    assert!(is_held(&mut seat, Button::Left));
}

#[test]
fn a_tap_shorter_than_a_frame_is_held_for_ten_milliseconds() {
    for fps in [30.0, 144.0, 2000.0] {
        let mut seat = logged("starter", fps);
        seat.tap(KeyCode::KeyZ);
        seat.wait(0.1);
        assert_eq!(ticks_held(&seat, Button::Left), 10);
    }
}

#[test]
fn two_taps_in_one_frame_are_two_taps() {
    let mut seat = logged("starter", 30.0);
    seat.key(KeyCode::KeyZ, true);
    seat.key(KeyCode::KeyZ, false);
    seat.tap(KeyCode::KeyZ);
    assert_eq!(ticks_held(&seat, Button::Left), 20);
}

#[test]
fn the_outcome_does_not_depend_on_the_frame_rate() {
    let play = |fps| {
        let mut seat = logged("starter", fps);
        for (key, down) in [
            (KeyCode::Space, true),
            (KeyCode::Space, false),
            (KeyCode::KeyZ, true),
            (KeyCode::KeyZ, false),
        ] {
            seat.key(key, down);
            seat.wait(1.0);
        }
        seat.get::<Log>().0.iter().map(|(_, balls)| balls.clone()).collect::<Vec<_>>()
    };
    let slow = play(10.0);
    assert_eq!(slow.len(), 4000);
    assert!(slow == play(64.0) && slow == play(160.0));
}

#[test]
fn the_game_keeps_its_speed_when_the_frame_rate_halves() {
    for (level, tick_rate) in [("starter", 1000.0), ("classic", 60.0)] {
        let mut seat = Seat::at(level, 120.0);
        for fps in [120.0, 60.0] {
            let before = seat.ticks();
            seat.set_fps(fps);
            seat.wait(1.0);
            assert_near((seat.ticks() - before) as f64, tick_rate, 1.0);
        }
    }
}

#[test]
fn pausing_stops_the_ticks_and_none_are_made_up_afterwards() {
    let mut seat = Seat::at("starter", 50.0);
    let before = seat.ticks();
    seat.tap(KeyCode::KeyP);
    seat.wait(1.0);
    assert_eq!((seat.ticks(), seat.pace()), (before, Pace::Paused));
    seat.tap(KeyCode::KeyP);
    assert_eq!(seat.ticks(), before + 20);
}

#[test]
fn losing_focus_pauses() {
    let mut seat = Seat::at("starter", 60.0);
    seat.key(KeyCode::Space, true);
    seat.key(KeyCode::KeyZ, true);
    seat.wait(0.8);
    // A window reports the releases just before the loss of focus, if at all.
    seat.key(KeyCode::Space, false);
    seat.focus(false);
    seat.wait(0.2);
    seat.focus(true);
    seat.wait(0.2);
    assert_eq!(seat.pace(), Pace::Paused);
}

#[test]
fn losing_focus_lets_go_without_firing_the_plunger() {
    let mut seat = Seat::at("starter", 60.0);
    let (waiting, _) = seat.ball();
    seat.key(KeyCode::Space, true);
    seat.key(KeyCode::KeyZ, true);
    seat.wait(0.8);
    // A window reports the releases just before the loss of focus, if at all.
    seat.key(KeyCode::Space, false);
    seat.focus(false);
    seat.wait(0.2);
    seat.focus(true);
    seat.wait(0.2);
    seat.tap(KeyCode::Slash);
    seat.wait(0.2);
    assert_eq!(seat.pace(), Pace::Running);
    assert!(!is_held(&mut seat, Button::Left));
    assert_eq!(seat.ball().0, waiting);
}

#[test]
fn the_next_level_key_goes_round_the_players_file_and_the_built_in_levels() {
    let file = Scratch::level("");
    let mut seat = Seat::at(&file.path, 60.0);
    for (name, balls) in [
        ("Starter", 1),
        ("Pachinko", 7),
        ("Classic", 1),
        ("Sunny Pier", 2),
        ("Minotaur", 1),
        ("Abyss", 2),
        ("Caldera", 1),
        ("Clockwork", 1),
        ("Night Train", 2),
        ("Spire", 1),
        ("Test", 0),
        ("Starter", 1),
    ] {
        seat.tap(KeyCode::KeyL);
        assert!(seat.within(1.0, |seat| seat.level_name() == name));
        assert_eq!(seat.all::<Position>().len(), balls);
    }
}

#[test]
fn a_minimised_window_changes_nothing() {
    let mut seat = Seat::at("starter", 60.0);
    let view = *seat.get::<pinball::view::TableView>();
    seat.app
        .world_mut()
        .get_mut::<Window>(seat.window)
        .unwrap()
        .resolution
        .set_physical_resolution(0, 0);
    seat.frame();
    assert_eq!(*seat.get::<pinball::view::TableView>(), view);
}
