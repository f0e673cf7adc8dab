//! Games that have been left in the middle, and wait for their player.
//!
//! Each is a replay with a [`Bookmark`], in a file that is named for its table's edition. The program
//! that is playing a game holds a lock on its file, so that no other offers it.

use std::{
    io,
    path::{Path, PathBuf},
};

use bevy::prelude::*;

use crate::{
    lab::{Bookmark, ReplaySummary},
    level::{Level, LevelSource},
    platform::disk::{self, Lock},
    player::{scores::ScoreList, storage::Home},
};

/// The most games that wait. Those on tables that have since been edited would otherwise pile up.
const MOST: usize = 20;

/// The games that wait, the newest first.
#[derive(Resource, Default)]
pub(in crate::player) struct Suspended(Vec<SuspendedGame>);

pub(in crate::player) struct SuspendedGame {
    path: PathBuf,
    source: Option<LevelSource>,
    pub scores: Vec<u64>,
    pub list: ScoreList,
}

/// The file of a game that this program is playing.
pub(in crate::player) struct Slot {
    pub path: PathBuf,
    lock: Lock,
}

impl Slot {
    /// Takes a name that no other game has.
    pub fn new(home: &Home, level: &Level) -> io::Result<Self> {
        let folder = home.games();
        disk::create_dir_all(&folder)?;
        let edition = level.edition().to_string();
        let paths = disk::numbered_paths(&folder, &edition, "replay");
        let is_taken = |slot: &io::Result<_>| {
            slot.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock)
        };
        let mut slots = paths.filter(|path| !disk::exists(path)).map(Self::take);
        slots.find(|slot| !is_taken(slot)).unwrap_or(Err(io::ErrorKind::WouldBlock.into()))
    }

    fn take(path: PathBuf) -> io::Result<Self> {
        Ok(Self { lock: Lock::if_free(&lock_of(&path))?, path })
    }

    /// Deletes the game.
    pub fn empty(self) {
        let _ = disk::remove_file(&self.path);
        drop(self.lock);
        let _ = disk::remove_file(lock_of(&self.path));
    }
}

fn lock_of(game: &Path) -> PathBuf {
    game.with_extension("lock")
}

impl SuspendedGame {
    fn read(path: PathBuf) -> Option<Self> {
        let ReplaySummary { scores, challenge, speed, bookmark, .. } = ReplaySummary::load(&path)?;
        let Bookmark { source, .. } = bookmark?;
        let (source, list) = (source.map(LevelSource::find), ScoreList { challenge, speed });
        Some(Self { path: Slot::take(path).ok()?.path, source, scores, list })
    }

    fn is_on(&self, level: &Level) -> bool {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with(&level.edition().to_string())
    }
}

impl Suspended {
    pub fn of(home: &Home) -> Self {
        let files = disk::files_in(&home.games()).unwrap_or_default();
        let mut games = Vec::from_iter(files.into_iter().filter_map(SuspendedGame::read));
        games.sort_by_cached_key(|game| std::cmp::Reverse(disk::written_at(&game.path)));
        games
            .drain(games.len().min(MOST)..)
            .flat_map(|old| Slot::take(old.path))
            .for_each(Slot::empty);
        Self(games)
    }

    /// The newest game on a level.
    pub fn on(&self, level: &Level) -> Option<&SuspendedGame> {
        self.0.iter().find(|game| game.is_on(level))
    }

    /// The table of the newest game, if that still plays as it did.
    pub fn last_table(&self) -> Option<&LevelSource> {
        let game = self.0.first()?;
        game.source.as_ref().filter(|source| source.load().is_ok_and(|level| game.is_on(&level)))
    }

    /// Takes the newest game on a level off the list. Returns `None` if another program has taken it.
    pub fn take(&mut self, level: &Level) -> Option<Slot> {
        let game = self.0.remove(self.0.iter().position(|game| game.is_on(level))?);
        Slot::take(game.path).ok().filter(|slot| disk::exists(&slot.path))
    }
}

/// Looks in the folder again.
pub(in crate::player) fn refresh(world: &mut World) {
    let games = world.get_resource().map(Suspended::of).unwrap_or_default();
    world.insert_resource(games);
}
