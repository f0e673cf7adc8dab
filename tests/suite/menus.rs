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

fn page(seat: &Seat) -> Option<Page> {
    seat.app.world().get_resource::<Menu>().map(Menu::page)
}

fn click(seat: &mut Seat, label: &str) {
    let position = seat.get::<Menu>().area_of(label).unwrap().center() + Vec2::X;
    seat.send(CursorMoved { window: seat.window, position, delta: None });
    seat.mouse(true);
    seat.mouse(false);
    seat.frame();
}

fn move_cursor_to(seat: &mut Seat, label: &str) {
    while seat.get::<Menu>().selected() != Some(label) {
        seat.tap(KeyCode::ArrowDown);
    }
}

/// Confirms a row with the keys, from wherever the cursor is.
pub fn choose(seat: &mut Seat, label: &str) {
    move_cursor_to(seat, label);
    seat.tap(KeyCode::Enter);
}

#[test]
fn the_autoplayer_plays_behind_the_chooser() {
    let place = Homestead::new();
    let mut seat = Seat::opening(Opening::Chooser, Some(&place.home), 30.0);
    seat.tap(KeyCode::ArrowDown);
    assert!(
        seat.within(8.0, |seat| seat.level_name() == "Abyss" && seat.get::<Game>().score() > 0)
    );
}

#[test]
fn nothing_is_kept_of_the_game_behind_the_chooser() {
    let place = Homestead::new();
    let mut seat = Seat::opening(Opening::Chooser, Some(&place.home), 30.0);
    seat.tap(KeyCode::ArrowDown);
    assert!(
        seat.within(8.0, |seat| seat.level_name() == "Abyss" && seat.get::<Game>().score() > 0)
    );
    seat.tap(KeyCode::Space);
    seat.wait(3.0);
    assert_eq!((page(&seat), seat.level_name(), seat.get::<Game>().score()), (None, "Abyss", 0));
    assert!(!place.home.replays().exists());
}

#[test]
fn the_chooser_stays_in_its_place_beside_tables_of_any_shape() {
    let mut seat = Seat::opening(Opening::Chooser, None, 30.0);
    assert!(seat.within(2.0, |seat| seat.level_name() == "Sunny Pier"));
    seat.frame();
    let row = seat.get::<Menu>().area_of("spire").unwrap();
    for name in ["Spire", "Classic"] {
        move_cursor_to(&mut seat, &name.to_lowercase());
        assert!(seat.within(2.0, |seat| seat.level_name() == name));
        seat.frame();
        assert_eq!(seat.get::<Menu>().area_of("spire"), Some(row), "{name}");
    }
}

#[test]
fn the_chooser_lists_the_users_own_levels() {
    let place = Homestead::new();
    fs::create_dir_all(place.home.levels()).unwrap();
    fs::write(place.home.levels().join("Mine.TOML"), level_text("[[plunger]]\nat = [480, 900]"))
        .unwrap();
    fs::write(place.home.levels().join("notes.txt"), "").unwrap();
    let seat = Seat::opening(Opening::Chooser, Some(&place.home), 30.0);
    let labels = Vec::from_iter(seat.get::<Menu>().labels().take(10));
    assert_eq!(
        (labels[0], &labels[6..]),
        ("sunny-pier", &["Mine.TOML", "starter", "pachinko", "classic"][..])
    );
}

#[test]
fn the_chooser_starts_a_game_for_four() {
    let place = Homestead::new();
    fs::create_dir_all(place.home.levels()).unwrap();
    fs::write(place.home.levels().join("Mine.TOML"), level_text("[[plunger]]\nat = [480, 900]"))
        .unwrap();
    let mut seat = Seat::opening(Opening::Chooser, Some(&place.home), 30.0);
    (0..3).for_each(|_| choose(&mut seat, "Players"));
    choose(&mut seat, "Mine.TOML");
    assert!(seat.within(1.0, |seat| seat.level_name() == "Test"));
    assert_eq!((page(&seat), seat.get::<Game>().players().len()), (None, 4));
}

#[test]
fn the_menu_pauses_and_escape_goes_back_a_page_at_a_time() {
    let mut seat = Seat::at("starter", 30.0);
    seat.tap(KeyCode::Escape);
    let ticks = seat.ticks();
    click(&mut seat, "Settings");
    assert_eq!(page(&seat), Some(Page::Settings));
    seat.tap(KeyCode::Escape);
    assert_eq!((page(&seat), seat.ticks()), (Some(Page::Paused), ticks));
    seat.tap(KeyCode::Escape);
    assert!(page(&seat).is_none() && seat.ticks() > ticks);
}

/// The folders of a user who has changed three settings, and bound the left flipper to Up.
fn with_changed_settings() -> Homestead {
    let place = Homestead::new();
    let mut seat = place.seat("starter");
    seat.tap(KeyCode::Escape);
    for label in
        ["Settings", "Effects volume", "Reduced flashing", "Full screen", "Keys", "Left flipper"]
    {
        click(&mut seat, label);
    }
    // The key of the upward nudge, which gets Z in return.
    seat.tap(KeyCode::ArrowUp);
    place
}

#[test]
fn settings_are_there_next_time() {
    let place = with_changed_settings();

    let seat = place.seat("starter");
    let Preferences { volume, full_screen, reduced_flashing, .. } = *seat.get();
    assert_eq!((volume, full_screen, reduced_flashing), (8, true, true));
}

#[test]
fn rebound_keys_are_there_next_time() {
    let place = with_changed_settings();

    let mut seat = place.seat("starter");
    for (key, button) in [(KeyCode::ArrowUp, Button::Left), (KeyCode::KeyZ, Button::NudgeUp)] {
        assert!(!seat.get::<Controls>().is_held(button));
        seat.key(key, true);
        seat.frame();
        assert!(seat.get::<Controls>().is_held(button));
    }
}

#[test]
fn a_gamepad_works_the_menu() {
    use bevy::input::{ButtonState, gamepad::GamepadButtonStateChangedEvent};

    let mut seat = Seat::at("starter", 30.0);
    for button in
        [GamepadButton::Start, GamepadButton::DPadUp, GamepadButton::DPadUp, GamepadButton::South]
    {
        let press = GamepadButtonStateChangedEvent::new(seat.window, button, ButtonState::Pressed);
        seat.app.world_mut().write_message(press);
        seat.frame();
    }
    assert_eq!(page(&seat), Some(Page::Settings));
}
