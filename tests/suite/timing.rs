//! A press counts at the tick in which it happened.

use std::time::Duration;

use bevy::{
    input::{ButtonState, gamepad::GamepadButtonStateChangedEvent, touch::TouchPhase},
    prelude::*,
};
use pinball::{
    physics::{Button, Controls, Stage, Tick},
    player::{Control, Timestamp},
};

use crate::seat::Seat;

const KEY: Control = Control::Key(KeyCode::KeyZ);

/// Whether the left button was down in each tick.
#[derive(Resource, Default)]
struct Held(Vec<bool>);

fn send(seat: &mut Seat, control: Control, is_pressed: bool) {
    let window = seat.window;
    match control {
        Control::Key(code) => seat.key(code, is_pressed),
        Control::Finger(id) => {
            let phase = if is_pressed { TouchPhase::Started } else { TouchPhase::Ended };
            seat.send(TouchInput {
                phase,
                position: Vec2::new(50.0, 400.0),
                window,
                force: None,
                id,
            });
        }
        Control::Gamepad(button) => {
            let state = if is_pressed { ButtonState::Pressed } else { ButtonState::Released };
            seat.app
                .world_mut()
                .write_message(GamepadButtonStateChangedEvent::new(window, button, state));
        }
        _ => unreachable!(),
    }
}

/// Presses and releases a control in turn at these ms, each in the frame in which it happens. Returns
/// the ticks at which the button changed.
fn changes(control: Control, fps: f64, times: &[f64]) -> Vec<usize> {
    let mut seat = Seat::at("starter", fps);
    let log = |mut held: ResMut<Held>, controls: Res<Controls>| {
        held.0.push(controls.is_held(Button::Left))
    };
    seat.app.init_resource::<Held>().add_systems(Tick, log.in_set(Stage::Rules));
    let start = seat.get::<Time<Real>>().last_update().unwrap();
    let mut inputs = times.iter().zip([true, false].into_iter().cycle()).peekable();
    for frame in 1..=seat.frames_in(0.5) {
        while let Some((ms, is_pressed)) =
            inputs.next_if(|(ms, _)| **ms <= 1000.0 * f64::from(frame) / fps)
        {
            let at = start + Duration::from_secs_f64(ms / 1000.0);
            seat.app.world_mut().write_message(Timestamp::new(control, is_pressed, at));
            send(&mut seat, control, is_pressed);
        }
        seat.frame();
    }
    let held = &seat.get::<Held>().0;
    (1..held.len()).filter(|&tick| held[tick] != held[tick - 1]).collect()
}

#[test]
fn each_press_and_release_is_within_a_tick_of_its_time_at_any_frame_rate() {
    let times = [12.5, 47.2, 66.5, 71.4, 133.2, 198.9, 301.6, 333.1];
    for control in [KEY, Control::Finger(3), Control::Gamepad(GamepadButton::LeftTrigger)] {
        for fps in [8.0, 30.0, 60.0, 144.0] {
            let ticks = changes(control, fps, &times);
            let is_on_time =
                |(&tick, ms): (&usize, f64)| (ms as usize - 1..=ms as usize).contains(&tick);
            assert!(
                ticks.len() == times.len() && ticks.iter().zip(times).all(is_on_time),
                "{control:?} at {fps}: {ticks:?}"
            );
        }
    }
}

#[test]
fn a_timed_tap_within_one_frame_lasts_as_long_as_it_did() {
    assert_eq!(changes(KEY, 20.0, &[10.5, 13.5]), [10, 13]);
}

#[test]
fn a_tap_whose_ends_have_one_time_lasts_ten_milliseconds() {
    assert_eq!(changes(KEY, 20.0, &[10.5, 10.5]), [10, 20]);
}

#[test]
fn a_press_after_a_frames_last_tick_does_not_wait_for_the_next_frame() {
    // The first frame ends at 16.7 ms, and its last tick is the one from 15 to 16.
    assert_eq!(changes(KEY, 60.0, &[16.5]), [15]);
}

#[test]
fn a_timestamp_whose_press_never_came_is_not_given_to_a_later_one() {
    let mut seat = Seat::at("starter", 20.0);
    let never = seat.get::<Time<Real>>().last_update().unwrap() + Duration::from_secs(60);
    seat.app.world_mut().write_message(Timestamp::new(KEY, true, never));
    seat.wait(0.2);
    let log = |mut held: ResMut<Held>, controls: Res<Controls>| {
        held.0.push(controls.is_held(Button::Left))
    };
    seat.app.init_resource::<Held>().add_systems(Tick, log.in_set(Stage::Rules));
    send(&mut seat, KEY, true);
    seat.frame();
    assert!(seat.get::<Held>().0[0]);
}
