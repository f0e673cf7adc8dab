//! Putting initials to high scores that have already been written.

use std::time::Duration;

use bevy::prelude::*;

use super::model::{Menu, Move, Page, Signing};
use crate::{
    level::Level,
    player::{preferences::Preferences, scores::HighScore, session::ScoresPlaced},
};

/// What the arrows and the flippers go round. Any other letter can be typed.
const WHEEL: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 ";

/// Keys do nothing for this long, since the player is probably still flipping.
const GRACE: Duration = Duration::from_millis(700);

pub(super) fn ask(
    placed: On<ScoresPlaced>,
    (preferences, time): (Res<Preferences>, Res<Time<Real>>),
    mut commands: Commands,
) {
    let (level, entries) = (placed.level.clone(), placed.entries.clone());
    let signing = Signing::new(level, entries, &preferences.initials, time.elapsed());
    commands.insert_resource(Menu { signing: Some(signing), ..Menu::new(Page::Initials) });
}

impl Signing {
    /// It starts with the `last` initials that were entered.
    pub(super) fn new(level: Level, entries: Vec<HighScore>, last: &str, now: Duration) -> Self {
        let mut last = last.chars();
        let letters = [(); 3].map(|()| last.next().unwrap_or(' '));
        Self { level, entries, letters, place: 0, is_typing: false, opened_at: now }
    }

    /// Returns whether the initials are finished.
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
        let typed =
            letter.filter(|it| it.is_alphanumeric()).and_then(|it| it.to_uppercase().next());
        let was_typing = std::mem::replace(&mut self.is_typing, typed.is_some());
        let turned = |by: usize| {
            WHEEL.as_bytes()[(WHEEL.find(self.letters[place]).unwrap_or(0) + by) % count].into()
        };
        match (typed, meant) {
            (Some(typed), _) => {
                self.letters[place..].fill(' ');
                (self.letters[place], self.place) = (typed, (place + 1).min(2));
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
