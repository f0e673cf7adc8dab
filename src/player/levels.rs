//! The levels on offer, and keeping the current one on the table.

use std::ffi::OsStr;

use bevy::prelude::*;

use super::{notices::Notices, session, state::Session};
use crate::{
    game::{Game, RuleSet},
    level::{BuiltIn, CurrentLevel, Level, LevelSource},
    media::pack,
    physics::Tick,
    platform::disk,
    player::storage::Home,
    table::{self, BallLost},
};

/// The most unusable media files that the player is told of.
const MOST_REFUSALS: usize = 3;

/// The file that the game was started with, the built-in levels, and the user's levels folder.
#[derive(Resource, Default)]
pub(super) struct Playlist {
    own: Option<LevelSource>,
    pub sources: Vec<LevelSource>,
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
        let own = files.into_iter().map(LevelSource::File);
        self.sources = built_in(false).chain(own).chain(built_in(true)).collect();
        // A table that has been deleted from the folder is no longer offered.
        let is_left_out = |own: &LevelSource| match own {
            LevelSource::File(path)
                if home.is_some_and(|home| path.parent() == Some(&home.levels()))
                    && !disk::exists(path) =>
            {
                true
            }
            own => self.sources.contains(own),
        };
        if let Some(own) = self.own.clone().filter(|own| !is_left_out(own)) {
            self.sources.insert(0, own);
        }
    }

    /// Offers a level that has been opened from outside the list.
    pub fn adopt(&mut self, source: LevelSource) {
        if !self.sources.contains(&source) {
            self.sources.insert(0, source.clone());
            self.own = Some(source);
        }
    }

    pub fn place_of(&self, current: Option<&CurrentLevel>) -> Option<usize> {
        let current = current?.source();
        self.sources.iter().position(|source| source == current)
    }

    /// The level at a place in the list, which wraps round.
    pub fn level(&self, place: usize) -> CurrentLevel {
        CurrentLevel::new(self.sources[place % self.sources.len()].clone())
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
