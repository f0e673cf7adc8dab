//! The chooser, the pause menu and the settings.

use std::fs;

use bevy::prelude::*;
use pinball::{
    game::Game,
    physics::{Button, Controls},
    player::{Menu, Opening, Page, Preferences},
};

use crate::{
    rig::level_text,
    seat::{Homestead, Seat},
};

fn chooser(place: &Homestead) -> Seat {
    Seat::opening(Opening::Chooser, Some(&place.home), 30.0)
}

/// The folders of a user who has tables in files of these names. Each table is called "Test".
fn with_tables(names: &[&str]) -> Homestead {
    let place = Homestead::new();
    fs::create_dir_all(place.home.levels()).unwrap();
    for name in names {
        fs::write(place.home.levels().join(name), level_text("[[plunger]]\nat = [480, 900]"))
            .unwrap();
    }
    place
}

#[test]
fn the_autoplayer_plays_behind_the_chooser() {
    let mut seat = chooser(&Homestead::new());
    seat.tap(KeyCode::ArrowDown);
    assert!(
        seat.within(8.0, |seat| seat.level_name() == "Minotaur" && seat.get::<Game>().score() > 0)
    );
}

#[test]
fn nothing_is_kept_of_the_game_behind_the_chooser() {
    let place = Homestead::new();
    let mut seat = chooser(&place);
    seat.tap(KeyCode::ArrowDown);
    assert!(
        seat.within(8.0, |seat| seat.level_name() == "Minotaur" && seat.get::<Game>().score() > 0)
    );
    (0..2).for_each(|_| seat.tap(KeyCode::Space));
    seat.wait(3.0);
    assert_eq!((seat.page(), seat.level_name(), seat.get::<Game>().score()), (None, "Minotaur", 0));
    assert!(!place.home.replays().exists() && !place.home.games().exists());
}

#[test]
fn a_click_selects_a_table_however_often_it_is_made_and_only_play_starts_it() {
    let mut seat = chooser(&Homestead::new());
    (0..3).for_each(|_| seat.click("Caldera"));
    assert!(seat.within(1.0, |seat| seat.level_name() == "Caldera"));
    assert_eq!(seat.page(), Some(Page::Table));
    seat.click("Play");
    assert_eq!((seat.page(), seat.level_name()), (None, "Caldera"));
}

#[test]
fn the_way_to_a_tables_rules_selects_no_other_table() {
    let mut seat = chooser(&Homestead::new());
    for key in [KeyCode::ArrowDown, KeyCode::ArrowRight, KeyCode::ArrowUp, KeyCode::ArrowLeft] {
        seat.tap(key);
        seat.wait(0.2);
    }
    seat.tap(KeyCode::Enter);
    assert_eq!((seat.page(), seat.level_name()), (Some(Page::Rules), "Minotaur"));
}

#[test]
fn the_chooser_stays_in_its_place_beside_tables_of_any_shape() {
    let mut seat = Seat::opening(Opening::Chooser, None, 30.0);
    assert!(seat.within(2.0, |seat| seat.level_name() == "Sunny Pier"));
    seat.frame();
    let row = seat.get::<Menu>().area_of("Spire").unwrap();
    for name in ["Spire", "Classic"] {
        seat.move_to(name);
        assert!(seat.within(2.0, |seat| seat.level_name() == name));
        seat.frame();
        assert_eq!(seat.get::<Menu>().area_of("Spire"), Some(row), "{name}");
    }
}

#[test]
fn the_chooser_lists_the_users_own_levels() {
    let seat = chooser(&with_tables(&["Mine.TOML", "notes.txt"]));
    let labels = Vec::from_iter(seat.get::<Menu>().labels().take(11));
    assert_eq!(
        (labels[0], &labels[7..]),
        ("Sunny Pier", &["Test", "Starter", "Pachinko", "Classic"][..])
    );
}

#[test]
fn tables_of_one_name_are_told_apart_by_the_ends_of_their_files_names() {
    let names = [1, 2].map(|copy| format!("{} {copy}.toml", "my very best table ".repeat(4)));
    let mut seat = chooser(&with_tables(&[&names[0], &names[1]]));
    seat.move_to("Test");
    for copy in ["1.toml", "2.toml"] {
        assert!(seat.get::<Menu>().selected_value().unwrap().ends_with(copy));
        seat.tap(KeyCode::ArrowDown);
    }
}

#[test]
fn the_chooser_starts_a_game_for_four() {
    let place = with_tables(&["Mine.TOML"]);
    let mut seat = chooser(&place);
    ["Test", "Players", "Players", "Players", "Play"]
        .into_iter()
        .for_each(|label| seat.choose(label));
    assert!(seat.within(1.0, |seat| seat.level_name() == "Test"));
    assert_eq!((seat.page(), seat.get::<Game>().players().len()), (None, 4));
}

#[test]
fn a_table_with_mistakes_has_no_play_button() {
    let place = with_tables(&[]);
    fs::write(place.home.levels().join("broken.toml"), "format = ").unwrap();
    let mut seat = chooser(&place);
    seat.choose("broken");
    assert!(seat.within(1.0, |seat| seat.error().is_some()));
    seat.tap(KeyCode::KeyN);
    assert!(seat.get::<Menu>().labels().all(|label| label != "Play"));
}

#[test]
fn the_menu_pauses_and_escape_goes_back_a_page_at_a_time() {
    let mut seat = Seat::at("starter", 30.0);
    seat.tap(KeyCode::Escape);
    let ticks = seat.ticks();
    seat.click("Settings");
    assert_eq!(seat.page(), Some(Page::Settings));
    seat.tap(KeyCode::Escape);
    assert_eq!((seat.page(), seat.ticks()), (Some(Page::Paused), ticks));
    seat.tap(KeyCode::Escape);
    assert!(seat.page().is_none() && seat.ticks() > ticks);
}

#[test]
fn a_double_click_opens_a_page_and_chooses_nothing_on_it() {
    let mut seat = Seat::at("starter", 30.0);
    seat.tap(KeyCode::Escape);
    let before = seat.get::<Preferences>().clone();
    seat.click("Settings");
    seat.mouse(true);
    seat.frame();
    assert_eq!((seat.page(), seat.get::<Preferences>()), (Some(Page::Settings), &before));
}

/// A seat whose menu waits for the left flipper's new key, after three settings have been changed.
fn binding(place: &Homestead) -> Seat {
    let mut seat = place.seat("starter");
    seat.tap(KeyCode::Escape);
    for label in
        ["Settings", "Effects volume", "Reduced flashing", "Full screen", "Keys", "Left flipper"]
    {
        seat.click(label);
        seat.wait(0.5);
    }
    seat
}

#[test]
fn settings_are_there_next_time() {
    let place = Homestead::new();
    binding(&place);

    let seat = place.seat("starter");
    let Preferences { volume, full_screen, reduced_flashing, .. } = *seat.get();
    assert_eq!((volume, full_screen, reduced_flashing), (8, true, true));
}

#[test]
fn rebound_keys_are_there_next_time() {
    let place = Homestead::new();
    // The key of the upward nudge, which gets Z in return.
    binding(&place).tap(KeyCode::ArrowUp);

    let mut seat = place.seat("starter");
    for (key, button) in [(KeyCode::ArrowUp, Button::Left), (KeyCode::KeyZ, Button::NudgeUp)] {
        assert!(!seat.get::<Controls>().is_held(button));
        seat.key(key, true);
        seat.frame();
        assert!(seat.get::<Controls>().is_held(button));
    }
}

#[test]
fn a_flippers_old_key_never_goes_to_the_next_table() {
    let place = Homestead::new();
    let mut seat = binding(&place);
    seat.tap(KeyCode::KeyL);
    assert!(seat.get::<Menu>().summary().contains("“Next table”, which now has none"));
    (0..3).for_each(|_| seat.tap(KeyCode::Escape));
    seat.tap(KeyCode::KeyZ);
    seat.wait(0.5);
    assert_eq!((seat.page(), seat.level_name()), (None, "Starter"));
}

#[test]
fn a_click_takes_back_the_question_for_a_key() {
    let place = Homestead::new();
    let mut seat = binding(&place);
    seat.click("Right flipper");
    assert_eq!(seat.get::<Menu>().selected_value(), Some("Z, Left, Shift"));
}

#[test]
fn a_key_is_shown_as_the_players_keyboard_labels_it_from_then_on() {
    let place = Homestead::new();
    // A French keyboard has W where a US one has Z.
    let mut seat = place.seat("starter");
    seat.type_letter('w');
    seat.frame();
    let mut seat = place.seat("starter");
    seat.tap(KeyCode::Escape);
    ["Settings", "Keys"].into_iter().for_each(|label| seat.choose(label));
    assert_eq!(seat.get::<Menu>().selected_value(), Some("W, Left, Shift"));
}

#[test]
fn what_a_key_types_with_shift_is_not_its_label() {
    let mut seat = Seat::at("starter", 30.0);
    seat.key(KeyCode::ShiftLeft, true);
    seat.type_letter('?');
    seat.tap(KeyCode::Escape);
    ["Settings", "Keys"].into_iter().for_each(|label| seat.choose(label));
    assert_eq!(seat.get::<Menu>().selected_value(), Some("Z, Left, Shift"));
}

#[test]
fn a_gamepad_works_the_menu() {
    use GamepadButton::{DPadUp, South, Start};
    let mut seat = Seat::at("starter", 30.0);
    [Start, DPadUp, DPadUp, South].into_iter().for_each(|button| seat.press(button));
    assert_eq!(seat.page(), Some(Page::Settings));
}
