//! Practising one shot.

use std::{thread, time::Duration};

use bevy::{math::DVec2, prelude::*};
use pinball::{
    game::Game,
    physics::{Ball, Layer},
    player::{Menu, Practice, Preferences},
    view::TableView,
};

use crate::{
    rig::first_edition,
    seat::{Scratch, Seat},
};

/// The first Abyss at one tick a frame, as the first ball for this row of the menu sets off.
fn practising(row: &str) -> Seat {
    let file = Scratch::named("abyss.toml", first_edition("abyss").text());
    let mut seat = Seat::at(&file.path, 1000.0);
    seat.tap(KeyCode::Escape);
    seat.choose("Practise a shot");
    while seat.get::<Menu>().labels().all(|label| label != row) {
        assert_ne!(seat.get::<Menu>().selected(), Some("No flip makes a shot"));
        thread::sleep(Duration::from_millis(20));
        seat.frame();
    }
    seat.choose(row);
    wait_for_a_ball(&mut seat);
    seat
}

fn is_held(seat: &mut Seat) -> bool {
    let mut balls = seat.app.world_mut().query_filtered::<&Layer, With<Ball>>();
    balls.iter(seat.app.world()).all(|layer| *layer == Layer::Sunk)
}

fn wait_for_a_ball(seat: &mut Seat) {
    assert!(seat.within(6.0, is_held));
    assert!(seat.within(1.1, |seat| !is_held(seat)));
}

/// Flips so many ms after the ball has set off, and returns the verdict as the next one does.
fn flip(seat: &mut Seat, ms: u32) -> String {
    seat.wait(f64::from(ms) / 1000.0);
    seat.key(KeyCode::KeyZ, true);
    seat.wait(0.14);
    seat.key(KeyCode::KeyZ, false);
    assert!(seat.within(6.0, is_held));
    let verdict = seat.get::<Practice>().verdict().unwrap();
    wait_for_a_ball(seat);
    verdict
}

#[test]
fn a_player_who_corrects_by_the_verdict_makes_the_shot() {
    let mut seat = practising("right-ramp, running");
    let early: u32 = flip(&mut seat, 100).strip_suffix(" ms early").unwrap().parse().unwrap();
    assert_eq!(flip(&mut seat, 100 + early), "Made it! On time");
    assert_eq!(flip(&mut seat, 140 + early), "40 ms late");
    assert_eq!(seat.get::<Practice>().summary(), "right-ramp with left-flipper: 1 of 3");
}

#[test]
fn practice_goes_on_unranked_past_drains_and_tilts_until_a_new_game() {
    let mut seat = practising("right-ramp");
    seat.set_fps(50.0);
    for _ in 0..12 {
        seat.tap(KeyCode::KeyX);
        seat.wait(0.15);
    }
    seat.wait(12.0);
    let game = seat.get::<Game>();
    assert!(!game.ranks && !game.is_tilted() && game.ball() == 1, "{game:?}");
    seat.tap(KeyCode::KeyN);
    assert!(seat.get::<Game>().ranks && !seat.app.world().contains_resource::<Practice>());
}

#[test]
fn the_far_end_of_the_table_is_in_view_only_for_as_long_as_practice_lasts() {
    let is_in_view = |seat: &Seat| seat.get::<TableView>().to_window(DVec2::ZERO).y >= -0.5;
    let mut seat = practising("right-ramp");
    seat.set_fps(50.0);
    seat.app.world_mut().resource_mut::<Preferences>().follows_ball = true;
    seat.wait(1.0);
    assert!(is_in_view(&seat));
    seat.tap(KeyCode::KeyN);
    seat.wait(1.0);
    assert!(!is_in_view(&seat));
}
