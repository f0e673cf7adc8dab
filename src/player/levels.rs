//! The levels on offer, and keeping the current one on the table.

use std::fs;

use bevy::prelude::*;

use super::session;
use crate::{
    game::Game,
    level::{BuiltIn, CurrentLevel, Level, LevelSource},
    physics::Stage,
    storage::Home,
    table::{self, Astir, BallLost},
};

/// The file that the game was started with, the built-in levels, and the user's levels folder.
#[derive(Resource, Default)]
pub(crate) struct Playlist {
    own: Option<LevelSource>,
    pub sources: Vec<LevelSource>,
}

pub(super) fn plugin(app: &mut App) {
    let restart = restart_sandbox_balls.after(crate::game::Judging);
    app.add_systems(Astir(Stage::Rules), restart);
}

/// Looks in the levels folder afresh.
pub(super) fn list(world: &mut World) {
    let started_with = world.get_resource::<CurrentLevel>().map(|current| current.source().clone());
    let own = world.remove_resource::<Playlist>().map_or(started_with, |playlist| playlist.own);
    let entries = world.get_resource::<Home>().and_then(|home| fs::read_dir(home.levels()).ok());
    let mut files: Vec<_> =
        entries.into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    files.retain(|path| {
        path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml")) && path.is_file()
    });
    files.sort();
    let built_in = BuiltIn::ALL.iter().map(LevelSource::BuiltIn);
    let mut sources: Vec<_> = built_in.chain(files.into_iter().map(LevelSource::File)).collect();
    if let Some(own) = own.clone().filter(|own| !sources.contains(own)) {
        sources.insert(0, own);
    }
    world.insert_resource(Playlist { own, sources });
}

/// The current level's place in the playlist.
pub(super) fn current(world: &World) -> Option<usize> {
    let current = world.get_resource::<CurrentLevel>()?.source();
    world.resource::<Playlist>().sources.iter().position(|source| source == current)
}

pub(super) fn go_to(world: &mut World, place: usize) {
    let sources = &world.resource::<Playlist>().sources;
    world.insert_resource(CurrentLevel::new(sources[place % sources.len()].clone()));
}

pub(super) fn next_level(world: &mut World) {
    go_to(world, current(world).map_or(0, |place| place + 1));
}

pub(super) fn follow_current_level(
    (current, levels): (If<Res<CurrentLevel>>, Res<Assets<Level>>),
    mut on_table: Local<Option<(AssetId<Level>, u64)>>,
    mut commands: Commands,
) {
    if let Some((asset, version)) = current.version().filter(|&latest| Some(latest) != *on_table)
        && let Some(level) = current.level(&levels).cloned()
    {
        let edited = on_table.replace((asset, version)).is_some_and(|(before, _)| before == asset);
        let set_up = if edited { session::swap } else { session::start };
        commands.queue(move |world: &mut World| set_up(world, &level));
    }
}

fn restart_sandbox_balls(
    game: Option<Res<Game>>,
    lost: Res<Messages<BallLost>>,
    mut commands: Commands,
) {
    for &BallLost { origin, .. } in lost.iter_current_update_messages().filter(|_| game.is_none()) {
        commands.queue(move |world: &mut World| table::serve(world, origin));
    }
}
