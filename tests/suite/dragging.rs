//! Dragging and throwing, through the messages that a window sends.

use bevy::{
    math::{DVec2, dvec2},
    prelude::*,
};
use pinball::physics::Dragging;

use crate::{
    rig::assert_at,
    seat::{Scratch, Seat},
};

const FRAME_RATES: [f64; 3] = [30.0, 60.0, 144.0];

/// A weightless ball in hand at (50, 500).
fn holding(tick_rate: u32, fps: f64) -> (Seat, Scratch) {
    let file = Scratch::level(&format!(
        "[physics]\ngravity = [0, 0]\ntick_rate = {tick_rate}\n[[ball]]\nat = [50, 500]"
    ));
    let mut seat = Seat::at(&file.path, fps);
    seat.grab();
    seat.wait(0.1);
    (seat, file)
}

/// Moves the pointer steadily for 0.3 s, and returns where it got to.
fn sweep(seat: &mut Seat, fps: f64, velocity: DVec2) -> DVec2 {
    let (mut pointer, _) = seat.ball();
    for _ in 0..seat.frames_in(0.3) {
        pointer += velocity / fps;
        seat.point_at(pointer);
        seat.frame();
    }
    pointer
}

fn let_go(seat: &mut Seat) -> DVec2 {
    seat.mouse(false);
    assert!(seat.within(0.1, |seat| seat.all::<Dragging>().is_empty()));
    seat.ball().1
}

#[test]
fn a_steady_movement_gives_the_same_throw_at_every_frame_and_tick_rate() {
    let velocity = dvec2(800.0, -600.0);
    for tick_rate in [30, 60, 1000] {
        for fps in FRAME_RATES {
            for moves_on in [false, true] {
                let (mut seat, _file) = holding(tick_rate, fps);
                let pointer = sweep(&mut seat, fps, velocity);
                if moves_on {
                    seat.point_at(pointer + velocity / fps);
                }
                assert_at(let_go(&mut seat), velocity, 0.03 * velocity.length());
            }
        }
    }
}

#[test]
fn a_pointer_held_still_leaves_under_a_fiftieth_of_its_speed() {
    for tick_rate in [60, 1000] {
        for fps in FRAME_RATES {
            let (mut seat, _file) = holding(tick_rate, fps);
            sweep(&mut seat, fps, dvec2(1000.0, 0.0));
            seat.wait(0.3);
            assert!(let_go(&mut seat).length() < 20.0);
        }
    }
}

#[test]
fn a_pointer_that_jumps_gives_a_bounded_throw() {
    for fps in FRAME_RATES {
        let (mut seat, _file) = holding(1000, fps);
        seat.point_at([1e6, 500.0]);
        seat.frame();
        // One frame's share of the speed limit.
        assert!(
            seat.ball().1.length() < 12_000.0 * (1.0 - libm::pow(0.8, 60.0 * (1.0 / fps + 0.001)))
        );
    }
}

#[test]
fn a_dragged_ball_passes_over_walls_and_feels_no_gravity() {
    let mut seat = Seat::at("classic", 60.0);
    seat.wait(3.0);
    seat.grab();
    seat.point_at([150.0, 330.0]);
    seat.wait(1.0);
    assert_at(seat.ball().0, [150.0, 330.0], 1e-3);
}

#[test]
fn a_ball_is_held_where_it_was_pressed_and_a_press_elsewhere_holds_nothing() {
    let mut seat = Seat::at("starter", 60.0);
    for (press, held) in [(dvec2(400.0, 985.0), 0), (dvec2(485.0, 980.0), 1)] {
        seat.mouse(false);
        seat.point_at(press);
        seat.mouse(true);
        // Even when the pointer has moved on before the frame ends.
        seat.point_at([240.0, 600.0]);
        seat.wait(0.1);
        assert_eq!(seat.all::<Dragging>().len(), held);
    }
    assert_at(seat.ball().0, [246.0, 605.0], 1e-3);
}

#[test]
fn the_pointer_finds_the_ball_at_any_window_size_and_scale_factor() {
    for (width, height, scale) in [(2560, 1440, 2.0), (900, 2000, 1.25), (320, 240, 1.0)] {
        let mut seat = Seat::at("starter", 60.0);
        let mut window = seat.app.world_mut().get_mut::<Window>(seat.window).unwrap();
        window.resolution.set_scale_factor(scale);
        window.resolution.set_physical_resolution(width, height);
        let logical = Rect::from_corners(Vec2::ZERO, window.size());
        seat.frame();

        let view = seat.get::<pinball::view::TableView>();
        assert!(
            logical.contains(view.to_window(DVec2::ZERO))
                && logical.contains(view.to_window(dvec2(520.0, 1080.0)))
        );
        seat.grab();
        assert_at(seat.all::<Dragging>()[0].offset, DVec2::ZERO, 1e-3);
    }
}

#[test]
fn losing_focus_puts_a_dragged_ball_down() {
    let (mut seat, _file) = holding(1000, 60.0);
    let pointer = sweep(&mut seat, 60.0, dvec2(1000.0, 0.0));
    seat.focus(false);
    seat.frame();
    seat.point_at([10.0, 10.0]);
    seat.tap(KeyCode::KeyP);
    seat.wait(0.5);
    assert_eq!(seat.all::<Dragging>(), []);
    assert_at(seat.ball().0, pointer, 2.0);
}
