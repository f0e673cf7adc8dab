//! The level being played, kept loaded through the asset server as its file changes.
//!
//! The file is polled by its path. Watchers follow the file itself, and lose it when an editor
//! saves by renaming, a link is pointed elsewhere, or the folder is on a network.

use std::{
    fs,
    time::{Duration, SystemTime},
};

use bevy::{
    asset::{AssetEventSystems, AssetLoadFailedEvent},
    prelude::*,
};

use super::{
    Level, LevelError, LevelSource,
    asset::{Shelf, explain},
};

/// A change is loaded once two looks agree, so that a half-written file is not reported.
const LOOK_EVERY: Duration = Duration::from_millis(100);

/// Insert this resource to load a level. It is loaded again whenever its file is saved.
#[derive(Resource, Debug)]
pub struct CurrentLevel {
    source: LevelSource,
    handle: Option<Handle<Level>>,
    /// How many good versions have arrived.
    version: u64,
    error: Option<LevelError>,
    loaded: Option<Stamp>,
    seen: Option<Stamp>,
    next_look: Duration,
}

impl CurrentLevel {
    /// The level at `source`, not yet loaded.
    pub fn new(source: LevelSource) -> Self {
        Self {
            source,
            handle: None,
            version: 0,
            error: None,
            loaded: None,
            seen: None,
            next_look: Duration::ZERO,
        }
    }

    /// Where it comes from.
    pub fn source(&self) -> &LevelSource {
        &self.source
    }

    /// The last good version of the level, once there is one.
    pub fn level<'a>(&self, levels: &'a Assets<Level>) -> Option<&'a Level> {
        levels.get(self.handle.as_ref()?)
    }

    /// What is wrong with the file as it was last saved.
    pub fn error(&self) -> Option<&LevelError> {
        self.error.as_ref()
    }

    /// The asset and its version, once it has loaded. The pair differs after every good load.
    pub(crate) fn version(&self) -> Option<(AssetId<Level>, u64)> {
        Some((self.handle.as_ref()?.id(), self.version)).filter(|_| self.version > 0)
    }
}

/// What differs when a file has been written or replaced.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Stamp {
    bytes: u64,
    modified: Option<SystemTime>,
    /// The inode and when it changed, which also shows a save that keeps the old date.
    #[cfg(unix)]
    inode: (u64, i64, i64),
}

impl Stamp {
    fn of(source: &LevelSource) -> Option<Self> {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;

        let LevelSource::File(path) = source else {
            return None;
        };
        let file = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        Some(Self {
            bytes: file.len(),
            modified: file.modified().ok(),
            #[cfg(unix)]
            inode: (file.ino(), file.ctime(), file.ctime_nsec()),
        })
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        First,
        load.after(bevy::time::TimeSystems).run_if(resource_exists::<CurrentLevel>),
    );
    app.add_systems(
        PostUpdate,
        note_outcome.after(AssetEventSystems).run_if(resource_exists::<CurrentLevel>),
    );
}

fn load(
    mut current: ResMut<CurrentLevel>,
    time: Res<Time<Real>>,
    shelf: Res<Shelf>,
    server: Res<AssetServer>,
) {
    if time.elapsed() < current.next_look {
        return;
    }
    // Looking is no change: others watch this resource for a new version or error.
    let current = current.bypass_change_detection();
    current.next_look = time.elapsed() + LOOK_EVERY;
    let stamp = Stamp::of(&current.source);
    let steady = std::mem::replace(&mut current.seen, stamp) == stamp;
    match current.handle.as_ref().and_then(Handle::path) {
        None => current.handle = Some(server.load(shelf.shelve(&current.source))),
        Some(path) if steady && stamp != current.loaded => server.reload(path),
        Some(_) => return,
    }
    current.loaded = stamp;
}

fn note_outcome(
    mut current: ResMut<CurrentLevel>,
    mut changes: MessageReader<AssetEvent<Level>>,
    mut failures: MessageReader<AssetLoadFailedEvent<Level>>,
) {
    let Some(id) = current.handle.as_ref().map(Handle::id) else {
        return;
    };
    if changes.read().filter(|change| change.is_added(id) || change.is_modified(id)).count() > 0 {
        current.version += 1;
        current.error = None;
    }
    if let Some(failure) = failures.read().filter(|failure| failure.id == id).last() {
        current.error = Some(explain(&current.source, &failure.error));
    }
}
