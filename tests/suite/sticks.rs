//! A gamepad's sticks.

use bevy::{input::gamepad::GamepadAxisChangedEvent, prelude::*};
use pinball::{
    physics::{Button, Controls, Stage, Tick},
    player::Menu,
};

use crate::seat::{Scratch, Seat};

/// Moves a stick through these values, one in each frame.
fn steer(seat: &mut Seat, axis: GamepadAxis, values: &[f32]) {
    for &value in values {
        seat.app.world_mut().write_message(GamepadAxisChangedEvent::new(seat.window, axis, value));
        seat.frame();
    }
}

/// The speed of the ball after the right stick has been held at each of `held` for a while, and has
/// sprung back.
fn shot(held: &[f32]) -> f64 {
    let level = Scratch::level("[[plunger]]\nat = [250, 950]\nspeed = 3000");
    let mut seat = Seat::at(&level.path, 100.0);
    for &value in held {
        steer(&mut seat, GamepadAxis::RightStickY, &[value]);
        seat.wait(0.5);
    }
    steer(&mut seat, GamepadAxis::RightStickY, &[-0.4, -0.25, 0.0]);
    -seat.ball().1.y
}

/// What gravity takes off the ball's speed in one frame, at most.
const FALL: f64 = 1110.0 / 90.0;

#[test]
fn the_plunger_shoots_as_hard_as_the_stick_was_pulled_before_it_sprang_back() {
    // The first fifth of the travel is slack, and three quarters more are a full pull.
    for (pulled, speed) in [(-0.575, 1500.0), (-1.0, 3000.0)] {
        assert!((shot(&[pulled]) - speed).abs() < FALL, "{}", shot(&[pulled]));
    }
}

#[test]
fn a_stick_that_is_eased_forwards_shoots_softly() {
    assert!((shot(&[-1.0, -0.575]) - 1500.0).abs() < FALL);
}

#[derive(Resource, Default)]
struct Nudges(u32);

#[test]
fn each_flick_of_the_left_stick_nudges_once() {
    let count = |mut nudges: ResMut<Nudges>, controls: Res<Controls>, mut was_held: Local<bool>| {
        let is_held = controls.is_held(Button::NudgeLeft);
        nudges.0 += u32::from(!std::mem::replace(&mut *was_held, is_held) && is_held);
    };
    let mut seat = Seat::at("starter", 30.0);
    seat.app.init_resource::<Nudges>().add_systems(Tick, count.in_set(Stage::Rules));
    steer(
        &mut seat,
        GamepadAxis::LeftStickX,
        &[-0.3, -0.8, -1.0, -0.6, -0.9, 0.0, -0.5, 0.0, -1.0],
    );
    assert_eq!(seat.get::<Nudges>().0, 2);
}

#[test]
fn the_left_stick_moves_through_a_menu() {
    let mut seat = Seat::at("starter", 30.0);
    seat.press(GamepadButton::Start);
    steer(&mut seat, GamepadAxis::LeftStickY, &[-1.0, -0.9, 0.0]);
    assert_eq!(seat.get::<Menu>().selected(), Some("New game"));
}
