//! Each table's high scores, and their file.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::notice::UserFiles;
use crate::{
    game::{Challenge, Game},
    level::{BuiltIn, Level},
    storage::{Home, Kept, timestamp},
};

/// How many are kept for each table.
const PLACES: usize = 10;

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
    /// A table's high scores, the best first.
    pub fn of(&self, level: &Level) -> &[HighScore] {
        self.of_challenge(level, None)
    }

    /// Its high scores in a challenge, or with `None` in its own game.
    pub fn of_challenge(&self, level: &Level, challenge: Option<Challenge>) -> &[HighScore] {
        self.tables.get(&key(level, challenge)).map_or(&[], Vec::as_slice)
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
            self.change(files, &key(level, game.challenge), |list| {
                list.extend(entries.iter().cloned());
                list.sort_by_key(|entry| std::cmp::Reverse(entry.score));
                list.truncate(PLACES);
            });
            entries.retain(|entry| self.of_challenge(level, game.challenge).contains(entry));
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
        self.change(files, &key(level, challenge), |list| {
            list.iter_mut().filter(|it| *it == entry).for_each(|it| it.initials = initials.into());
        });
    }

    fn change(&mut self, files: &mut UserFiles, key: &str, change: impl Fn(&mut Vec<HighScore>)) {
        let change = |scores: &mut Self| change(scores.tables.entry(key.into()).or_default());
        match files.with(Home::scores, |path, tell| Self::update(&path, change, tell)).flatten() {
            Some(written) => *self = written,
            None => change(self),
        }
    }
}

fn key(level: &Level, challenge: Option<Challenge>) -> String {
    table_key(level) + &challenge.map(|it| format!(", {}", it.title())).unwrap_or_default()
}

/// A built-in table's name. Any other is known by its text, so a changed one starts a new list.
pub(super) fn table_key(level: &Level) -> String {
    match BuiltIn::ALL.iter().find(|it| it.text.lines().eq(level.text().lines())) {
        Some(built_in) => built_in.name.into(),
        None => {
            // FNV-1a, which unlike the standard hasher is the same in every version.
            let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
            format!(
                "{} {:016x}",
                level.name(),
                level.text().bytes().fold(0xcbf2_9ce4_8422_2325, mix)
            )
        }
    }
}

pub(super) fn load(mut scores: ResMut<HighScores>, mut files: UserFiles) {
    if let Some(loaded) = files.with(Home::scores, |path, tell| HighScores::load(&path, tell)) {
        *scores = loaded;
    }
}
