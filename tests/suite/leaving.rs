//! No game is lost by accident: what would end one must be held or asked for, and one that is left waits.

use std::fs;

use bevy::{math::DVec2, prelude::*};
use pinball::{
    game::{Game, Phase},
    lab::Replay,
    physics::{Position, Velocity},
    player::{Menu, Notices, Opening, Pace, Page},
};

use crate::{
    keeping::list,
    seat::{Homestead, Seat},
};

/// A game on Abyss, with its ball in play.
fn under_way(place: &Homestead) -> Seat {
    let mut seat = place.seat("abyss");
    seat.plunge();
    assert!(seat.within(10.0, |seat| seat.get::<Game>().score() > 0));
    seat
}

fn quit(mut seat: Seat) -> Standing {
    seat.tap(KeyCode::KeyP);
    let left = standing(&mut seat);
    seat.app.world_mut().write_message(AppExit::Success);
    seat.frame();
    left
}

fn restarted(place: &Homestead) -> Seat {
    let mut seat = Seat::opening(Opening::Chooser, Some(&place.home), 30.0);
    seat.wait(0.2);
    seat
}

/// The game, and the place and the velocity of each ball, from the left.
type Standing = (Game, Vec<(DVec2, DVec2)>);

fn standing(seat: &mut Seat) -> Standing {
    let balls = seat.all::<Position>().into_iter().zip(seat.all::<Velocity>());
    let mut balls = Vec::from_iter(balls.map(|(at, velocity)| (at.0, velocity.0)));
    balls.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
    (seat.get::<Game>().clone(), balls)
}

#[test]
fn a_tap_of_n_or_l_leaves_a_game_alone() {
    let place = Homestead::new();
    let mut seat = under_way(&place);
    let ticks = seat.ticks();
    for key in [KeyCode::KeyN, KeyCode::KeyL] {
        seat.tap(key);
        seat.wait(1.0);
    }
    assert!(seat.level_name() == "Abyss" && seat.ticks() > ticks + 2000);
}

#[test]
fn holding_n_gives_the_game_up_for_good() {
    let place = Homestead::new();
    let mut seat = under_way(&place);
    (0..2).for_each(|_| seat.tap(KeyCode::KeyP));
    seat.hold(KeyCode::KeyN);
    assert_eq!((seat.get::<Game>().score(), seat.page()), (0, None));
    quit(seat);
    assert_eq!(restarted(&place).page(), Some(Page::Tables));
}

#[test]
fn new_game_in_the_menu_asks_and_a_second_press_keeps_the_game() {
    let place = Homestead::new();
    let mut seat = under_way(&place);
    seat.tap(KeyCode::Escape);
    let before = standing(&mut seat);
    seat.choose("New game");
    seat.tap(KeyCode::Enter);
    assert_eq!((seat.page(), standing(&mut seat)), (Some(Page::Paused), before));
}

#[test]
fn a_game_waits_while_another_table_is_chosen() {
    let place = Homestead::new();
    let mut seat = under_way(&place);
    seat.tap(KeyCode::Escape);
    let before = standing(&mut seat);
    for label in ["Choose a table", "Caldera", "Play"] {
        seat.choose(label);
        seat.wait(0.2);
    }
    seat.tap(KeyCode::Escape);
    for label in ["Choose a table", "Abyss", "Play", "Go on"] {
        seat.choose(label);
        seat.wait(0.2);
    }
    assert_eq!((standing(&mut seat), seat.page(), seat.pace()), (before, None, Pace::Paused));
}

#[test]
fn the_next_start_offers_a_game_that_was_quit() {
    let place = Homestead::new();
    let left = quit(under_way(&place));
    let mut seat = restarted(&place);
    assert_eq!(seat.get::<Menu>().selected(), Some("Go on"));
    seat.tap(KeyCode::Space);
    assert_eq!((standing(&mut seat), seat.pace()), (left, Pace::Paused));
}

#[test]
fn a_game_that_was_quit_twice_ranks_and_has_a_whole_replay() {
    let place = Homestead::new();
    quit(under_way(&place));
    let mut seat = restarted(&place);
    seat.choose("Go on");
    seat.tap(KeyCode::KeyZ);
    seat.wait(1.0);
    quit(seat);
    let mut seat = place.seat("abyss");
    seat.choose("Go on");
    for _ in 0..200 {
        if seat.page().is_none() {
            seat.plunge();
        }
    }
    assert_eq!(list(&seat), [("AAA".into(), seat.get::<Game>().score())]);
    let newest = fs::read_dir(place.home.replays()).unwrap().map(|file| file.unwrap().path()).max();
    let replay = Replay::load(newest.unwrap()).unwrap();
    assert_eq!(
        (replay.verify(), replay.run(0.0).game().unwrap().score(), replay.is_finished()),
        (Ok(()), 0, true)
    );
    assert_eq!(fs::read_dir(place.home.games()).unwrap().count(), 0);
}

#[test]
fn a_game_that_did_not_rank_does_not_rank_when_it_goes_on() {
    let place = Homestead::new();
    let mut seat = under_way(&place);
    seat.hold(KeyCode::F2);
    quit(seat);
    let mut seat = restarted(&place);
    seat.choose("Go on");
    assert!(!seat.get::<Game>().ranks);
}

#[test]
fn a_game_for_two_that_has_tilted_goes_on_with_its_mode_and_its_speed() {
    let place = Homestead::new();
    let mut seat = place.seat("abyss");
    seat.tap(KeyCode::Escape);
    ["New game", "Game mode", "Players", "Game speed", "Play"]
        .into_iter()
        .for_each(|label| seat.choose(label));
    seat.plunge();
    assert!(seat.within(10.0, |seat| {
        if seat.get::<Game>().score() > 0 {
            seat.tap(KeyCode::KeyX);
        }
        seat.get::<Game>().is_tilted()
    }));
    let left = quit(seat);
    fs::remove_file(place.home.settings()).unwrap();
    let mut seat = restarted(&place);
    seat.choose("Go on");
    assert_eq!((standing(&mut seat), seat.get::<Time<Virtual>>().relative_speed()), (left, 1.1));
}

#[test]
fn a_program_that_ends_with_no_warning_keeps_its_game() {
    let place = Homestead::new();
    let mut seat = under_way(&place);
    let left = standing(&mut seat);
    seat.app.world_mut().clear_all();
    let mut seat = restarted(&place);
    seat.choose("Go on");
    assert_eq!(standing(&mut seat), left);
}

#[test]
fn a_game_is_on_the_disk_as_soon_as_a_ball_has_drained() {
    let place = Homestead::new();
    let mut seat = under_way(&place);
    for _ in 0..100 {
        if seat.get::<Game>().ball() == 1 {
            seat.plunge();
        }
    }
    let mut files = fs::read_dir(place.home.games()).unwrap().map(|file| file.unwrap().path());
    let kept =
        Replay::load(files.find(|path| path.extension().unwrap() == "replay").unwrap()).unwrap();
    assert_eq!(kept.run(f64::MAX).game().unwrap().phase, Phase::BetweenBalls);
}

#[test]
fn a_game_that_another_program_has_paused_is_not_offered() {
    let place = Homestead::new();
    let mut first = under_way(&place);
    first.tap(KeyCode::KeyP);
    assert_eq!(restarted(&place).page(), Some(Page::Tables));
}

#[test]
fn only_one_of_two_programs_goes_on_with_a_game() {
    let place = Homestead::new();
    let (game, _) = quit(under_way(&place));
    let mut seats = [restarted(&place), restarted(&place)];
    seats.iter_mut().for_each(|seat| seat.choose("Go on"));
    assert_eq!(seats.each_ref().map(|seat| seat.get::<Game>().score()), [game.score(), 0]);
    assert!(seats[1].get::<Notices>()[0].contains("another window"));
}

#[test]
fn a_game_that_is_given_up_is_not_offered_again() {
    let place = Homestead::new();
    quit(under_way(&place));
    restarted(&place).choose("Give it up");
    assert_eq!(restarted(&place).page(), Some(Page::Tables));
}

#[test]
fn a_game_that_plays_differently_now_says_so() {
    let place = Homestead::new();
    quit(under_way(&place));
    let file =
        place.home.games().read_dir().unwrap().map(|file| file.unwrap().path()).max().unwrap();
    fs::write(&file, fs::read_to_string(&file).unwrap().replace("\"scores\": [", "\"scores\": [9"))
        .unwrap();
    let mut seat = restarted(&place);
    seat.choose("Go on");
    assert!(
        seat.get::<Notices>()[0].contains("plays it differently")
            && seat.get::<Game>().score() == 0
    );
}

#[test]
fn the_sample_of_a_suspended_game_goes_on() {
    let place = Homestead::new();
    fs::create_dir_all(place.home.games()).unwrap();
    fs::copy(
        "tests/formats/replay-3-suspended.replay",
        place.home.games().join("b92b901e7013c8ca.replay"),
    )
    .unwrap();
    let recorded = Replay::load("tests/formats/replay-3-suspended.replay").unwrap();
    let mut seat = restarted(&place);
    seat.choose("Go on");
    let game = seat.get::<Game>();
    assert!(game.ranks && game.score() > 0 && [game.score()] == recorded.scores());
    assert_eq!(seat.get::<Time<Virtual>>().relative_speed(), 0.8);
}
