//! How kept replays are named, and which of them are deleted to make room.

use std::{
    path::{Path, PathBuf},
    time::SystemTime,
};

use toml::de::DeTable;

use super::scores::{HighScore, HighScores};
use crate::{
    lab::{Replay, ReplaySummary},
    platform::disk,
    player::storage::{Home, Kept},
};

/// How many are kept of each [`Extent`], besides those of high scores.
const KEPT: usize = 20;

/// The form of the time that starts each name, so that names sort by age.
const STAMP: &str = "0000-00-00T00-00-00.000000Z";

/// How much of a game a replay holds. A new replay displaces only an old one of the same extent.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Extent {
    Whole,
    /// From an edit of the level to the end.
    Ending,
    Unfinished,
}

/// A replay that still has the name that the game gave it.
struct Named {
    path: PathBuf,
    time: SystemTime,
    scores: Vec<u64>,
    extent: Extent,
}

/// The name for a replay of this `table`. `time` is in RFC 3339's form.
pub(super) fn file_name(time: &str, table: &str) -> String {
    let letters = table.chars().filter(|letter| letter.is_alphanumeric()).take(30);
    format!("{}-{}.replay", time.replace(':', "-"), String::from_iter(letters))
}

impl Named {
    /// Reads a replay's summary. Returns `None` for a file that the user has named, or that cannot
    /// be read.
    fn of(path: PathBuf) -> Option<Self> {
        let name = path.file_name()?.to_str()?;
        let (day, clock) = name.get(..STAMP.len())?.split_once('T')?;
        let stamp = format!("{day}T{}", clock.replace('-', ":"));
        let time = humantime::parse_rfc3339(&stamp).ok()?;
        // Only its contents show whether letters have been added to the table's name.
        let ReplaySummary { level, scores, is_finished, is_from_start } =
            ReplaySummary::load(&path)?;
        let keys = DeTable::parse(&level).ok()?;
        let table = keys.get_ref().get("name")?.get_ref().as_str()?;
        let extent = match (is_finished, is_from_start) {
            (true, true) => Extent::Whole,
            (true, false) => Extent::Ending,
            (false, _) => Extent::Unfinished,
        };
        (name == file_name(&stamp, table)).then(|| Self {
            path: path.clone(),
            time,
            scores,
            extent,
        })
    }
}

/// The replay of a high score's game: the one with that score that ended nearest to its time.
fn replay_of<'a>(entry: &HighScore, replays: &'a [Named]) -> Option<&'a Path> {
    let then = humantime::parse_rfc3339_weak(&entry.time).unwrap_or(SystemTime::UNIX_EPOCH);
    let apart =
        |replay: &&Named| replay.time.duration_since(then).unwrap_or_else(|error| error.duration());
    let finished = replays.iter().filter(|replay| replay.extent != Extent::Unfinished);
    let nearest = finished.filter(|replay| replay.scores.contains(&entry.score)).min_by_key(apart);
    nearest.map(|replay| replay.path.as_path())
}

/// Deletes the oldest replays of the same extent as the `newest`, which has just been saved.
pub(super) fn prune(home: &Home, newest: &Path) {
    let files = disk::files_in(&home.replays()).unwrap_or_default();
    if files.len() <= KEPT {
        return;
    }
    let replays = Vec::from_iter(files.into_iter().filter_map(Named::of));
    let Some(extent) =
        replays.iter().find(|replay| replay.path == newest).map(|replay| replay.extent)
    else {
        return;
    };
    let honoured = match HighScores::peek(&home.scores()) {
        Some(scores) => scores.all().filter_map(|entry| replay_of(entry, &replays)).collect(),
        None if extent == Extent::Unfinished => Vec::new(),
        // Any of them may be a high score's.
        None => return,
    };
    let others = replays.iter().filter(|replay| replay.extent == extent && replay.path != newest);
    for old in
        others.rev().skip(KEPT - 1).filter(|replay| !honoured.contains(&replay.path.as_path()))
    {
        if Replay::load(&old.path).is_ok() {
            // Another running game may have removed it first.
            let _ = disk::remove_file(&old.path);
        }
    }
}
