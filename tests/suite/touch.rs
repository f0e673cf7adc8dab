//! Playing with fingers, on a phone's screen.

use std::fs;

use bevy::{input::touch::TouchPhase, prelude::*, window::WindowOccluded};
use pinball::{
    game::{Game, Phase},
    lab::Replay,
    physics::{Button, Controls, Dragging},
    player::{HighScores, Menu, Pace, Page, Preferences},
    table::{Plunger, Table},
    view::TableView,
};

use crate::{
    rig::LANES,
    seat::{Homestead, Scratch, Seat},
};

const LEFT: Vec2 = Vec2::new(80.0, 500.0);
const RIGHT: Vec2 = Vec2::new(300.0, 500.0);
const MENU_BUTTON: Vec2 = Vec2::new(370.0, 20.0);

struct Phone(Seat);

impl Phone {
    fn of(seat: Seat) -> Self {
        let mut phone = Self(seat);
        phone.resize(390.0, 844.0);
        phone.tap(LEFT);
        phone.0.wait(0.5);
        phone
    }

    fn at(level: impl AsRef<std::path::Path>) -> Self {
        Self::of(Seat::at(level, 60.0))
    }

    fn resize(&mut self, width: f32, height: f32) {
        let mut window = self.0.app.world_mut().get_mut::<Window>(self.0.window).unwrap();
        window.resolution.set(width, height);
        self.0.frame();
    }

    fn finger(&mut self, id: u64, phase: TouchPhase, position: Vec2) {
        self.0.send(TouchInput { phase, position, window: self.0.window, force: None, id });
        self.0.frame();
    }

    fn tap(&mut self, at: Vec2) {
        self.finger(0, TouchPhase::Started, at);
        self.finger(0, TouchPhase::Ended, at);
    }

    /// Puts a finger down and moves it, in so many frames.
    fn slide(&mut self, from: Vec2, by: Vec2, frames: u8) {
        self.finger(0, TouchPhase::Started, from);
        for frame in 1..=frames {
            self.finger(0, TouchPhase::Moved, from + by * f32::from(frame) / f32::from(frames));
        }
    }

    fn pull(&mut self, pixels: f32) {
        self.slide(RIGHT, Vec2::Y * pixels, 2);
        self.finger(0, TouchPhase::Ended, RIGHT + Vec2::Y * pixels);
    }

    fn tap_row(&mut self, label: &str, from_right: f32) {
        let place = self.0.get::<Menu>().area_of(label).unwrap();
        self.tap(Vec2::new(place.max.x - from_right, place.center().y));
    }

    fn plunger(&mut self) -> f64 {
        let world = self.0.app.world_mut();
        world.query::<&Plunger>().single(world).unwrap().pull()
    }

    fn flippers(&self) -> [bool; 2] {
        [Button::Left, Button::Right].map(|button| self.0.get::<Controls>().is_held(button))
    }

    fn tap_on(&mut self, label: &str) {
        self.tap(self.0.get::<Menu>().area_of(label).expect(label).center());
    }
}

#[test]
fn the_halves_are_the_flippers_together_or_apart_until_their_last_finger_lifts() {
    let mut phone = Phone::at("starter");
    let steps = [
        (1, TouchPhase::Started, LEFT, [true, false]),
        (2, TouchPhase::Started, RIGHT, [true, true]),
        (3, TouchPhase::Started, LEFT, [true, true]),
        (1, TouchPhase::Ended, LEFT, [true, true]),
        (3, TouchPhase::Canceled, LEFT, [false, true]),
        (2, TouchPhase::Ended, LEFT, [false, false]),
    ];
    for (id, phase, at, expected) in steps {
        phone.finger(id, phase, at);
        assert_eq!(phone.flippers(), expected, "{id} {phase:?}");
    }
}

#[test]
fn the_plunger_follows_the_finger_however_long_it_is_held() {
    let mut phone = Phone::at("starter");
    // The first 24 pixels are slack, and 140 more are a full pull.
    phone.slide(RIGHT, Vec2::Y * (24.0 + 105.0), 3);
    phone.0.wait(2.0);
    assert_eq!((phone.plunger(), phone.flippers()), (0.75, [false; 2]));
    phone.finger(0, TouchPhase::Moved, RIGHT + Vec2::Y * (24.0 + 35.0));
    assert_eq!(phone.plunger(), 0.25);
}

#[test]
fn a_quick_pull_shoots_as_hard_as_it_is_long() {
    let level = Scratch::level("[[plunger]]\nat = [250, 950]\nspeed = 3000");
    for (pixels, speed) in [(94.0, 1500.0), (300.0, 3000.0)] {
        let mut phone = Phone::at(&level.path);
        phone.pull(pixels);
        // Gravity has had at most one frame.
        assert!((speed + phone.0.ball().1.y).abs() < 1110.0 / 50.0, "{:?}", phone.0.ball());
    }
}

#[test]
fn a_cancelled_pull_does_not_shoot() {
    let level = Scratch::level("[[plunger]]\nat = [250, 950]\nspeed = 3000");
    let mut phone = Phone::at(&level.path);
    phone.slide(RIGHT, Vec2::Y * 200.0, 2);
    phone.finger(0, TouchPhase::Canceled, RIGHT);
    phone.0.wait(0.1);
    assert_eq!(phone.0.ball().1.y, 0.0);
}

#[test]
fn the_drawn_plunger_pulled_to_the_edge_of_the_screen_gives_its_full_power() {
    for (width, height) in [(360.0, 548.0), (390.0, 844.0), (844.0, 390.0)] {
        let mut phone = Phone::of(Seat::at("sunny-pier", 60.0).with_default_settings());
        phone.resize(width, height);
        phone.0.wait(2.0);
        let ball = phone.0.ball().0;
        let ball = phone.0.get::<TableView>().to_window(ball);
        for knob in [ball, ball.with_y(ball.y.midpoint(height)), ball.with_y(height - 12.0)] {
            phone.slide(knob, Vec2::Y * (height - 1.0 - knob.y), 4);
            assert_eq!(phone.plunger(), 1.0, "{knob} in {width} x {height}");
            phone.finger(0, TouchPhase::Canceled, knob);
        }
    }
}

/// A table whose plunger shoots the ball up through `catcher`. The flippers count their presses, and the
/// plunger's button scores once the ball has got there.
fn choosing(catcher: &str) -> (Phone, Scratch) {
    let level = Scratch::level(&format!(
        "plunger = [{{ at = [250, 950], speed = 1400 }}]\n{catcher}\ncounter = [{{ id = 'flips' }}]\n\
         mode = [{{ id = 'picking' }}]\nrule = [{{ when.hit = 'catch', do.start = 'picking' }},\n\
         {{ when.button = 'right', if.during = 'picking', do.add.flips = 1 }},\n\
         {{ when.button = 'plunger', if.during = 'picking', do.score = 7 }}]"
    ));
    let mut phone = Phone::at(&level.path);
    phone.pull(300.0);
    assert!(phone.0.within(2.0, |seat| seat.get::<Game>().player().is_running("picking")));
    (phone, level)
}

fn score_and_flips(phone: &mut Phone) -> (u64, u64) {
    phone.0.wait(0.05);
    let game = phone.0.get::<Game>();
    (game.score(), game.player().counter("flips"))
}

#[test]
fn while_a_rule_waits_with_the_ball_held_a_tap_is_a_flipper_and_a_pull_is_only_the_plunger() {
    let (mut phone, _level) = choosing(
        "saucer = [{ id = 'catch', at = [250, 500], catch_speed = 9000, hold = 20, score = 0 }]",
    );
    phone.tap(RIGHT);
    assert_eq!(score_and_flips(&mut phone), (0, 1));
    phone.pull(60.0);
    assert_eq!(score_and_flips(&mut phone), (7, 1));
}

#[test]
fn with_the_ball_in_play_a_quick_pull_answers_a_rule_and_keeps_the_flipper_up() {
    let (mut phone, _level) =
        choosing("lane = [{ id = 'catch', points = [[200, 700], [300, 700]], score = 0 }]");
    phone.slide(RIGHT, Vec2::Y * 60.0, 3);
    assert_eq!((score_and_flips(&mut phone), phone.flippers()), ((7, 1), [false, true]));
}

#[test]
fn the_guide_does_not_come_back_after_the_first_plunge() {
    let place = Homestead::new();
    Phone::of(place.seat("starter")).pull(150.0);
    assert!(fs::read_to_string(place.home.settings()).unwrap().contains("\"touch_guide\": false"));
}

#[derive(Resource, Default)]
struct Nudges(Vec<Button>);

/// The nudges of a finger that slides `by` so many pixels in so many frames.
fn nudges(by: Vec2, frames: u8) -> Vec<Button> {
    let mut phone = Phone::at("starter");
    let seen = |mut seen: ResMut<Nudges>, controls: Res<Controls>, mut was: Local<bool>| {
        let all = [Button::NudgeLeft, Button::NudgeRight, Button::NudgeUp];
        let held = all.into_iter().find(|&button| controls.is_held(button));
        seen.0.extend(held.filter(|_| !*was));
        *was = held.is_some();
    };
    let seen = seen.in_set(pinball::physics::Stage::Rules);
    phone.0.app.init_resource::<Nudges>().add_systems(pinball::physics::Tick, seen);
    phone.slide(Vec2::new(190.0, 500.0), by, frames);
    phone.0.get::<Nudges>().0.clone()
}

#[test]
fn a_swipe_nudges_once() {
    assert_eq!(nudges(Vec2::NEG_X * 180.0, 12), [Button::NudgeLeft]);
    assert_eq!(nudges(Vec2::X * 180.0, 12), [Button::NudgeRight]);
    assert_eq!(nudges(Vec2::NEG_Y * 400.0, 20), [Button::NudgeUp]);
}

#[test]
fn a_drifting_thumb_never_nudges() {
    assert_eq!(nudges(Vec2::NEG_Y * 150.0, 120), []);
}

#[test]
fn a_finger_never_takes_a_ball_in_a_game() {
    let mut phone = Phone::at("starter");
    let ball = phone.0.ball().0;
    phone.slide(phone.0.get::<TableView>().to_window(ball), Vec2::NEG_Y * 30.0, 3);
    assert!(phone.0.all::<Dragging>().is_empty() && phone.0.get::<Game>().ranks);
}

#[test]
fn a_finger_throws_a_ball_in_a_sandbox() {
    let level = Scratch::level("[[ball]]\nat = [100, 500]\n[physics]\ngravity = [0, 0]");
    let mut phone = Phone::at(&level.path);
    phone.0.tap(KeyCode::KeyN);
    let ball = phone.0.ball().0;
    let beside = phone.0.get::<TableView>().to_window(ball) + Vec2::Y * 30.0;
    phone.slide(beside, Vec2::X * 120.0, 12);
    phone.finger(0, TouchPhase::Ended, beside + Vec2::X * 120.0);
    let (at, velocity) = phone.0.ball();
    assert!((at.y - 500.0).abs() < 1.0 && velocity.x > 400.0, "{at} {velocity}");
}

#[test]
fn the_button_opens_a_menu_whose_rows_are_tapped() {
    let mut phone = Phone::at("starter");
    phone.tap(MENU_BUTTON);
    assert_eq!((phone.0.page(), phone.0.pace()), (Some(Page::Paused), Pace::Paused));
    phone.tap_row("Settings", 200.0);
    for (from_right, volume) in [(40.0, 8), (135.0, 7), (135.0, 6)] {
        phone.tap_row("Effects volume", from_right);
        assert_eq!(phone.0.get::<Preferences>().volume, volume);
    }
    phone.tap_on("Back");
    assert_eq!(phone.0.page(), Some(Page::Paused));
}

#[test]
fn a_tap_selects_a_table_and_only_play_starts_it() {
    let mut phone = Phone::at("starter");
    phone.tap(MENU_BUTTON);
    for label in ["Choose a table", "Caldera"] {
        phone.tap_on(label);
        phone.0.wait(0.5);
    }
    assert_eq!((phone.0.page(), phone.0.level_name()), (Some(Page::Table), "Caldera"));
    phone.tap_on("Play");
    assert_eq!(phone.0.page(), None);
}

#[test]
fn late_taps_of_the_flippers_sign_nothing() {
    for size in [Vec2::new(360.0, 548.0), Vec2::new(390.0, 844.0), Vec2::new(640.0, 360.0)] {
        let mut phone = Phone::at("starter");
        phone.resize(size.x, size.y);
        crate::keeping::finish(&mut phone.0, 500);
        for tap in 0..24_u8 {
            phone.0.wait(0.3);
            // Thumbs rest in the lowest quarter, on either side.
            phone.tap(
                size * Vec2::new(
                    if tap % 2 == 0 { 0.12 } else { 0.88 },
                    0.75 + 0.01 * f32::from(tap),
                ),
            );
        }
        assert_eq!(phone.0.get::<Menu>().selected_value(), Some("A A A"), "{size}");
    }
}

#[test]
fn a_slide_scrolls_a_menu_without_choosing_a_row() {
    let mut phone = Phone::at("starter");
    phone.tap(MENU_BUTTON);
    phone.tap_row("Choose a table", 200.0);
    // On its side it shows five tables of ten, and a slide chooses none.
    phone.resize(844.0, 390.0);
    phone.slide(Vec2::new(400.0, 80.0), Vec2::Y * 250.0, 5);
    phone.finger(0, TouchPhase::Ended, Vec2::new(400.0, 330.0));
    let shown =
        ["Sunny Pier", "Starter"].map(|table| phone.0.get::<Menu>().area_of(table).is_some());
    assert_eq!(
        (phone.0.page(), phone.0.level_name(), shown),
        (Some(Page::Tables), "Starter", [true, false])
    );
}

#[test]
fn hiding_the_window_pauses_and_lets_go() {
    let mut phone = Phone::at("starter");
    phone.finger(1, TouchPhase::Started, LEFT);
    phone.0.send(WindowOccluded { window: phone.0.window, occluded: true });
    phone.0.frame();
    assert_eq!(phone.0.pace(), Pace::Paused);
    phone.finger(2, TouchPhase::Started, RIGHT);
    assert_eq!((phone.0.pace(), phone.flippers()), (Pace::Running, [false, true]));
}

#[test]
fn a_whole_game_is_played_signed_recorded_and_begun_again_by_touch() {
    let lane =
        "[[lane]]\npoints = [[10, 500], [45, 500]]\nscore = 500\n[game]\nballs = 1\nball_save = 0";
    let (place, level) = (Homestead::new(), Scratch::level(&format!("{LANES}\n{lane}")));
    let mut phone = Phone::of(place.seat(&level.path));
    phone.pull(150.0);
    assert!(phone.0.within(20.0, |seat| seat.app.world().contains_resource::<Menu>()));
    phone.0.wait(1.0);
    ["B", "O", "B", "Erase", "X", "Done"].into_iter().for_each(|key| phone.tap_on(key));
    let best = &phone.0.get::<HighScores>().of(phone.0.get::<Table>().level(), None)[0];
    assert_eq!(
        (best.initials.as_str(), best.score, phone.0.page()),
        ("BOX", 500, Some(Page::GameOver))
    );

    let file = fs::read_dir(place.home.replays()).unwrap().next().unwrap().unwrap().path();
    assert!(fs::read_to_string(&file).unwrap().contains("\"pinball_replay\": 3"));
    assert_eq!(Replay::load(file).unwrap().verify(), Ok(()));

    phone.tap(LEFT);
    assert_eq!(phone.0.get::<Game>().phase, Phase::Over);
    phone.tap_on("Play again");
    assert_ne!(phone.0.get::<Game>().phase, Phase::Over);
}
