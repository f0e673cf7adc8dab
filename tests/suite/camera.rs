//! The following camera, and a picture that is turned.

use std::fs;

use bevy::{math::DVec2, prelude::*};
use pinball::{player::Preferences, view::TableView};

use crate::seat::{Homestead, Seat};

fn pixels_per_mm(seat: &Seat) -> f32 {
    let view = seat.get::<TableView>();
    view.to_window(DVec2::X).x - view.to_window(DVec2::ZERO).x
}

#[test]
fn one_key_shows_the_table_twice_as_large() {
    let place = Homestead::new();
    let mut seat = place.seat("abyss");
    seat.frame();
    let whole = pixels_per_mm(&seat);
    seat.tap(KeyCode::KeyC);
    seat.frame();
    assert!(pixels_per_mm(&seat) >= 2.0 * whole);
}

#[test]
fn the_choice_of_camera_is_kept() {
    let place = Homestead::new();
    let mut seat = place.seat("abyss");
    seat.frame();
    seat.tap(KeyCode::KeyC);
    seat.frame();
    let mut next = place.seat("abyss");
    next.frame();
    assert_eq!(pixels_per_mm(&next), pixels_per_mm(&seat));
    next.tap(KeyCode::KeyC);
    assert!(place.seat("abyss").get::<Preferences>().perspective);
}

#[test]
fn a_ball_that_is_held_at_the_top_of_the_window_scrolls_the_table_and_stays_under_the_mouse() {
    let mut seat = Seat::at("spire", 60.0);
    seat.tap(KeyCode::KeyC);
    seat.wait(0.5);
    seat.grab();
    let position = Vec2::new(400.0, 5.0);
    seat.send(CursorMoved { window: seat.window, position, delta: None });
    seat.wait(0.2);
    let early = seat.ball().0.y;
    seat.wait(2.0);
    let (ball, view) = (seat.ball().0, *seat.get::<TableView>());
    assert!(ball.y < early - 300.0, "{early} to {ball}");
    assert!(view.to_window(ball).distance(position) < 15.0);
}

#[test]
fn the_mouse_drags_a_ball_in_a_picture_that_is_turned_either_way() {
    let turns: [fn(Vec2) -> Vec2; 2] =
        [|pixel| Vec2::new(pixel.y, 720.0 - pixel.x), |pixel| Vec2::new(1280.0 - pixel.y, pixel.x)];
    for (presses, to_window) in (1..).zip(turns) {
        let mut seat = Seat::at("classic", 60.0);
        seat.wait(3.0);
        seat.tap(KeyCode::Escape);
        seat.choose("Settings");
        (0..presses).for_each(|_| seat.choose("Rotate screen"));
        [KeyCode::Escape; 2].into_iter().for_each(|key| seat.tap(key));
        let goal = DVec2::new(400.0, 100.0);
        for place in [seat.ball().0, goal] {
            let position = to_window(seat.get::<TableView>().to_window(place));
            seat.send(CursorMoved { window: seat.window, position, delta: None });
            if place != goal {
                seat.mouse(true);
            }
            seat.wait(0.1);
        }
        assert!(seat.ball().0.distance(goal) < 1.0, "{}", seat.ball().0);
    }
}

#[test]
fn the_sample_of_settings_format_2_opens_whole() {
    let place = Homestead::new();
    fs::write(place.home.settings(), include_str!("../formats/settings-2.json")).unwrap();
    let mut seat = place.seat("starter");
    let Preferences { volume, music_volume, follows_ball, .. } = *seat.get();
    assert_eq!((volume, music_volume, follows_ball), (3, 9, false));
    // Turned, the picture is 1,280 pixels tall.
    assert!(seat.get::<TableView>().to_window(DVec2::Y * 1000.0).y > 1000.0);
    seat.tap(KeyCode::KeyV);
    assert!(seat.get::<Preferences>().follows_ball);
}

#[test]
fn settings_that_were_stored_as_never_changed_keep_their_meaning() {
    let place = Homestead::new();
    let stored =
        r#"{ "pinball_settings": 2, "volume": 3, "music_volume": null, "follows_ball": null }"#;
    fs::write(place.home.settings(), stored).unwrap();
    let Preferences { music_volume, follows_ball, perspective, .. } = *place.seat("starter").get();
    assert_eq!((music_volume, follows_ball, perspective), (3, true, true));
}

#[test]
fn settings_that_chose_a_view_from_above_keep_it() {
    let place = Homestead::new();
    fs::write(place.home.settings(), r#"{ "pinball_settings": 2, "follows_ball": true }"#).unwrap();
    assert!(!place.seat("starter").get::<Preferences>().perspective);
}
