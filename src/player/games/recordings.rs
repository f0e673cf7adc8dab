//! Records the game that is being played. Its replay is kept when it ends, and its place when it is left.

use std::io;

use bevy::prelude::*;

use super::{
    index::file_name,
    pruning::prune,
    suspended::{self, Slot},
};
use crate::{
    game::{Cue, Game},
    lab::{Bookmark, Recorder, Replay},
    level::{CurrentLevel, LevelSource},
    platform::disk,
    player::{
        notices::Notices,
        state::{Pace, Screen, Session},
        storage::{Home, timestamp},
        user_files::UserFiles,
    },
};

/// The game that is being recorded.
#[derive(Resource)]
pub(in crate::player) struct Recording {
    pub recorder: Recorder,
    /// Where it is saved. It is taken away when the recording is closed.
    home: Option<Home>,
    slot: Option<Slot>,
    bookmark: Bookmark,
    /// Whether the game was under way when its ending was last noted.
    is_under_way: bool,
}

pub(super) fn plugin(app: &mut App) {
    let has_turn_ended =
        |mut cues: MessageReader<Cue>| cues.read().any(|cue| *cue == Cue::TurnOver);
    // A program that is killed gets no warning, so the place is kept whenever play has stopped anyway.
    app.add_systems(OnExit(Session::Play), suspend)
        .add_systems(OnExit(Pace::Running), keep_place.run_if(in_state(Session::Play)))
        .add_systems(
            Update,
            keep_place.run_if(has_turn_ended.and_then(in_state(Screen::Playfield))),
        )
        .add_systems(
            Last,
            (note_ending, suspend.run_if(on_message::<AppExit>))
                .chain()
                .after(bevy::window::ExitSystems),
        );
}

impl Recording {
    /// `slot` is the file of a game that has been suspended before.
    pub fn begin(world: &mut World, recorder: Recorder, slot: Option<Slot>) {
        let source = world.get_resource::<CurrentLevel>().map(|current| match current.source() {
            LevelSource::File(path) => {
                std::path::absolute(path).unwrap_or(path.clone()).display().to_string()
            }
            LevelSource::BuiltIn(level) => level.name.into(),
        });
        let (home, bookmark) = (world.get_resource().cloned(), Bookmark { source, ranks: true });
        world.insert_resource(Self { recorder, home, slot, bookmark, is_under_way: false });
        note_ending(world);
    }

    /// Whether the game will wait for its player if they leave it.
    pub fn is_kept(&self) -> bool {
        self.home.is_some()
    }

    /// Writes the game, as it was last noted, where it can be gone on with.
    fn save_place(&mut self) -> io::Result<()> {
        let Some(home) = self.home.as_ref().filter(|_| self.is_under_way) else { return Ok(()) };
        let replay = self.recorder.as_last_noted().with_bookmark(self.bookmark.clone());
        let slot = self.slot.take().map_or_else(|| Slot::new(home, replay.level()), Ok)?;
        replay.save(&self.slot.insert(slot).path)
    }
}

/// Saves the game if the program ends with no `AppExit`, as it does at Cmd+Q on macOS and in a browser.
impl Drop for Recording {
    fn drop(&mut self) {
        let _ = self.save_place();
        if let Some(home) = self.home.take().filter(|_| self.recorder.has_input()) {
            let _ = save(&home, &timestamp(), &self.recorder.as_last_noted());
        }
    }
}

/// Makes sure that the recording can be finished as this frame leaves it.
fn note_ending(world: &mut World) {
    world.try_resource_scope(|world, mut recording: Mut<Recording>| {
        recording.recorder.note_ending(world);
        let game = world.get_resource::<Game>();
        recording.bookmark.ranks = game.is_some_and(|game| game.ranks);
        recording.is_under_way = game.is_some_and(Game::is_under_way)
            && (recording.recorder.has_input() || !recording.recorder.is_from_start());
    });
}

fn keep_place(world: &mut World) {
    note_ending(world);
    let outcome = world.get_resource_mut::<Recording>().map(|mut recording| recording.save_place());
    if let Some(Err(error)) = outcome {
        world
            .resource_mut::<Notices>()
            .add(&format!("This game cannot be kept for later: {error}"));
    }
}

/// Ends the recording, and leaves a game that is under way to wait for its player.
pub(in crate::player) fn suspend(world: &mut World) {
    keep_place(world);
    let slot =
        world.get_resource_mut::<Recording>().and_then(|mut recording| recording.slot.take());
    close(world);
    if slot.map(drop).is_some() {
        suspended::refresh(world);
    }
}

/// Ends the recording for good, and keeps its replay if the player has done anything.
pub(in crate::player) fn close(world: &mut World) -> Option<Replay> {
    let mut recording = world.remove_resource::<Recording>()?;
    recording.home = None;
    recording.slot.take().into_iter().for_each(Slot::empty);
    let replay = recording.recorder.finish(world);
    if recording.recorder.has_input() {
        // It cannot fail: its parameters are optional, or added with the player's plugin.
        let _ = world.run_system_cached_with(keep, replay.clone());
    }
    Some(replay)
}

fn keep(In(replay): In<Replay>, mut files: UserFiles) {
    let Some(home) = files.home.as_deref().cloned() else { return };
    let (folder, time) = (home.replays(), timestamp());
    files.write(folder.clone(), move |tell| {
        let trouble = |error| format!("The replay cannot be kept in {}: {error}", folder.display());
        save(&home, &time, &replay).map_err(|error| tell(trouble(error))).is_ok()
    });
}

/// Saves a replay, and deletes old ones. `time` is when its game ended.
fn save(home: &Home, time: &str, replay: &Replay) -> io::Result<()> {
    let path = home.replays().join(file_name(time, replay.level().name()));
    disk::create_dir_all(home.replays())?;
    replay.save(&path)?;
    prune(home, &path);
    Ok(())
}
