//! Each table's high scores, and their file.

use std::{cmp::Reverse, collections::BTreeMap};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{edition_key::EditionKey, user_files::UserFiles};
use crate::{
    game::{Challenge, Game},
    lab::GameSpeed,
    level::Level,
    player::storage::{Home, Kept},
};

/// The places in each list.
const PLACES: usize = 10;

/// One of a table's lists of high scores. It has one for each game mode at each speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ScoreList {
    pub challenge: Option<Challenge>,
    pub speed: GameSpeed,
}

impl ScoreList {
    /// The game modes.
    pub const MODES: [Option<Challenge>; 3] =
        [None, Some(Challenge::OneBall), Some(Challenge::ThreeMinutes)];

    fn all() -> impl Iterator<Item = Self> {
        Self::MODES
            .into_iter()
            .flat_map(|challenge| GameSpeed::ALL.map(|speed| Self { challenge, speed }))
    }

    pub fn mode(self) -> &'static str {
        self.challenge.map_or("Classic", Challenge::title)
    }

    /// Its mode, and its speed unless that is the true one.
    pub fn title(self) -> String {
        self.mode().to_owned() + &Self { challenge: None, ..self }.suffix()
    }

    /// What follows an edition's key in the list's.
    fn suffix(self) -> String {
        let mode = self.challenge.map(|challenge| format!(", {}", challenge.title()));
        let speed = (!self.speed.is_true()).then(|| format!(", {} speed", self.speed));
        mode.into_iter().chain(speed).collect()
    }
}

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

impl HighScore {
    /// The day of its game, in UTC.
    pub(crate) fn day(&self) -> &str {
        self.time.get(.."0000-00-00".len()).unwrap_or_default()
    }
}

impl Kept for HighScores {
    const NAME: &str = "scores";
    const FORMAT: u64 = 1;
}

impl HighScores {
    /// A table's high scores at the true speed, the best first: in a `challenge`, or with `None` in its
    /// own game.
    pub fn of(&self, level: &Level, challenge: Option<Challenge>) -> &[HighScore] {
        self.on(level, ScoreList { challenge, ..default() })
    }

    pub(crate) fn on(&self, level: &Level, list: ScoreList) -> &[HighScore] {
        EditionKey::of(level).find(&self.tables, &list.suffix()).map_or(&[], Vec::as_slice)
    }

    /// A list of the edition that has this key.
    pub(crate) fn under(&self, key: &str, list: ScoreList) -> &[HighScore] {
        self.tables.get(&format!("{key}{}", list.suffix())).map_or(&[], Vec::as_slice)
    }

    /// The day of the newest score of the edition that has this key.
    pub(crate) fn last_played(&self, key: &str) -> Option<&str> {
        ScoreList::all().flat_map(|list| self.under(key, list)).map(HighScore::day).max()
    }

    /// The key of each list's edition.
    pub(super) fn keys(&self) -> impl Iterator<Item = &str> {
        let suffixes = Vec::from_iter(ScoreList::all().map(ScoreList::suffix));
        self.tables.keys().filter_map(move |key| {
            suffixes
                .iter()
                .filter_map(|suffix| key.strip_suffix(suffix))
                .min_by_key(|key| key.len())
        })
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &HighScore> {
        self.tables.values().flatten()
    }

    /// Enters a finished game's scores at once, under some `initials`.
    pub(super) fn enter(
        &mut self,
        files: &mut UserFiles,
        (level, list): (&Level, ScoreList),
        game: &Game,
        (initials, time): (&str, &str),
    ) {
        let entry = |(player, score)| HighScore {
            initials: initials.into(),
            score,
            time: time.into(),
            player,
        };
        let scores = (1..).zip(game.players().iter().map(|player| player.score));
        let entries: Vec<_> =
            scores.filter(|&(_, score)| game.ranks && score > 0).map(entry).collect();
        if !entries.is_empty() {
            self.change(files, EditionKey::of(level), [list], move |list| {
                list.extend(entries.iter().cloned());
                list.sort_by_key(|entry| Reverse(entry.score));
                list.truncate(PLACES);
            });
        }
    }

    pub(super) fn sign(
        &mut self,
        files: &mut UserFiles,
        (level, list): (&Level, ScoreList),
        entry: &HighScore,
        initials: &str,
    ) {
        let (entry, initials) = (entry.clone(), initials.to_owned());
        self.change(files, EditionKey::of(level), [list], move |list| {
            list.iter_mut()
                .filter(|listed| **listed == entry)
                .for_each(|listed| listed.initials.clone_from(&initials));
        });
    }

    /// Files all the lists of an edition under its own key.
    pub(super) fn gather(&mut self, files: &mut UserFiles, edition: EditionKey) {
        self.change(files, edition, ScoreList::all(), |_| {});
    }

    fn change(
        &mut self,
        files: &mut UserFiles,
        edition: EditionKey,
        lists: impl IntoIterator<Item = ScoreList>,
        change: impl Fn(&mut Vec<HighScore>) + Send + Sync + 'static,
    ) {
        let suffixes = Vec::from_iter(lists.into_iter().map(ScoreList::suffix));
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

pub(super) fn load(mut scores: ResMut<HighScores>, mut files: UserFiles) {
    if let Some(loaded) = files.load(Home::scores) {
        *scores = loaded;
    }
}
