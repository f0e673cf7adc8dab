//! Recorded games.

use std::fs;

use bevy::prelude::*;
use pinball::{
    game::Game,
    lab::{Replay, Simulation},
    level::BuiltIn,
    physics::Position,
    player::{Home, Opening},
};

use crate::seat::{Homestead, Scratch, Seat};

fn saved() -> (Scratch, String) {
    let mut simulation = Simulation::new(1);
    simulation.longest_game = 12.0;
    let file = Scratch::named("game.replay", "");
    simulation.record(&crate::rig::first_edition("abyss"), 1).unwrap().save(&file.path).unwrap();
    let text = fs::read_to_string(&file.path).unwrap();
    (file, text)
}

fn edited(change: impl FnOnce(&mut serde_json::Value)) -> Scratch {
    let (file, text) = saved();
    let mut json = text.parse().unwrap();
    change(&mut json);
    file.save(format!("{json:#}"));
    file
}

fn kept(home: &Home) -> Vec<Replay> {
    let mut paths: Vec<_> =
        fs::read_dir(home.replays()).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.iter().map(|path| Replay::load(path).unwrap()).collect()
}

fn plunge(seat: &mut Seat) {
    seat.key(KeyCode::Space, true);
    seat.wait(0.7);
    seat.key(KeyCode::Space, false);
    seat.wait(1.5);
}

#[test]
fn a_saved_game_plays_out_the_same_however_the_file_was_passed_around() {
    let (file, text) = saved();
    let replay = Replay::load(&file.path).unwrap();
    assert_eq!(replay.verify(), Ok(()));
    assert_eq!([replay.run(f64::MAX).game().unwrap().score()], replay.scores());
    assert!(replay.scores()[0] > 0);

    file.save(format!("\u{feff}{}", text.replace('\n', "\r\n")));
    assert_eq!(Replay::load(&file.path), Ok(replay));
}

#[test]
fn the_samples_of_format_1_open_whole() {
    let new_game = Replay::load("tests/formats/replay-1.replay").unwrap();
    let resumed = Replay::load("tests/formats/replay-1-resumed.replay").unwrap();
    assert_eq!((new_game.level().name(), resumed.level().name()), ("Every key", "Edited"));
    for replay in [new_game, resumed] {
        assert!(replay.scores()[0] > 0 && replay.seconds() > 1.0);
        assert_eq!(replay.verify(), Ok(()));
    }
}

#[test]
fn verifying_names_the_first_moment_that_differs() {
    let file = edited(|json| {
        let level = json["level"].as_str().unwrap().replace("speed = 2600", "speed = 2601");
        json["level"] = level.into();
    });
    let replay = Replay::load(&file.path).unwrap();
    let launch = (0..300)
        .map(|step| f64::from(step) / 100.0)
        .find(|&seconds| replay.run(seconds).ball().unwrap().velocity.y < 0.0);
    assert!((replay.verify().unwrap_err().seconds - launch.unwrap() - 0.045).abs() < 0.056);

    let replay = Replay::load(&edited(|json| json["scores"][0] = 1.into()).path).unwrap();
    assert_eq!(replay.verify().unwrap_err().seconds, replay.seconds());
}

#[test]
fn one_made_under_other_physics_opens_with_its_result_and_says_so() {
    let replay = Replay::load(&edited(|json| json["physics"] = "older".into()).path).unwrap();
    assert!(!replay.has_same_physics() && replay.scores()[0] > 0);
}

#[test]
fn one_from_other_physics_plays_only_up_to_where_it_differs() {
    let file = edited(|json| {
        json["physics"] = "older".into();
        let mut checksums = json["checksums"].as_str().unwrap().to_owned();
        checksums.replace_range(36..40, "0000");
        json["checksums"] = checksums.into();
    });
    let replay = Replay::load(&file.path).unwrap();
    assert_eq!((replay.verify().unwrap_err().tick, replay.run(60.0).ticks()), (1000, 1000));
}

#[test]
fn a_damaged_file_gets_a_clear_error() {
    let (file, text) = saved();
    for (contents, cause) in [
        (text[..text.len() / 2].to_owned(), "cut short"),
        (String::new(), "empty"),
        (BuiltIn::STARTER.text.to_owned(), "not a pinball replay"),
        (text.replace("\"pinball_replay\": 3", "\"pinball_replay\": 4"), "newer"),
        (text.replace("format = 1", "format = 2"), "newer"),
        (text.replace("\"ticks\": ", "\"ticks\": 9999"), "checksums do not match"),
        (text.replace("[[wall]]", "[[wal]]"), "its level has mistakes"),
        (text.replace("\"inputs\": [", "\"inputs\": [[99999999,1],"), "inputs are out of"),
        (text.replace("\"players\":1", "\"players\":0"), "damaged"),
    ] {
        file.save(contents);
        let message = Replay::load(&file.path).unwrap_err().to_string();
        assert!(message.contains(cause) && message.contains("game.replay"), "{message}");
    }
}

#[test]
fn no_change_to_a_recorded_state_panics() {
    let good = fs::read_to_string("tests/formats/replay-1-resumed.replay").unwrap();
    let (file, state) = (
        Scratch::named("it.replay", ""),
        good.find("\"start\"").unwrap()..good.find("\"level\"").unwrap(),
    );
    let numbers: Vec<_> = state
        .filter(|&at| {
            good[at..].starts_with([':', ',', '['])
                && good[at + 1..].starts_with(|letter: char| letter.is_ascii_digit())
        })
        .collect();
    let mut opened = 0;
    for (&at, scrap) in numbers
        .iter()
        .zip(["4294967295", "1e300", "18446744073709551615", "-1", "7"].iter().cycle())
    {
        let end = at + 1 + good[at + 1..].find([',', '}', ']']).unwrap();
        file.save(format!("{}{scrap}{}", &good[..=at], &good[end..]));
        if let Ok(replay) = Replay::load(&file.path) {
            assert!(replay.run(0.3).balls().iter().all(|ball| ball.position.is_finite()));
            opened += 1;
        }
    }
    assert!(opened > 10);
}

#[test]
fn a_persons_game_is_recorded_with_its_drags() {
    let place = Homestead::new();
    let mut seat = place.seat("starter");
    plunge(&mut seat);
    seat.grab();
    for step in 0..10 {
        seat.point_at([240.0, 700.0 - 25.3 * f64::from(step)]);
        seat.frame();
    }
    seat.mouse(false);
    seat.wait(0.3);
    let (ball, _) = seat.ball();
    seat.tap(KeyCode::KeyP);
    seat.hold(KeyCode::KeyN);

    let [replay] = &kept(&place.home)[..] else { panic!() };
    assert_eq!((replay.verify(), replay.run(f64::MAX).ball().unwrap().position), (Ok(()), ball));
}

#[test]
fn a_reload_closes_the_recording_and_starts_another_from_that_state() {
    let (place, text) = (Homestead::new(), include_str!("../levels/every-key.toml"));
    let file = Scratch::named("mine.toml", text);
    let mut seat = place.seat(&file.path);
    plunge(&mut seat);
    seat.key(KeyCode::KeyZ, true);
    file.save(text.replace("Every key", "Edited").replace("kick = 650", "kick = 500"));
    assert!(seat.within(0.5, |seat| seat.level_name() == "Edited"));
    seat.wait(3.0);
    seat.app.world_mut().write_message(AppExit::Success);
    seat.frame();

    let [before, after] = &kept(&place.home)[..] else { panic!() };
    assert_eq!((before.verify(), after.verify()), (Ok(()), Ok(())));
    let places = |replay: &Replay, seconds| {
        Vec::from_iter(replay.run(seconds).balls().iter().map(|ball| ball.position))
    };
    assert_eq!(places(before, f64::MAX), places(after, 0.0));
    assert_eq!(after.scores(), [seat.get::<Game>().score()]);
    if let Some(folder) = std::env::var_os("PINBALL_SAMPLES").map(std::path::PathBuf::from) {
        before.save(folder.join("replay-1.replay")).unwrap();
        after.save(folder.join("replay-1-resumed.replay")).unwrap();
    }
}

#[test]
fn the_last_twenty_are_kept_and_a_renamed_one_is_left_alone() {
    let place = Homestead::new();
    let mut seat = place.seat("starter");
    for game in 0..23 {
        seat.tap(KeyCode::KeyZ);
        seat.tap(KeyCode::KeyN);
        if game == 0 {
            let first = fs::read_dir(place.home.replays()).unwrap().next().unwrap().unwrap().path();
            let name = first.file_stem().unwrap().display();
            for new in ["0-my-best".into(), format!("{name} best"), format!("{name}Best")] {
                fs::copy(&first, place.home.replays().join(new + ".replay")).unwrap();
            }
        }
    }
    assert_eq!(kept(&place.home).len(), 23);
}

#[test]
fn a_replay_is_paused_to_be_stepped_through() {
    let replay = Replay::load(&saved().0.path).unwrap();
    let mut seat =
        Seat::opening(Opening::Replay { replay: Box::new(replay.clone()), from: 2.0 }, None, 50.0);
    let start = seat.ticks();
    seat.wait(0.2);
    seat.tap(KeyCode::KeyP);
    seat.wait(0.2);
    (0..3).for_each(|_| seat.tap(KeyCode::F3));
    assert_eq!(seat.ticks() - start, 203);
    assert_eq!(seat.all::<Position>()[0].0, replay.run(2.203).ball().unwrap().position);
}

#[test]
fn a_flipper_key_jumps_in_a_replay() {
    let replay = Replay::load(&saved().0.path).unwrap();
    let mut seat =
        Seat::opening(Opening::Replay { replay: Box::new(replay.clone()), from: 2.0 }, None, 50.0);
    seat.wait(0.2);
    seat.tap(KeyCode::KeyP);
    seat.tap(KeyCode::Slash);
    assert_eq!(seat.all::<Position>()[0].0, replay.run(7.2).ball().unwrap().position);
}

#[test]
fn a_replay_is_watched_in_slow_motion() {
    let replay = Replay::load(&saved().0.path).unwrap();
    let mut seat =
        Seat::opening(Opening::Replay { replay: Box::new(replay.clone()), from: 2.0 }, None, 50.0);
    seat.tap(KeyCode::KeyP);
    seat.tap(KeyCode::F2);
    let start = seat.ticks();
    seat.tap(KeyCode::KeyP);
    seat.wait(0.98);
    assert!((seat.ticks() - start).abs_diff(150) <= 1);
}

#[test]
fn slow_motion_ends_with_its_replay() {
    let replay = Box::new(Replay::load(&saved().0.path).unwrap());
    let mut seat = Seat::opening(Opening::Replay { replay, from: 0.0 }, None, 50.0);
    seat.tap(KeyCode::F2);
    let old = seat.level_name().to_owned();
    seat.tap(KeyCode::KeyL);
    assert!(seat.within(5.0, |seat| seat.level_name() != old));
    seat.wait(0.1);
    assert_eq!(seat.get::<Time<Virtual>>().relative_speed(), 1.0);
}

/// Plays a whole game that has this score.
fn finish_game(seat: &mut Seat, score: u64) {
    seat.tap(KeyCode::KeyZ);
    crate::keeping::finish(seat, score);
    seat.wait(1.0);
    while seat.page().is_some() {
        seat.tap(KeyCode::Enter);
    }
    seat.wait(0.1);
}

#[test]
fn pruning_spares_whole_games_high_scores_and_files_that_it_cannot_read() {
    let (place, file) = (Homestead::new(), Scratch::level("plunger = [{ at = [480, 900] }]"));
    fs::create_dir_all(place.home.replays()).unwrap();
    let newer = place.home.replays().join("2001-01-01T00-00-00.000000Z-Test.replay");
    fs::write(&newer, "{ \"pinball_replay\": 99 }").unwrap();
    let mut seat = place.seat(&file.path);
    (0..24).for_each(|game| finish_game(&mut seat, if game == 1 { 500 } else { 0 }));
    for _ in 0..24 {
        seat.tap(KeyCode::KeyZ);
        seat.tap(KeyCode::KeyN);
    }
    fs::remove_file(newer).unwrap();
    let (whole, fragments): (Vec<_>, Vec<_>) =
        kept(&place.home).into_iter().partition(Replay::is_finished);
    assert_eq!((whole.len(), whole[0].scores(), fragments.len()), (21, &[500][..], 20));
}
