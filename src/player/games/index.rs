//! What is in the folder of replays.

use std::{
    path::PathBuf,
    time::{SystemTime, UNIX_EPOCH},
};

use bevy::prelude::*;

use crate::{
    lab::ReplaySummary,
    level::name_in,
    platform::disk,
    player::{
        scores::{HighScore, ScoreList},
        storage::Home,
    },
};

/// The form of the time that starts each name, so that names sort by age.
const STAMP: &str = "0000-00-00T00-00-00.000000Z";

/// The replays that can be read, the newest first.
#[derive(Resource, Default)]
pub(in crate::player) struct ReplayIndex(pub Vec<Listed>);

/// How much of a game a replay holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::player) enum Extent {
    Whole,
    /// From an edit of the level to the end.
    Ending,
    Unfinished,
}

pub(in crate::player) struct Listed {
    pub path: PathBuf,
    pub table: String,
    /// When its game ended.
    pub time: SystemTime,
    pub scores: Vec<u64>,
    pub list: ScoreList,
    pub extent: Extent,
    /// Whether the user has given it a name of their own.
    pub is_renamed: bool,
}

/// The name for a replay of this `table`. `time` is in RFC 3339's form.
pub(super) fn file_name(time: &str, table: &str) -> String {
    let letters = table.chars().filter(|letter| letter.is_alphanumeric()).take(30);
    format!("{}-{}.replay", time.replace(':', "-"), String::from_iter(letters))
}

impl Listed {
    fn of(path: PathBuf) -> Option<Self> {
        let ReplaySummary { level, scores, is_finished, is_from_start, challenge, speed, .. } =
            ReplaySummary::load(&path)?;
        let (name, table) = (path.file_name()?.to_string_lossy(), name_in(&level)?);
        let stamp = name.get(..STAMP.len()).and_then(|stamp| stamp.split_once('T'));
        let stamp = stamp.map(|(day, clock)| format!("{day}T{}", clock.replace('-', ":")));
        let stamped = stamp.as_ref().and_then(|stamp| humantime::parse_rfc3339(stamp).ok());
        Some(Self {
            time: stamped.unwrap_or_else(|| UNIX_EPOCH + disk::written_at(&path)),
            is_renamed: stamp
                .filter(|_| stamped.is_some())
                .is_none_or(|stamp| name != file_name(&stamp, &table)),
            extent: match (is_finished, is_from_start) {
                (true, true) => Extent::Whole,
                (true, false) => Extent::Ending,
                (false, _) => Extent::Unfinished,
            },
            list: ScoreList { challenge, speed },
            path,
            table,
            scores,
        })
    }
}

impl ReplayIndex {
    pub fn of(home: &Home) -> Self {
        let files = disk::files_in(&home.replays()).unwrap_or_default();
        let mut all = Vec::from_iter(files.into_iter().filter_map(Listed::of));
        all.sort_by_key(|replay| std::cmp::Reverse(replay.time));
        Self(all)
    }

    /// The place of a high score's replay: the one with that score that ended nearest to its time.
    pub fn place_of(&self, entry: &HighScore) -> Option<usize> {
        let then = humantime::parse_rfc3339_weak(&entry.time).unwrap_or(UNIX_EPOCH);
        let apart = |(_, replay): &(_, &Listed)| {
            replay.time.duration_since(then).unwrap_or_else(|error| error.duration())
        };
        let has_score = |(_, replay): &(_, &Listed)| {
            replay.extent != Extent::Unfinished && replay.scores.contains(&entry.score)
        };
        self.0.iter().enumerate().filter(has_score).min_by_key(apart).map(|(place, _)| place)
    }
}
