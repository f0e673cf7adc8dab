//! Scores and goals belong to how a table plays, and not to its text.

use std::fs;

use bevy::prelude::*;
use pinball::{player::Menu, table::Table};
use serde_json::Value;

use crate::{
    keeping::{finish, list},
    seat::{Homestead, Scratch},
};

/// Its goal is met by the first flip.
const TABLE: &str = "format = 1
name = 'Mine'
size = [500, 1000]
plunger = [{ at = [480, 900] }]
bumper = [{ at = [200, 300], kick = 650 }]
wall = [{ path = 'M 0 0 H 100' }]
goal = [{ id = 'flip', title = 'Flip', when.button = 'left' }]
";

fn play(place: &Homestead, text: &str, score: u64) {
    let file = Scratch::named("mine.toml", text);
    let mut seat = place.seat(&file.path);
    seat.tap(KeyCode::KeyZ);
    seat.wait(0.2);
    finish(&mut seat, score);
}

/// The high scores of a table, and whether its goal is filed with them.
fn standing(place: &Homestead, text: &str) -> (Vec<u64>, bool) {
    let file = Scratch::named("other name.toml", text);
    let mut seat = place.seat(&file.path);
    seat.frame();
    let scores = Vec::from_iter(list(&seat).iter().map(|entry| entry.1));
    let [lists, goals] = [place.home.scores(), place.home.goals()]
        .map(|path| fs::read_to_string(path).unwrap().parse::<Value>().unwrap()["tables"].take());
    let mut lists = lists.as_object().unwrap().iter();
    let own = lists.find(|(_, list)| list[0]["score"].as_u64() == scores.first().copied());
    let is_met =
        own.is_some_and(|(key, _)| goals[key].as_array().unwrap().contains(&"flip".into()));
    (scores, is_met)
}

#[test]
fn comments_spacing_art_and_music_do_not_touch_them() {
    let place = Homestead::new();
    play(&place, TABLE, 500);
    for text in [
        format!("# A comment\n{TABLE}"),
        TABLE.replace(" = ", "=").replace('\n', "\r\n\r\n").replace('\'', "\""),
        TABLE.replace("at = [200, 300], kick = 650", "kick = 6.5e2, at = [200.0, 300]"),
        TABLE.replace("M 0 0 H 100", "M0,0 h100"),
        TABLE.replace("kick = 650", "kick = 650, color = '#ff0000', on = true"),
        TABLE.replace("'Mine'", "'Renamed'"),
        format!("{TABLE}look.accent = '#00ff00'\nlamp = [{{ at = [9, 9] }}]"),
        format!(
            "{TABLE}music = [{{ id = 'a', tracks = [{{ instrument = 'kick', notes = 'x' }}] }}]"
        ),
    ] {
        assert_eq!(standing(&place, &text), (vec![500], true), "{text}");
    }
}

#[test]
fn a_change_to_play_starts_a_new_list() {
    let place = Homestead::new();
    play(&place, TABLE, 500);
    let edited = TABLE.replace("650", "651");
    for text in [
        &edited,
        &TABLE.replace("H 100", "H 101"),
        &format!("{TABLE}game.balls = 5"),
        &format!("{TABLE}rule = [{{ when.button = 'left', do.score = 1 }}]"),
    ] {
        assert_eq!(standing(&place, text), (vec![], false), "{text}");
    }
}

#[test]
fn the_list_of_an_earlier_edition_is_kept() {
    let place = Homestead::new();
    play(&place, TABLE, 500);
    let edited = TABLE.replace("650", "651");
    play(&place, &edited, 70);
    assert_eq!([TABLE, &edited].map(|text| standing(&place, text).0), [[500], [70]]);
}

#[test]
fn the_menu_shows_the_list_of_an_earlier_edition() {
    let place = Homestead::new();
    play(&place, TABLE, 500);
    let edited = TABLE.replace("650", "651");
    let file = Scratch::named("mine.toml", edited);
    let mut seat = place.seat(&file.path);
    seat.tap(KeyCode::Escape);
    ["High scores", "Edition"].into_iter().for_each(|label| seat.choose(label));
    seat.move_to("1. AAA");
    assert!(seat.get::<Menu>().selected_value().unwrap().starts_with("500, "));
}

#[test]
fn a_game_ranks_though_a_comment_is_saved_while_it_runs() {
    let (place, file) = (Homestead::new(), Scratch::named("mine.toml", TABLE));
    let mut seat = place.seat(&file.path);
    seat.tap(KeyCode::KeyZ);
    let commented = format!("{TABLE}# A comment");
    file.save(&commented);
    assert!(seat.within(1.0, |seat| seat.get::<Table>().level().text() == commented));
    finish(&mut seat, 500);
    assert_eq!(standing(&place, &commented), (vec![500], true));
}

#[test]
fn what_was_filed_under_an_exact_text_moves_to_its_edition() {
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    let key = format!("\"Mine {:016x}\"", TABLE.bytes().fold(0xcbf2_9ce4_8422_2325, mix));
    let place = Homestead::new();
    let scores = include_str!("../formats/scores-1.json").replace("\"starter\"", &key);
    let goals = include_str!("../formats/goals-1.json").replace("\"abyss\"", &key);
    fs::write(place.home.scores(), scores).unwrap();
    fs::write(place.home.goals(), goals.replace("awaken", "flip")).unwrap();
    for text in [TABLE, &format!("{TABLE}# A comment")] {
        assert_eq!(standing(&place, text), (vec![48_210, 900], true));
    }
}

/// The sample's level has every key, so this fails if any existing level's edition has changed.
#[test]
fn the_sample_of_an_edition_still_finds_its_level() {
    let (place, level) = (Homestead::new(), "tests/formats/level-1.toml");
    fs::copy("tests/formats/scores-1-edition.json", place.home.scores()).unwrap();
    assert_eq!(list(&place.seat(level)), [("ZOË".into(), 48_210)]);
}
