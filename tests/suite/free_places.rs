//! Where a ball goes when it is let go somewhere that it could not be.

use bevy::math::DVec2;
use pinball::{lab::Machine, level::Level};

use crate::rig::{RADIUS, assert_at, level, starter};

fn dropped(mut machine: Machine, at: [f64; 2]) -> DVec2 {
    machine.controls().pointer = machine.ball().unwrap().position;
    machine.controls().grab = true;
    machine.tick();
    machine.controls().pointer = at.into();
    machine.run(0.3);
    machine.controls().grab = false;
    machine.tick();
    machine.ball().unwrap().position
}

fn drop_among(parts: &str, at: [f64; 2]) -> DVec2 {
    let level: Level =
        level(&format!("[physics]\ngravity = [0, 0]\n[[ball]]\nat = [50, 50]\n{parts}"));
    dropped(Machine::new(&level), at)
}

#[test]
fn a_free_place_is_kept() {
    assert_at(dropped(starter(), [240.0, 600.0]), [240.0, 600.0], 0.01);
}

#[test]
fn out_of_a_post_by_the_shortest_way() {
    let post = "[[wall]]\npoints = [[250, 500]]\nthickness = 200";
    assert_at(drop_among(post, [253.0, 504.0]), [250.0 + 0.6 * 113.5, 500.0 + 0.8 * 113.5], 1e-4);
}

#[test]
fn out_of_a_hollow_that_has_room_but_no_way_in() {
    let hollow = "[[wall]]\npath = 'M 100 300 h 300 v 300 h -300 z'";
    assert_at(drop_among(hollow, [360.0, 450.0]), [400.0 + RADIUS, 450.0], 1e-4);
}

#[test]
fn an_opening_counts_only_if_the_ball_fits_through() {
    let with_gap = |gap: f64| {
        format!("[[wall]]\npath = 'M 200 300 H 100 v 300 h 300 v -300 H {}'", 200.0 + gap)
    };
    assert_at(drop_among(&with_gap(27.001), [360.0, 450.0]), [360.0, 450.0], 1e-9);
    assert_at(drop_among(&with_gap(26.999), [360.0, 450.0]), [400.0 + RADIUS, 450.0], 1e-4);
}

#[test]
fn a_gate_counts_as_open() {
    let gate = "[[gate]]\npoints = [[0, 300], [500, 300]]\ndirection = -90";
    assert_at(drop_among(gate, [250.0, 700.0]), [250.0, 700.0], 1e-9);
}

#[test]
fn into_the_corner_from_beyond_it() {
    let cabinet = "[[wall]]\npath = 'M 20 20 h 300 v 300 h -300 z'";
    assert_at(drop_among(cabinet, [450.0, 900.0]), [320.0 - RADIUS, 320.0 - RADIUS], 1e-4);
    assert_at(drop_among("", [-400.0, 2000.0]), [RADIUS, 1000.0 - RADIUS], 1e-4);
}

#[test]
fn back_inside_the_cabinet_of_a_real_table() {
    // Outside the arch, though within the table's size.
    let inside = 260.0 - (248.0 - RADIUS) * 0.5f64.sqrt();
    assert_at(dropped(starter(), [30.0, 30.0]), [inside, inside], 2.5);
    assert_at(dropped(starter(), [-300.0, 400.0]), [12.0 + RADIUS, 400.0], 0.01);
}
