//! Which replays are deleted to make room.

use std::path::Path;

use super::index::{Extent, ReplayIndex};
use crate::{
    lab::Replay,
    platform::disk,
    player::{
        scores::HighScores,
        storage::{Home, Kept},
    },
};

/// How many are kept of each [`Extent`], besides those of high scores and those that have been renamed.
const KEPT: usize = 20;

/// Deletes the oldest replays of the same extent as the `newest`, which has just been saved.
pub(super) fn prune(home: &Home, newest: &Path) {
    if disk::files_in(&home.replays()).unwrap_or_default().len() <= KEPT {
        return;
    }
    let mut index = ReplayIndex::of(home);
    index.0.retain(|replay| !replay.is_renamed);
    let Some(extent) =
        index.0.iter().find(|replay| replay.path == newest).map(|replay| replay.extent)
    else {
        return;
    };
    let honoured = match HighScores::peek(&home.scores()) {
        Some(scores) => scores.all().filter_map(|entry| index.place_of(entry)).collect(),
        None if extent == Extent::Unfinished => Vec::new(),
        // Any of them may be a high score's.
        None => return,
    };
    let others = index.0.iter().enumerate();
    let others = others.filter(|(_, replay)| replay.extent == extent && replay.path != newest);
    for (_, old) in others.skip(KEPT - 1).filter(|(place, _)| !honoured.contains(place)) {
        if Replay::load(&old.path).is_ok() {
            // Another running game may have removed it first.
            let _ = disk::remove_file(&old.path);
        }
    }
}
