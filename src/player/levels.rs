//! The levels on offer, and keeping the current one on the table.

use std::{ffi::OsStr, path::Path};

use bevy::prelude::*;

use super::{notices::Notices, session, state::Session};
use crate::{
    format::text::decode,
    game::{Game, RuleSet},
    level::{BuiltIn, CurrentLevel, Level, LevelSource, name_in},
    media::pack,
    physics::Tick,
    platform::disk,
    player::storage::Home,
    table::{self, BallLost},
};

/// The most unusable media files that the player is told of.
const MOST_REFUSALS: usize = 3;

/// A file of more bytes than this would hold the chooser up, so it is not read until it is selected.
pub(crate) const LARGEST_LISTED: u64 = 200_000;

/// The file that the game was started with, the built-in levels, and the user's levels folder.
#[derive(Resource, Default)]
pub(super) struct Playlist {
    own: Option<LevelSource>,
    pub entries: Vec<Entry>,
}

#[derive(Clone)]
pub(super) struct Entry {
    pub source: LevelSource,
    /// The level's name, or else its file's.
    pub title: String,
}

impl Entry {
    fn of(source: LevelSource) -> Self {
        let (text, file) = match &source {
            LevelSource::BuiltIn(level) => (Some(level.text.into()), level.name.into()),
            LevelSource::File(path) => {
                (text_of(path), path.file_stem().unwrap_or_default().to_string_lossy())
            }
        };
        let name = text.and_then(|text| name_in(&text)).filter(|name| !name.trim().is_empty());
        Self { title: name.unwrap_or(file.into()), source }
    }
}

fn text_of(path: &Path) -> Option<String> {
    let bytes = disk::read(path, LARGEST_LISTED + 1)
        .ok()
        .filter(|bytes| bytes.len() as u64 <= LARGEST_LISTED)?;
    decode(&if pack::is_pack(&bytes) { pack::level(&bytes).ok()? } else { bytes }).ok()
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Playlist>()
        .add_systems(Tick, restart_sandbox_balls.in_set(RuleSet::Listeners));
}

impl Playlist {
    /// Looks in the levels folder again.
    pub fn refresh(&mut self, home: Option<&Home>) {
        let mut files =
            home.and_then(|home| disk::files_in(&home.levels()).ok()).unwrap_or_default();
        let is_level = |extension: &OsStr| {
            extension.eq_ignore_ascii_case("toml")
                || extension.eq_ignore_ascii_case(pack::EXTENSION)
        };
        files.retain(|path| path.extension().is_some_and(is_level));
        let built_in = |is_example| {
            let levels = BuiltIn::ALL.iter().filter(move |level| level.is_example == is_example);
            levels.map(LevelSource::BuiltIn)
        };
        let mut own = Vec::from_iter(files.into_iter().map(LevelSource::File));
        // A table that has been deleted from the folder is no longer offered.
        let is_elsewhere = |source: &LevelSource| match source {
            LevelSource::File(path) => {
                home.is_none_or(|home| path.parent() != Some(&home.levels()))
            }
            LevelSource::BuiltIn(_) => false,
        };
        own.splice(..0, self.own.clone().filter(is_elsewhere));
        let known = |source: &LevelSource| {
            let is_fixed = matches!(source, LevelSource::BuiltIn(_));
            self.entries.iter().find(|entry| is_fixed && entry.source == *source).cloned()
        };
        let sources = built_in(false).chain(own).chain(built_in(true));
        self.entries =
            sources.map(|source| known(&source).unwrap_or_else(|| Entry::of(source))).collect();
    }

    /// Offers a level that has been opened from outside the list.
    pub fn adopt(&mut self, source: LevelSource, home: Option<&Home>) {
        if self.entries.iter().all(|entry| entry.source != source) {
            self.own = Some(source);
            self.refresh(home);
        }
    }

    pub fn place_of(&self, current: Option<&CurrentLevel>) -> Option<usize> {
        let current = current?.source();
        self.entries.iter().position(|entry| entry.source == *current)
    }

    /// The level at a place in the list, which wraps round.
    pub fn level(&self, place: usize) -> CurrentLevel {
        CurrentLevel::new(self.entries[place % self.entries.len()].source.clone())
    }
}

pub(super) fn list(
    (current, home): (Option<Res<CurrentLevel>>, Option<Res<Home>>),
    mut playlist: ResMut<Playlist>,
) {
    playlist.own = current.map(|current| current.source().clone());
    playlist.refresh(home.as_deref());
}

pub(super) fn go_to_next(
    playlist: Res<Playlist>,
    current: Option<Res<CurrentLevel>>,
    mut commands: Commands,
) {
    let next = playlist.place_of(current.as_deref()).map_or(0, |place| place + 1);
    commands.insert_resource(playlist.level(next));
}

pub(super) fn follow_current_level(
    (current, levels): (If<Res<CurrentLevel>>, Res<Assets<Level>>),
    (session, mut notices): (Res<State<Session>>, ResMut<Notices>),
    mut on_table: Local<Option<(AssetId<Level>, u64)>>,
    mut commands: Commands,
) {
    if let Some((asset, version)) = current.version().filter(|&latest| Some(latest) != *on_table)
        && let Some(level) = current.level(&levels).cloned()
    {
        let edited = on_table.replace((asset, version)).is_some_and(|(before, _)| before == asset);
        for problem in level.refused_files().take(MOST_REFUSALS) {
            notices.add(&format!(
                "{}: {}",
                problem.location(&current.source().to_string()),
                problem.cause
            ));
        }
        let next = session.on_another_level();
        commands.queue(move |world: &mut World| match edited {
            true => session::swap(world, &level),
            false => session::start(world, &level, next),
        });
    }
}

fn restart_sandbox_balls(
    game: Option<Res<Game>>,
    mut lost: MessageReader<BallLost>,
    mut commands: Commands,
) {
    for &BallLost { origin, .. } in lost.read().filter(|_| game.is_none()) {
        commands.queue(move |world: &mut World| table::serve(world, origin));
    }
}
