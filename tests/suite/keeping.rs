//! High scores and settings in the user's folders.

use std::fs;

use bevy::prelude::*;
use pinball::{
    game::{Game, Phase},
    level::Level,
    physics::Position,
    player::{HighScores, Home, Notices, Opening, Page, Preferences},
    table::Table,
};

use crate::seat::{Homestead, Scratch, Seat};

/// Ends the game at once with this score.
pub fn finish(seat: &mut Seat, score: u64) {
    let world = seat.app.world_mut();
    let mut game = world.resource_mut::<Game>();
    (game.player_mut().score, game.player_mut().balls_left) = (score, 1);
    world.query::<&mut Position>().single_mut(world).unwrap().y = 5000.0;
    assert!(seat.within(0.2, |seat| seat.get::<Game>().phase == Phase::Over));
}

pub fn list(seat: &Seat) -> Vec<(String, u64)> {
    let scores = seat.get::<HighScores>().of(seat.get::<Table>().level(), None);
    scores.iter().map(|score| (score.initials.clone(), score.score)).collect()
}

fn notice(seat: &Seat) -> String {
    seat.get::<Notices>().join("\n")
}

#[test]
fn a_score_is_written_the_moment_that_the_game_ends() {
    let place = Homestead::new();
    let mut seat = place.seat("starter");
    finish(&mut seat, 500);
    assert_eq!(list(&place.seat("starter")), [("AAA".into(), 500)]);
}

#[test]
fn a_score_is_signed_after_it_is_written() {
    let place = Homestead::new();
    let mut seat = place.seat("starter");
    finish(&mut seat, 500);
    seat.wait(1.0);
    "zé".chars().for_each(|letter| seat.type_letter(letter));
    seat.tap(KeyCode::Enter);
    assert_eq!(seat.page(), Some(Page::GameOver));
    assert_eq!(list(&place.seat("starter")), [("ZÉ".into(), 500)]);
    assert_eq!(list(&place.seat("clockwork")), []);
}

#[test]
fn backspace_takes_the_last_initial_back() {
    for (typed, erased, signed) in [("bob", 1, "BOX"), ("bo", 1, "BX"), ("bob", 5, "X")] {
        let mut seat = Seat::at("starter", 30.0);
        finish(&mut seat, 500);
        seat.wait(1.0);
        typed.chars().for_each(|letter| seat.type_letter(letter));
        (0..erased).for_each(|_| seat.tap(KeyCode::Backspace));
        seat.type_letter('x');
        seat.tap(KeyCode::Enter);
        assert_eq!(list(&seat), [(signed.into(), 500)]);
    }
}

#[test]
fn a_click_on_the_ball_leaves_a_game_ranked_and_so_does_any_press_that_resumes() {
    for (is_paused, seconds) in [(false, 0.3), (true, 2.0)] {
        let mut seat = Seat::at("starter", 30.0);
        if is_paused {
            seat.tap(KeyCode::KeyP);
        }
        seat.press_ball();
        seat.wait(seconds);
        seat.mouse(false);
        seat.wait(1.0);
        finish(&mut seat, 500);
        assert_eq!(list(&seat).len(), 1);
    }
}

#[test]
fn taps_of_the_keys_for_slow_motion_and_single_steps_leave_a_game_ranked() {
    use KeyCode::{F2, F3, KeyP};
    let mut seat = Seat::at("starter", 30.0);
    for key in [F2, F3, F3, KeyP] {
        seat.tap(key);
        seat.wait(1.0);
    }
    finish(&mut seat, 500);
    assert_eq!(list(&seat).len(), 1);
}

#[test]
fn slow_motion_does_not_last_into_the_next_game() {
    let mut seat = Seat::at("starter", 30.0);
    seat.hold(KeyCode::F2);
    seat.tap(KeyCode::KeyN);
    finish(&mut seat, 500);
    assert_eq!(list(&seat).len(), 1);
}

#[test]
fn initials_can_be_entered_with_the_flippers_alone() {
    let mut seat = Seat::at("starter", 30.0);
    finish(&mut seat, 500);
    seat.tap(KeyCode::Slash);
    seat.wait(1.0);
    use KeyCode::{Slash, Space};
    [Slash, Space, Slash, Slash, Space, Space].into_iter().for_each(|key| seat.tap(key));
    assert_eq!(list(&seat), [("BCA".into(), 500)]);
}

#[test]
fn a_game_with_a_drag_slow_motion_single_steps_or_an_edit_does_not_rank() {
    let text = Level::load("starter").unwrap().text().to_owned();
    for help in 0..5 {
        let file = Scratch::named("mine.toml", &text);
        let mut seat = Seat::at(&file.path, 30.0);
        match help {
            0 => seat.grab(),
            1 => [KeyCode::F2; 2].into_iter().for_each(|key| seat.hold(key)),
            2 => {
                [KeyCode::F3, KeyCode::F3, KeyCode::KeyP].into_iter().for_each(|key| seat.hold(key))
            }
            3 => file.save(text.replace("kick = 700", "kick = 701")),
            _ => [KeyCode::F1, KeyCode::KeyP, KeyCode::KeyP]
                .into_iter()
                .for_each(|key| seat.tap(key)),
        }
        seat.mouse(false);
        seat.wait(0.5);
        finish(&mut seat, 500);
        assert_eq!(list(&seat).len(), usize::from(help == 4), "{help}");
    }
}

#[test]
fn games_that_run_at_once_do_not_lose_each_others_scores() {
    let place = Homestead::new();
    let ready = std::sync::Barrier::new(6);
    std::thread::scope(|scope| {
        for score in 1..=6 {
            let (place, ready) = (&place, &ready);
            scope.spawn(move || {
                let mut seat = place.seat("starter");
                ready.wait();
                finish(&mut seat, score);
            });
        }
    });
    assert_eq!(
        Vec::from_iter(list(&place.seat("starter")).iter().map(|entry| entry.1)),
        [6, 5, 4, 3, 2, 1]
    );
}

#[test]
fn a_damaged_file_is_set_aside() {
    let place = Homestead::new();
    for number in 1..=2 {
        fs::write(place.home.scores(), format!("{{ broken {number}")).unwrap();
        let mut seat = place.seat("starter");
        assert!(notice(&seat).contains("set aside"));
        finish(&mut seat, 500);
        let aside = place.home.scores().with_added_extension(format!("damaged-{number}"));
        assert_eq!(fs::read_to_string(aside).unwrap(), format!("{{ broken {number}"));
    }
}

#[test]
fn a_newer_file_is_left_alone() {
    let place = Homestead::new();
    let newer = "{ \"pinball_scores\": 2, \"cups\": [] }";
    fs::write(place.home.scores(), newer).unwrap();
    let mut seat = place.seat("starter");
    finish(&mut seat, 500);
    assert!(notice(&seat).contains("newer version"));
    assert_eq!(fs::read_to_string(place.home.scores()).unwrap(), newer);
}

#[test]
fn a_folder_that_cannot_be_written_gives_a_notice_and_the_game_goes_on() {
    let file = Scratch::named("not-a-folder", "");
    let opening = Opening::Level(default());
    let mut seat = Seat::opening(opening, Some(&Home::at(file.path.join("pinball"))), 30.0);
    seat.tap(KeyCode::KeyZ);
    seat.frame();
    finish(&mut seat, 500);
    for lost in ["scores", "replay"] {
        assert!(notice(&seat).contains(&format!("{lost} cannot be kept")), "{}", notice(&seat));
    }
    assert_eq!(list(&seat).len(), 1);
}

#[test]
fn a_write_that_failed_is_made_once_it_can_be_or_at_the_exit() {
    for is_quit in [false, true] {
        let file = Scratch::named("not-a-folder", "");
        let (home, opening) = (Home::at(file.path.join("pinball")), || Opening::Level(default()));
        let mut seat = Seat::opening(opening(), Some(&home), 30.0);
        seat.tap(KeyCode::KeyZ);
        finish(&mut seat, 500);
        fs::remove_file(&file.path).unwrap();
        if is_quit {
            seat.app.world_mut().write_message(AppExit::Success);
        }
        seat.wait(if is_quit { 0.01 } else { 5.1 });
        assert_eq!(list(&Seat::opening(opening(), Some(&home), 30.0)), [("AAA".into(), 500)]);
        assert_eq!(fs::read_dir(home.replays()).unwrap().count(), 1);
    }
}

#[test]
fn the_samples_of_format_1_open_whole_even_from_another_editor() {
    let place = Homestead::new();
    let scores = include_str!("../formats/scores-1.json").replace('\n', "\r\n");
    fs::write(place.home.scores(), format!("\u{feff}{scores}")).unwrap();
    fs::write(place.home.settings(), include_str!("../formats/settings-1.json")).unwrap();
    let mut seat = place.seat("starter");
    assert_eq!(
        (list(&seat), notice(&seat)),
        (vec![("ZOË".into(), 48_210), ("A B".into(), 900)], String::new())
    );
    let Preferences { volume, full_screen, reduced_flashing, .. } = *seat.get();
    assert_eq!((volume, full_screen, reduced_flashing), (3, true, true));
    seat.key(KeyCode::KeyA, true);
    seat.frame();
    assert!(seat.get::<pinball::physics::Controls>().is_held(pinball::physics::Button::Left));
}

/// Clicks on the saucer, and returns the score.
fn click_saucer(seat: &mut Seat) -> u64 {
    seat.point_at([200.0, 300.0]);
    for down in [true, false] {
        seat.mouse(down);
        seat.wait(0.3);
    }
    seat.get::<Game>().score()
}

const SAUCER: &str = "plunger = [{ at = [100, 900] }]\nsaucer = [{ at = [200, 300], score = 70 }]";

#[test]
fn a_click_hits_a_part_only_while_the_debugger_is_open() {
    let file = Scratch::level(SAUCER);
    let mut seat = Seat::at(&file.path, 30.0);
    assert_eq!(click_saucer(&mut seat), 0);
    seat.tap(KeyCode::F8);
    assert_eq!(click_saucer(&mut seat), 70);
}

#[test]
fn a_game_with_a_hit_from_the_debugger_does_not_rank() {
    let file = Scratch::level(SAUCER);
    let mut seat = Seat::at(&file.path, 30.0);
    seat.tap(KeyCode::F8);
    assert_eq!(click_saucer(&mut seat), 70);
    finish(&mut seat, 500);
    assert_eq!(list(&seat), []);
}
