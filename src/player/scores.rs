//! Each table's high scores, and their file.

use std::{cmp::Reverse, collections::BTreeMap};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{edition_key::EditionKey, user_files::UserFiles};
use crate::{
    game::{Challenge, Game},
    level::Level,
    player::storage::{Home, Kept, timestamp},
};

/// The places in each list.
const PLACES: usize = 10;

/// Each table has a list for its own game, and one for each challenge.
const LISTS: [Option<Challenge>; 3] =
    [None, Some(Challenge::OneBall), Some(Challenge::ThreeMinutes)];

/// The best games on every table.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct HighScores {
    tables: BTreeMap<String, Vec<HighScore>>,
}

/// One player's result in one game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HighScore {
    /// Up to three letters.
    pub initials: String,
    /// The points.
    pub score: u64,
    /// When the game ended, in RFC 3339's form.
    pub time: String,
    /// Which of its players it was, from 1.
    pub player: usize,
}

impl Kept for HighScores {
    const NAME: &str = "scores";
    const FORMAT: u64 = 1;
}

impl HighScores {
    /// A table's high scores, the best first: in a `challenge`, or with `None` in its own game.
    pub fn of(&self, level: &Level, challenge: Option<Challenge>) -> &[HighScore] {
        EditionKey::of(level).find(&self.tables, &suffix(challenge)).map_or(&[], Vec::as_slice)
    }

    /// The list of the edition that has this key.
    pub(crate) fn under(&self, key: &str, challenge: Option<Challenge>) -> &[HighScore] {
        self.tables.get(&format!("{key}{}", suffix(challenge))).map_or(&[], Vec::as_slice)
    }

    /// The day of the newest score of the edition that has this key.
    pub(crate) fn last_played(&self, key: &str) -> Option<String> {
        let times =
            LISTS.iter().flat_map(|&challenge| self.under(key, challenge)).map(|entry| &entry.time);
        times.max().map(|time| time.chars().take("0000-00-00".len()).collect())
    }

    /// The key of each list's edition.
    pub(super) fn keys(&self) -> impl Iterator<Item = &str> {
        self.tables.keys().map(|key| {
            LISTS
                .iter()
                .rev()
                .find_map(|&challenge| key.strip_suffix(&suffix(challenge)))
                .unwrap_or(key)
        })
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &HighScore> {
        self.tables.values().flatten()
    }

    /// Enters a finished game's scores at once, under some `initials`. Returns those that placed.
    pub(super) fn enter(
        &mut self,
        files: &mut UserFiles,
        level: &Level,
        game: &Game,
        initials: &str,
    ) -> Vec<HighScore> {
        let time = timestamp();
        let entry = |(player, score)| HighScore {
            initials: initials.into(),
            score,
            time: time.clone(),
            player,
        };
        let scores = (1..).zip(game.players().iter().map(|player| player.score));
        let mut entries: Vec<_> =
            scores.filter(|&(_, score)| game.ranks && score > 0).map(entry).collect();
        if !entries.is_empty() {
            let new = entries.clone();
            self.change(files, EditionKey::of(level), &[game.challenge], move |list| {
                list.extend(new.iter().cloned());
                list.sort_by_key(|entry| Reverse(entry.score));
                list.truncate(PLACES);
            });
            entries.retain(|entry| self.of(level, game.challenge).contains(entry));
        }
        entries
    }

    pub(super) fn sign(
        &mut self,
        files: &mut UserFiles,
        (level, challenge): (&Level, Option<Challenge>),
        entry: &HighScore,
        initials: &str,
    ) {
        let (entry, initials) = (entry.clone(), initials.to_owned());
        self.change(files, EditionKey::of(level), &[challenge], move |list| {
            list.iter_mut()
                .filter(|listed| **listed == entry)
                .for_each(|listed| listed.initials.clone_from(&initials));
        });
    }

    /// Files all the lists of an edition under its own key.
    pub(super) fn gather(&mut self, files: &mut UserFiles, edition: EditionKey) {
        self.change(files, edition, &LISTS, |_| {});
    }

    fn change(
        &mut self,
        files: &mut UserFiles,
        edition: EditionKey,
        challenges: &[Option<Challenge>],
        change: impl Fn(&mut Vec<HighScore>) + Send + Sync + 'static,
    ) {
        let suffixes = Vec::from_iter(challenges.iter().copied().map(suffix));
        let change = move |scores: &mut Self| {
            for suffix in &suffixes {
                let mut list = edition.take(&mut scores.tables, suffix).concat();
                list.sort_by_key(|entry| Reverse(entry.score));
                change(&mut list);
                scores.tables.extend((!list.is_empty()).then(|| (edition.key() + suffix, list)));
            }
        };
        change(self);
        if let Some(written) = files.change(Home::scores, change) {
            *self = written;
        }
    }
}

/// What follows an edition's key in that of one of its lists.
fn suffix(challenge: Option<Challenge>) -> String {
    challenge.map(|challenge| format!(", {}", challenge.title())).unwrap_or_default()
}

pub(super) fn load(mut scores: ResMut<HighScores>, mut files: UserFiles) {
    if let Some(loaded) = files.load(Home::scores) {
        *scores = loaded;
    }
}
