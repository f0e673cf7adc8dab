//! The level being played, kept loaded through the asset server as its file changes.

use std::path::{Path, PathBuf};

use bevy::{
    asset::{AssetEventSystems, AssetLoadFailedEvent},
    prelude::*,
};

use super::{
    Level, LevelError, LevelSource,
    asset::{LevelLoader, SourceRegistry, explain},
    watcher::FileWatcher,
};

/// Insert this resource to load a level. It is loaded again whenever its file, or one of its media
/// files, is saved.
#[derive(Resource, Debug)]
pub struct CurrentLevel {
    source: LevelSource,
    handle: Option<Handle<Level>>,
    /// How many good versions have arrived.
    version: u64,
    error: Option<LevelError>,
    /// A watcher for the level's own file, and then one for each of its media files.
    watchers: Vec<(PathBuf, FileWatcher)>,
}

impl CurrentLevel {
    /// The level at `source`, not yet loaded.
    pub fn new(source: LevelSource) -> Self {
        Self { source, handle: None, version: 0, error: None, watchers: Vec::new() }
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

/// Loads [`Level`] assets, and keeps a [`CurrentLevel`] loaded. Add it after Bevy's `AssetPlugin`.
///
/// A file of any name loads as a `Handle<Level>`. Where no type is given, as in a folder, only a
/// name that ends in `.level.toml` is taken for a level.
#[derive(Debug, Default)]
pub struct LevelPlugin;

impl Plugin for LevelPlugin {
    fn build(&self, app: &mut App) {
        if app.is_plugin_added::<Self>() {
            return;
        }
        let is_wanted = resource_exists::<CurrentLevel>;
        let loader = LevelLoader(app.world().get_resource().cloned());
        app.init_asset::<Level>()
            .register_asset_loader(loader)
            .add_systems(First, load.after(bevy::time::TimeSystems).run_if(is_wanted))
            .add_systems(PostUpdate, note_outcome.after(AssetEventSystems).run_if(is_wanted));
    }

    fn is_unique(&self) -> bool {
        false
    }
}

fn load(
    mut current: ResMut<CurrentLevel>,
    time: Res<Time<Real>>,
    registry: Res<SourceRegistry>,
    server: Res<AssetServer>,
) {
    // Polling does not mark it as changed, since others watch it for a new version or error.
    let current = current.bypass_change_detection();
    let file = match &current.source {
        LevelSource::File(path) => Some(path.as_path()),
        LevelSource::BuiltIn(_) => None,
    };
    match current.handle.as_ref().and_then(Handle::path) {
        None => {
            let watch = |file: &Path| (file.into(), FileWatcher::from_now(file, time.elapsed()));
            current.watchers = file.map(watch).into_iter().collect();
            current.handle = Some(server.load(registry.register(&current.source)));
        }
        Some(path) => {
            let polls = current
                .watchers
                .iter_mut()
                .map(|(file, watcher)| watcher.poll(file, time.elapsed()));
            if polls.filter(|&has_changed| has_changed).count() > 0 {
                server.reload(path);
            }
        }
    }
}

fn note_outcome(
    mut current: ResMut<CurrentLevel>,
    (levels, time): (Res<Assets<Level>>, Res<Time<Real>>),
    mut changes: MessageReader<AssetEvent<Level>>,
    mut failures: MessageReader<AssetLoadFailedEvent<Level>>,
) {
    let Some(id) = current.handle.as_ref().map(Handle::id) else {
        return;
    };
    if changes.read().filter(|change| change.is_added(id) || change.is_modified(id)).count() > 0 {
        current.version += 1;
        current.error = None;
        let media = levels.get(id).into_iter().flat_map(Level::file_paths);
        let mut old = {
            let own = current.watchers.len().min(1);
            current.watchers.split_off(own)
        };
        for file in media {
            let known = old
                .iter()
                .position(|(path, _)| *path == file)
                .map(|index| old.swap_remove(index).1);
            let watcher = known.unwrap_or_else(|| FileWatcher::from_now(&file, time.elapsed()));
            current.watchers.push((file, watcher));
        }
    }
    if let Some(failure) = failures.read().filter(|failure| failure.id == id).last() {
        current.error = Some(explain(&current.source, &failure.error));
    }
}
