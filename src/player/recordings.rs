//! Keeps the replays of the last few games.

use std::io;

use bevy::prelude::*;

use super::{
    pruning::{file_name, prune},
    user_files::UserFiles,
};
use crate::{
    lab::{Recorder, Replay},
    platform::disk,
    player::storage::{Home, timestamp},
};

/// The game that is being recorded.
#[derive(Resource)]
pub(super) struct Recording {
    pub recorder: Recorder,
    /// Where it is saved if it is dropped without having been closed.
    home: Option<Home>,
}

impl Recording {
    pub fn begin(world: &mut World, recorder: Recorder) {
        let home = world.get_resource().cloned();
        world.insert_resource(Self { recorder, home });
    }
}

/// Saves the game if the program ends with no `AppExit`, as it does at Cmd+Q on macOS.
impl Drop for Recording {
    fn drop(&mut self) {
        if let Some(home) = self.home.take().filter(|_| self.recorder.has_input()) {
            let _ = save(&home, &timestamp(), &self.recorder.as_last_noted());
        }
    }
}

/// Makes sure that the recording can be finished as this frame leaves it.
pub(super) fn note_ending(world: &mut World) {
    world.try_resource_scope(|world, mut recording: Mut<Recording>| {
        recording.recorder.note_ending(world)
    });
}

/// Ends the recording, and keeps it if the player has done anything.
pub(super) fn close(world: &mut World) {
    let Some(mut recording) = world.remove_resource::<Recording>() else { return };
    recording.home = None;
    if recording.recorder.has_input() {
        let replay = recording.recorder.finish(world);
        // It cannot fail: its parameters are optional, or added with the player's plugin.
        let _ = world.run_system_cached_with(keep, replay);
    }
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
