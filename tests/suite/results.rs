//! The end of a game: its initials, its results, the pages of high scores, and their replays.

use bevy::prelude::*;
use pinball::{
    game::{Challenge, Game, Phase},
    player::{HighScores, Menu, Page},
    table::Table,
};

use crate::{
    keeping::{finish, list},
    rig::LANES,
    seat::{Homestead, Scratch, Seat},
};

/// Each plunge crosses one lane, which meets a goal, and drains.
fn one_lane() -> Scratch {
    Scratch::level(&format!(
        "{LANES}\n[[lane]]\nid = 'top-lane'\npoints = [[10, 400], [45, 400]]\n[game]\nballs = 1\nball_save = 0\n\
         [[goal]]\nid = 'crossed'\ntitle = 'Cross the lane'\nwhen.hit = 'top-lane'"
    ))
}

/// Plays until the game is over, and its menu listens.
fn play_out(seat: &mut Seat) {
    for _ in 0..10 {
        if seat.page().is_none() {
            seat.plunge();
            seat.wait(3.0);
        }
    }
    seat.wait(1.0);
}

/// A game on `starter` that has just ended with a high score.
fn signing() -> Seat {
    let mut seat = Seat::at("starter", 30.0);
    finish(&mut seat, 500);
    seat
}

fn type_in(seat: &mut Seat, letters: &str) {
    letters.chars().for_each(|letter| seat.type_letter(letter));
    seat.tap(KeyCode::Enter);
}

#[test]
fn the_results_have_the_score_the_place_the_goals_and_the_shots() {
    let file = one_lane();
    let mut seat = Seat::at(&file.path, 30.0);
    play_out(&mut seat);
    type_in(&mut seat, "bob");
    let menu = seat.get::<Menu>();
    assert_eq!(menu.summary(), "Game over. Your score: 500. 1st place for BOB in Classic");
    assert_eq!(Vec::from_iter(menu.labels().take(3)), ["Your score", "Cross the lane", "Top lane"]);
    assert_eq!(menu.selected(), Some("Play again"));
}

#[test]
fn two_players_with_one_score_draw_and_each_signs() {
    let file = one_lane();
    let mut seat = Seat::at(&file.path, 30.0);
    seat.tap(KeyCode::Escape);
    ["New game", "Players", "Play"].into_iter().for_each(|label| seat.choose(label));
    play_out(&mut seat);
    ["al", "bo"].into_iter().for_each(|initials| type_in(&mut seat, initials));
    assert!(seat.get::<Menu>().summary().starts_with("A draw. Player 1: 500. 1st place for AL"));
    assert_eq!(list(&seat), [("AL".into(), 500), ("BO".into(), 500)]);
}

#[test]
fn the_menu_of_a_finished_game_is_its_results() {
    let mut seat = signing();
    seat.wait(1.0);
    let pages = [(); 3].map(|()| {
        seat.tap(KeyCode::Escape);
        seat.page()
    });
    assert_eq!(pages, [Some(Page::GameOver), None, Some(Page::GameOver)]);
}

#[test]
fn a_game_is_watched_from_its_results_and_new_game_there_starts_a_game() {
    let file = one_lane();
    let mut seat = Seat::at(&file.path, 30.0);
    play_out(&mut seat);
    type_in(&mut seat, "a");
    seat.choose("Watch");
    assert!(
        seat.get::<Game>().score() == 0
            && seat.within(9.0, |seat| seat.get::<Game>().score() == 500)
    );
    seat.tap(KeyCode::Escape);
    assert_eq!(seat.get::<Menu>().summary(), "Replay");
    ["New game", "Play"].into_iter().for_each(|label| seat.choose(label));
    seat.wait(9.0);
    assert_eq!((seat.get::<Game>().score(), seat.get::<Game>().phase), (0, Phase::Playing));
    play_out(&mut seat);
    assert_eq!(list(&seat).len(), 2);
}

#[test]
fn a_click_beside_the_field_signs_nothing() {
    let mut seat = signing();
    seat.wait(1.0);
    seat.point_at([100.0, 500.0]);
    seat.mouse(true);
    seat.frame();
    assert_eq!(seat.page(), Some(Page::Initials));
}

#[test]
fn initials_are_entered_and_corrected_with_the_mouse_alone() {
    let mut seat = signing();
    seat.wait(1.0);
    ["B", "O", "B", "Erase", "X", "Letter 1", "F", "Done"]
        .into_iter()
        .for_each(|key| seat.click(key));
    assert_eq!(list(&seat), [("FOX".into(), 500)]);
}

#[test]
fn initials_are_entered_with_a_gamepad_alone() {
    use GamepadButton::{DPadDown, DPadUp, South};
    let mut seat = signing();
    seat.wait(1.0);
    [DPadDown, South, DPadUp, DPadUp, South, South]
        .into_iter()
        .for_each(|button| seat.press(button));
    assert_eq!(list(&seat), [("B9A".into(), 500)]);
}

#[test]
fn a_player_who_goes_on_flipping_types_nothing() {
    let mut seat = signing();
    for _ in 0..4 {
        seat.wait(0.45);
        seat.type_letter('z');
    }
    seat.frame();
    assert_eq!(seat.get::<Menu>().selected_value(), Some("A A A"));
}

#[test]
fn the_last_entry_is_corrected_after_a_restart() {
    let place = Homestead::new();
    for (score, initials) in [(900, "al"), (500, "z")] {
        let mut seat = place.seat("starter");
        finish(&mut seat, score);
        seat.wait(1.0);
        type_in(&mut seat, initials);
    }
    let mut seat = place.seat("starter");
    seat.tap(KeyCode::Escape);
    ["High scores", "Change initials"].into_iter().for_each(|label| seat.choose(label));
    type_in(&mut seat, "bo");
    assert_eq!(list(&place.seat("starter")), [("AL".into(), 900), ("BO".into(), 500)]);
}

#[test]
fn the_tenth_place_is_looked_up_and_its_replay_is_watched() {
    let (place, file) = (Homestead::new(), one_lane());
    let mut seat = place.seat(&file.path);
    for _ in 0..10 {
        play_out(&mut seat);
        type_in(&mut seat, "a");
        seat.choose("Play again");
    }
    seat.tap(KeyCode::Escape);
    ["High scores", "10. A"].into_iter().for_each(|label| seat.choose(label));
    assert!(seat.page().is_none() && seat.within(9.0, |seat| seat.get::<Game>().score() == 500));
}

/// A seat after one game of one ball at 60%.
fn after_a_slow_game(place: &Homestead, file: &Scratch) -> Seat {
    let mut seat = place.seat(&file.path);
    seat.tap(KeyCode::Escape);
    ["New game", "Game mode"].into_iter().for_each(|label| seat.choose(label));
    seat.move_to("Game speed");
    (0..4).for_each(|_| seat.tap(KeyCode::ArrowLeft));
    seat.choose("Play");
    let ticks = seat.ticks();
    seat.wait(1.0);
    assert!((seat.ticks() - ticks).abs_diff(600) <= 1);
    seat.key(KeyCode::Space, true);
    seat.wait(1.0);
    play_out(&mut seat);
    type_in(&mut seat, "s");
    seat
}

#[test]
fn a_slower_game_has_scores_of_its_own() {
    let (place, file) = (Homestead::new(), one_lane());
    let mut seat = after_a_slow_game(&place, &file);
    let at_true_speed =
        seat.get::<HighScores>().of(seat.get::<Table>().level(), Some(Challenge::OneBall));
    assert_eq!(at_true_speed, []);
    seat.choose("High scores");
    let labels = Vec::from_iter(seat.get::<Menu>().labels().take(3));
    assert_eq!(labels, ["Game mode", "Game speed", "1. S"]);
}

#[test]
fn a_replay_is_listed_with_its_score_and_its_mode() {
    let (place, file) = (Homestead::new(), one_lane());
    let mut seat = after_a_slow_game(&place, &file);
    ["Menu", "Replays"].into_iter().for_each(|label| seat.choose(label));
    let menu = seat.get::<Menu>();
    assert!(
        menu.selected_value().unwrap().starts_with("500, One ball, 60% speed · "),
        "{:?}",
        menu.selected_value()
    );
}
