//! Challenges, and the goals that are remembered.

use std::fs;

use bevy::prelude::*;
use pinball::{
    game::{self, Challenge, Game, Phase, Setup},
    lab::{Machine, Replay},
    level::Level,
    physics::{Button, Position},
    player::{HighScores, Notices},
    table::Table,
};

use crate::{
    rig::{LANES, level_text},
    seat::{Homestead, Scratch, Seat},
};

/// Each plunge crosses one lane and drains.
fn one_lane(more: &str) -> String {
    level_text(&format!("{LANES}\n[[lane]]\nid = 'lane'\npoints = [[10, 400], [45, 400]]\n{more}"))
}

fn played_out(challenge: Challenge, players: u8, more: &str) -> (Game, f64) {
    let level = Level::parse(one_lane(more)).unwrap();
    let mut machine = Machine::new(&level);
    let setup = Setup::default().with_players(players).with_challenge(Some(challenge));
    game::start_with(machine.world_mut(), &level, setup);
    while machine.world().resource::<Game>().phase != Phase::Over {
        assert!(machine.ticks() < 5_000_000);
        machine.hold(Button::Plunger, 1.0);
        machine.run(2.5);
    }
    (machine.world().resource::<Game>().clone(), machine.ticks() as f64 / 1000.0)
}

#[test]
fn one_ball_is_one_ball_whatever_the_rules_give() {
    let (game, _) =
        played_out(Challenge::OneBall, 2, "[[rule]]\nwhen.hit = 'lane'\ndo.extra_ball = true");
    assert_eq!(Vec::from_iter(game.players().iter().map(|player| player.score)), [500, 500]);
}

#[test]
fn each_player_has_three_minutes_of_play_and_as_many_balls_as_fit() {
    // A saucer keeps each ball for 50 s, so the time runs out during the fourth.
    let (game, seconds) = played_out(
        Challenge::ThreeMinutes,
        2,
        "[[saucer]]\nat = [27, 600]\ncatch_speed = 9000\nhold = 50\nscore = 0",
    );
    assert_eq!(Vec::from_iter(game.players().iter().map(|player| player.score)), [2000, 2000]);
    assert!(game.time_left().unwrap() < 1e-6 && seconds > 360.0);
}

fn plunge(seat: &mut Seat) {
    seat.key(KeyCode::Space, true);
    seat.wait(1.1);
    seat.key(KeyCode::Space, false);
    seat.wait(2.0);
}

#[test]
fn a_challenge_has_its_own_high_scores() {
    let (place, file) = (Homestead::new(), Scratch::named("mine.toml", one_lane("")));
    let mut seat = place.seat(&file.path);
    seat.tap(KeyCode::Escape);
    ["New game", "Game mode", "Play"].into_iter().for_each(|label| seat.choose(label));
    plunge(&mut seat);
    assert_eq!(seat.get::<Game>().phase, Phase::Over);

    let seat = place.seat(&file.path);
    let (scores, level) = (seat.get::<HighScores>(), seat.get::<Table>().level());
    let lists = [None, Some(Challenge::OneBall), Some(Challenge::ThreeMinutes)];
    assert_eq!(lists.map(|challenge| scores.of(level, challenge).len()), [0, 1, 0]);
}

#[test]
fn the_replay_of_a_challenge_verifies() {
    let (place, file) = (Homestead::new(), Scratch::named("mine.toml", one_lane("")));
    let mut seat = place.seat(&file.path);
    seat.tap(KeyCode::Escape);
    ["New game", "Game mode", "Play"].into_iter().for_each(|label| seat.choose(label));
    plunge(&mut seat);
    assert_eq!(seat.get::<Game>().phase, Phase::Over);
    let file = fs::read_dir(place.home.replays()).unwrap().next().unwrap().unwrap();
    let replay = Replay::load(file.path()).unwrap();
    assert_eq!((replay.is_finished(), replay.verify()), (true, Ok(())));
}

#[test]
fn a_goal_is_added_to_those_on_file_unless_the_game_does_not_rank() {
    let goal = "[[goal]]\nid = 'crossed'\ntitle = 'Cross the lane'\nwhen.hit = 'lane'";
    let (place, file) = (Homestead::new(), Scratch::named("mine.toml", one_lane(goal)));
    fs::write(place.home.goals(), include_str!("../formats/goals-1.json")).unwrap();
    let kept = || fs::read_to_string(place.home.goals()).unwrap();

    let mut seat = place.seat(&file.path);
    seat.hold(KeyCode::F2);
    seat.tap(KeyCode::F2);
    plunge(&mut seat);
    assert!(seat.get::<Game>().score() > 0 && !kept().contains("crossed"));

    seat.hold(KeyCode::KeyN);
    assert_eq!(seat.all::<Position>().len(), 1);
    plunge(&mut seat);
    assert!(["crossed", "awaken", "first-dive"].iter().all(|id| kept().contains(id)));
    assert!(seat.get::<Notices>().is_empty());
}
