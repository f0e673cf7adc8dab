//! Putting a level or a replay on the table, at the start or later.

use std::path::Path;

use bevy::prelude::*;

use super::{
    games::recordings,
    levels::Playlist,
    session,
    state::{Pace, Screen, Session},
    storage::Home,
};
use crate::{
    format::text::tidied,
    lab::Replay,
    level::{CurrentLevel, LevelSource},
    platform::disk,
    table::Table,
};

/// What the game starts with.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Opening {
    /// The table chooser, with the autoplayer playing behind it.
    #[default]
    Chooser,
    /// A game on this level.
    Level(LevelSource),
    /// A recorded game.
    Replay {
        /// The recording.
        replay: Box<Replay>,
        /// The seconds to skip.
        from: f64,
    },
}

/// Leaves the game on the table for one on this level. In the editor, it edits the level.
#[derive(Event)]
pub(crate) struct OpenLevel(pub LevelSource);

/// Opens a level or a replay, whatever its file is called.
pub(crate) fn open_file(world: &mut World, path: &Path) -> Result<(), String> {
    if disk::read(path, 64).is_ok_and(|start| is_replay(&start)) {
        watch(world, Replay::load(path).map_err(|error| error.to_string())?);
        return Ok(());
    }
    let source = LevelSource::File(path.into());
    // The editor opens a level that has mistakes.
    if *world.resource::<State<Screen>>() != Screen::Editor {
        source.load().map_err(|error| error.to_string())?;
    }
    world.trigger(OpenLevel(source));
    Ok(())
}

/// Whether a file is a replay. A replay is JSON, and no TOML starts with a brace.
pub(crate) fn is_replay(bytes: &[u8]) -> bool {
    tidied(&bytes[..bytes.len().min(64)]).trim_start().starts_with('{')
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(play.run_if(not(in_state(Screen::Editor))));
}

fn play(
    level: On<OpenLevel>,
    home: Option<Res<Home>>,
    mut playlist: ResMut<Playlist>,
    mut commands: Commands,
) {
    playlist.adopt(level.0.clone(), home.as_deref());
    commands.insert_resource(CurrentLevel::new(level.0.clone()));
    commands.set_state(Screen::Playfield);
    commands.set_state(Pace::Running);
    commands.set_state(Session::Play);
}

/// Leaves the game on the table for a replay.
pub(super) fn watch(world: &mut World, mut replay: Replay) {
    recordings::suspend(world);
    match world.get_resource::<Table>().map(Table::level) {
        Some(level) if level.edition() == replay.level().edition() => replay = replay.on(level),
        _ => drop(world.remove_resource::<CurrentLevel>()),
    }
    world.resource_mut::<NextState<Screen>>().set(Screen::Playfield);
    world.resource_mut::<NextState<Pace>>().set(Pace::Running);
    session::watch(world, replay, 0.0);
}
