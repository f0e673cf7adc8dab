//! Puts the current level on the table, starts it again, and moves on to the next.

use bevy::prelude::*;

use crate::{
    game::{self, Game},
    level::{BuiltIn, CurrentLevel, Level, LevelSource},
    physics::{Stage, Tick},
    table::{self, BallLost, Table},
};

/// The levels that the next-level key goes round: the player's own file, then the built-in ones.
#[derive(Resource)]
pub(super) struct Playlist(Vec<LevelSource>);

impl Playlist {
    pub fn starting_with(first: &LevelSource) -> Self {
        let own = matches!(first, LevelSource::File(_)).then(|| first.clone());
        Self(own.into_iter().chain(BuiltIn::ALL.iter().map(LevelSource::BuiltIn)).collect())
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, restart_sandbox_balls.after(Stage::Rules));
}

pub(super) fn follow_current_level(
    current: Res<CurrentLevel>,
    levels: Res<Assets<Level>>,
    mut on_table: Local<Option<(AssetId<Level>, u64)>>,
    mut commands: Commands,
) {
    if let Some((asset, version)) = current.version().filter(|&latest| Some(latest) != *on_table)
        && let Some(level) = current.level(&levels).cloned()
    {
        let edited = on_table.replace((asset, version)).is_some_and(|(before, _)| before == asset);
        let set_up = if edited { game::swap_level } else { game::start };
        commands.queue(move |world: &mut World| set_up(world, &level));
    }
}

pub(super) fn new_game(world: &mut World) {
    if let Some(level) = world.get_resource::<Table>().map(|table| table.level().clone()) {
        game::start(world, &level);
    }
}

pub(super) fn next_level(world: &mut World) {
    let (Playlist(sources), current) =
        (world.resource(), world.resource::<CurrentLevel>().source());
    let next = sources.iter().position(|source| source == current).map_or(0, |place| place + 1);
    world.insert_resource(CurrentLevel::new(sources[next % sources.len()].clone()));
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
