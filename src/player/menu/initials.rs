//! Putting initials to high scores that have already been written.

use std::time::Duration;

use bevy::prelude::*;

use super::{Menu, Move, Page, close};
use crate::{
    level::Level,
    player::{HighScore, Preferences, preferences, scores},
};

/// What the arrows and the flippers go round. Any other letter can be typed.
const WHEEL: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 ";

/// Keys do nothing for this long, since the player is probably still flipping.
const GRACE: Duration = Duration::from_millis(700);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Signing {
    level: Level,
    /// The first is being signed.
    pub entries: Vec<HighScore>,
    pub letters: [char; 3],
    pub place: usize,
    /// Whether the last key typed a letter, after which confirming finishes.
    is_typing: bool,
    opened_at: Duration,
}

pub(in crate::player) fn ask(world: &mut World, level: Level, entries: Vec<HighScore>) {
    if !entries.is_empty() {
        let mut last = world.resource::<Preferences>().initials.chars();
        let letters = [(); 3].map(|()| last.next().unwrap_or(' '));
        let opened_at = world.resource::<Time<Real>>().elapsed();
        let signing = Signing { level, entries, letters, place: 0, is_typing: false, opened_at };
        world.insert_resource(Menu { signing: Some(signing), ..Menu::new(Page::Initials) });
    }
}

pub(super) fn press(world: &mut World, meant: Option<Move>, letter: Option<char>) {
    let now = world.resource::<Time<Real>>().elapsed();
    let mut menu = world.resource_mut::<Menu>();
    let Some(signing) = menu.signing.as_mut().filter(|it| now >= it.opened_at + GRACE) else {
        return;
    };
    let (place, count) = (signing.place, WHEEL.len());
    let typed = letter.filter(|it| it.is_alphanumeric()).and_then(|it| it.to_uppercase().next());
    let was_typing = std::mem::replace(&mut signing.is_typing, typed.is_some());
    let turned = |by: usize| {
        WHEEL.as_bytes()[(WHEEL.find(signing.letters[place]).unwrap_or(0) + by) % count].into()
    };
    match (typed, meant) {
        (Some(typed), _) => {
            signing.letters[place..].fill(' ');
            (signing.letters[place], signing.place) = (typed, (place + 1).min(2));
        }
        (_, Some(Move::Up)) => signing.letters[place] = turned(count - 1),
        (_, Some(Move::Down)) => signing.letters[place] = turned(1),
        (_, Some(Move::Confirm)) if was_typing || place == 2 => finish(world),
        (_, Some(Move::Back)) if place == 0 => finish(world),
        (_, Some(Move::Right | Move::Confirm)) => signing.place = (place + 1).min(2),
        (_, Some(Move::Left | Move::Back)) => signing.place = place.saturating_sub(1),
        (None, None) => signing.is_typing = was_typing,
    }
}

/// Signs one entry, and goes on to the next.
pub(super) fn finish(world: &mut World) {
    let Some(Signing { level, mut entries, letters, .. }) =
        world.resource_mut::<Menu>().signing.take()
    else {
        return;
    };
    let initials = String::from_iter(letters).trim_end().to_owned();
    scores::sign(world, &level, &entries.remove(0), &initials);
    preferences::change(world, |it| it.initials.clone_from(&initials));
    close(world);
    ask(world, level, entries);
}
