//! Saving the level file while the game runs.

use std::fs;

use bevy::prelude::*;
use pinball::{
    game::Game,
    level::BuiltIn,
    physics::{Ball, Flipper, Position, Swing, Wall},
};

use crate::{
    rig::{RADIUS, assert_at, level_text},
    seat::{Scratch, Seat},
};

fn shelf_at(y: u32) -> String {
    level_text(&format!("[[ball]]\nat = [100, 186.5]\n[[wall]]\npoints = [[0, {y}], [500, {y}]]"))
}

fn start() -> (Seat, Scratch) {
    let file = Scratch::named("mine.toml", shelf_at(200));
    (Seat::at(&file.path, 60.0), file)
}

#[track_caller]
fn assert_shelf_moves_to(seat: &mut Seat, y: f64) {
    assert!(seat.within(0.5, |seat| seat.all::<Wall>() == [Wall::new([[0.0, y], [500.0, y]])]));
    assert_eq!(seat.error(), None);
}

#[test]
fn saving_in_place_updates_the_walls_every_time() {
    let (mut seat, file) = start();
    for y in [300, 400, 300] {
        file.save(shelf_at(y));
        assert_shelf_moves_to(&mut seat, y.into());
    }
}

#[test]
fn saving_by_renaming_updates_the_walls_every_time() {
    let (mut seat, file) = start();
    for y in [300, 400] {
        let draft = file.path.with_extension("tmp");
        fs::write(&draft, shelf_at(y)).unwrap();
        fs::rename(&file.path, file.path.with_extension("old")).unwrap();
        seat.frame();
        fs::rename(&draft, &file.path).unwrap();
        assert_shelf_moves_to(&mut seat, y.into());
    }
}

#[cfg(unix)]
#[test]
fn a_file_behind_a_link_is_followed() {
    let file = Scratch::named("real.toml", shelf_at(200));
    let link = file.path.with_file_name("link.toml");
    std::os::unix::fs::symlink(&file.path, &link).unwrap();
    let mut seat = Seat::at(&link, 60.0);
    file.save(shelf_at(300));
    assert_shelf_moves_to(&mut seat, 300.0);
}

#[test]
fn a_save_shows_while_the_game_is_paused() {
    let (mut seat, file) = start();
    seat.focus(false);
    file.save(shelf_at(300));
    assert_shelf_moves_to(&mut seat, 300.0);
}

#[test]
fn a_broken_save_is_reported_while_the_last_good_table_plays_on() {
    let (mut seat, file) = start();
    file.save(shelf_at(300).replace("points", "  pionts"));
    assert!(seat.within(0.5, |seat| seat.error().is_some()));
    let message = seat.error().unwrap().to_string();
    assert!(
        message.contains(&format!("{}:7:3: unknown key `pionts`", file.path.display())),
        "{message}"
    );

    let ticks = seat.ticks();
    seat.tap(KeyCode::KeyN);
    seat.wait(1.0);
    assert!(seat.ticks() >= ticks + 1000);
    assert_at(seat.ball().0, [100.0, 200.0 - RADIUS], 1e-6);

    file.save(shelf_at(300));
    assert_shelf_moves_to(&mut seat, 300.0);
}

#[test]
fn a_deleted_file_is_reported() {
    let (mut seat, file) = start();
    fs::remove_file(&file.path).unwrap();
    assert!(seat.within(0.5, |seat| {
        seat.error().is_some_and(|error| error.to_string().contains("no such file"))
    }));
}

#[test]
fn a_deleted_file_is_picked_up_when_it_comes_back() {
    let (mut seat, file) = start();
    fs::remove_file(&file.path).unwrap();
    assert!(seat.within(0.5, |seat| {
        seat.error().is_some_and(|error| error.to_string().contains("no such file"))
    }));
    file.save(shelf_at(200));
    assert!(seat.within(0.5, |seat| seat.error().is_none()));
}

#[test]
fn a_file_that_is_broken_when_its_turn_comes_loads_once_it_is_mended() {
    let (mut seat, file) = start();
    for _ in BuiltIn::ALL {
        seat.tap(KeyCode::KeyL);
        seat.wait(0.1);
    }
    file.save("format = ");
    seat.tap(KeyCode::KeyL);
    assert!(seat.within(0.5, |seat| seat.error().is_some()));
    file.save(shelf_at(300));
    assert_shelf_moves_to(&mut seat, 300.0);
}

#[test]
fn balls_stay_where_they_are_and_are_eased_out_of_new_walls() {
    let (mut seat, file) = start();
    file.save(shelf_at(195).replace("[100, 186.5]", "[400, 50]"));
    assert_shelf_moves_to(&mut seat, 195.0);
    assert!(!seat.within(0.5, |seat| seat.ball().1.length() > 3.0));
    assert_at(seat.ball().0, [100.0, 195.0 - RADIUS], 1e-6);
}

#[test]
fn a_ball_that_is_walled_in_too_tightly_is_set_free() {
    let (mut seat, file) = start();
    file.save(shelf_at(200) + "[[wall]]\npath = 'M 92 180 h 10 v 12 h -10 z'");
    seat.wait(2.0);
    assert!(seat.ball().0.x > 102.0 + RADIUS - 0.01, "{:?}", seat.ball());
}

#[test]
fn balls_are_added_removed_and_resized_with_the_file() {
    let (mut seat, file) = start();
    file.save(shelf_at(200) + "[[ball]]\nat = [300, 100]\n[physics]\nball_radius = 20");
    assert!(seat.within(0.5, |seat| seat.all::<Ball>() == [Ball { radius: 20.0 }; 2]));
    file.save(shelf_at(200));
    assert!(seat.within(0.5, |seat| seat.all::<Ball>() == [Ball::default()]));
}

#[test]
fn the_score_and_a_cradled_ball_survive_a_save() {
    let text = BuiltIn::STARTER.text;
    let file = Scratch::named("mine.toml", text);
    let mut seat = Seat::at(&file.path, 30.0);
    seat.key(KeyCode::KeyZ, true);
    seat.wait(0.1);
    let world = seat.app.world_mut();
    world.resource_mut::<Game>().player_mut().score = 1234;
    *world.query::<&mut Position>().single_mut(world).unwrap() = Position::new(160.0, 915.0);
    seat.wait(3.0);
    let (cradled, _) = seat.ball();

    file.save(text.replace("\"Starter\"", "\"Edited\""));
    assert!(!seat.within(0.5, |seat| seat.ball().0.distance(cradled) > 1e-6));
    assert_eq!((seat.level_name(), seat.get::<Game>().score()), ("Edited", 1234));
    assert_eq!(seat.all::<Flipper>()[0].angle(&seat.all::<Swing>()[0]).to_degrees().round(), -20.0);
}
