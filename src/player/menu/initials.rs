//! Putting initials to high scores that have already been written.

use std::time::Duration;

use bevy::prelude::*;

use super::model::{Menu, Move, Page, Signing};
use crate::{game::Challenge, player::state::Screen};
use crate::{
    level::Level,
    player::{layout::Layout, preferences::Preferences, scores::HighScore, session::ScoresPlaced},
};

/// The letters that the arrows and the flippers step through. Any other letter can be typed.
const WHEEL: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 ";

/// Keys do nothing for this long, since the player is probably still flipping.
const GRACE: Duration = Duration::from_millis(700);

/// A key of the on-screen keyboard.
#[derive(Clone, Copy)]
pub(crate) enum TouchKey {
    Letter(char),
    Back,
    Done,
}

impl TouchKey {
    /// Every key, with its place in the window.
    pub fn all(layout: &Layout) -> impl Iterator<Item = (Self, Rect)> + use<> {
        let letters = WHEEL.trim_end();
        let keys = letters.chars().map(Self::Letter).chain([Self::Back, Self::Done]);
        keys.zip(layout.menu_keys(letters.len() + 2))
    }
}

pub(super) fn ask(
    placed: On<ScoresPlaced>,
    (preferences, time): (Res<Preferences>, Res<Time<Real>>),
    mut commands: Commands,
) {
    let (list, entries) = ((placed.level.clone(), placed.challenge), placed.entries.clone());
    let signing = Signing::new(list, entries, &preferences.initials, time.elapsed());
    commands.insert_resource(Menu { signing: Some(signing), ..Menu::new(Page::Initials) });
    commands.set_state_if_neq(Screen::Menu);
}

impl Signing {
    /// Starts an entry with the `last` initials that were entered.
    pub(super) fn new(
        list: (Level, Option<Challenge>),
        entries: Vec<HighScore>,
        last: &str,
        now: Duration,
    ) -> Self {
        let mut last = last.chars();
        let letters = [(); 3].map(|()| last.next().unwrap_or(' '));
        Self { list, entries, letters, place: 0, is_typing: false, opened_at: now }
    }

    /// Handles a tap on the on-screen keyboard. Returns whether the initials are finished.
    pub(super) fn tap(&mut self, now: Duration, key: TouchKey) -> bool {
        match key {
            TouchKey::Letter(letter) => self.press(now, None, Some(letter)),
            TouchKey::Back => self.press(now, Some(Move::Erase), None),
            TouchKey::Done => now >= self.opened_at + GRACE,
        }
    }

    /// Handles a key. Returns whether the initials are finished.
    pub(super) fn press(
        &mut self,
        now: Duration,
        meant: Option<Move>,
        letter: Option<char>,
    ) -> bool {
        if now < self.opened_at + GRACE {
            return false;
        }
        let (place, count) = (self.place, WHEEL.len());
        let typed = letter
            .filter(|letter| letter.is_alphanumeric())
            .and_then(|letter| letter.to_uppercase().next());
        let was_typing = std::mem::replace(&mut self.is_typing, typed.is_some());
        let current = self.letters[place];
        let turned =
            |by: usize| WHEEL.as_bytes()[(WHEEL.find(current).unwrap_or(0) + by) % count].into();
        match (typed, meant) {
            (Some(typed), _) => {
                self.letters[place..].fill(' ');
                (self.letters[place], self.place) = (typed, (place + 1).min(2));
            }
            (_, Some(Move::Erase)) => {
                self.place = self.letters.iter().rposition(|&letter| letter != ' ').unwrap_or(0);
                (self.letters[self.place], self.is_typing) = (' ', true);
            }
            (_, Some(Move::Up)) => self.letters[place] = turned(count - 1),
            (_, Some(Move::Down)) => self.letters[place] = turned(1),
            (_, Some(Move::Confirm)) if was_typing || place == 2 => return true,
            (_, Some(Move::Back)) if place == 0 => return true,
            (_, Some(Move::Right | Move::Confirm)) => self.place = (place + 1).min(2),
            (_, Some(Move::Left | Move::Back)) => self.place = place.saturating_sub(1),
            (None, None) => self.is_typing = was_typing,
        }
        false
    }
}
