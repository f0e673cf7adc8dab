//! Keeps the replays of the last few games.

use std::{
    io,
    path::{Path, PathBuf},
};

use bevy::prelude::*;

use super::notice::UserFiles;
use crate::{
    disk,
    lab::{Recorder, Replay},
    storage::{Home, timestamp},
};

const KEPT: usize = 20;

/// How a name starts: with the time, so that names sort by age.
const STAMP: &str = "0000-00-00T00-00-00.000000Z-";

/// The game that is being recorded.
#[derive(Resource)]
pub(super) struct Recording {
    pub recorder: Recorder,
    /// Where it is saved if it is dropped without having been closed.
    folder: Option<PathBuf>,
}

impl Recording {
    pub fn begin(world: &mut World, recorder: Recorder) {
        let folder = world.get_resource().map(Home::replays);
        world.insert_resource(Self { recorder, folder });
    }
}

/// The program can end with no `AppExit`, as it does at Cmd+Q on macOS.
impl Drop for Recording {
    fn drop(&mut self) {
        if let Some(folder) = self.folder.take().filter(|_| self.recorder.has_input()) {
            let _ = save(&folder, &self.recorder.as_last_noted());
        }
    }
}

/// Makes sure that the recording can be finished as this frame leaves it.
pub(super) fn note_ending(world: &mut World) {
    world.try_resource_scope(|world, mut it: Mut<Recording>| it.recorder.note_ending(world));
}

/// Ends the recording, and keeps it if the player has done anything.
pub(super) fn close(world: &mut World) {
    let Some(mut recording) = world.remove_resource::<Recording>() else { return };
    recording.folder = None;
    if recording.recorder.has_input() {
        let replay = recording.recorder.finish(world);
        // It cannot fail: its parameters are optional, or added with the player's plugin.
        let _ = world.run_system_cached_with(keep, replay);
    }
}

fn keep(In(replay): In<Replay>, mut files: UserFiles) {
    files.with(Home::replays, |folder, tell| {
        if let Err(error) = save(&folder, &replay) {
            tell(format!("The replay cannot be kept in {}: {error}", folder.display()));
        }
    });
}

/// How a name ends: with the letters and digits of the table's.
fn ending(replay: &Replay) -> String {
    let table = replay.level().name().chars().filter(|letter| letter.is_alphanumeric()).take(30);
    format!("{}.replay", String::from_iter(table))
}

fn save(folder: &Path, replay: &Replay) -> io::Result<()> {
    let name = format!("{}-{}", timestamp().replace(':', "-"), ending(replay));
    disk::create_dir_all(folder)?;
    replay.save(folder.join(&name))?;

    // A file that the user has given another name is theirs.
    let is_ours = |other: &String| {
        let shape = other.replace(|letter: char| letter.is_ascii_digit(), "0");
        let table = shape.strip_prefix(STAMP).and_then(|rest| rest.strip_suffix(".replay"));
        table.is_some_and(|table| table.chars().all(char::is_alphanumeric)) && *other != name
    };
    let files = disk::files_in(folder)?;
    let names = files.iter().filter_map(|path| Some(path.file_name()?.to_str()?.to_owned()));
    let names: Vec<_> = names.filter(is_ours).collect();
    for old in names.iter().rev().skip(KEPT - 1) {
        let path = folder.join(old);
        // Only its contents show whether letters have been added to the table's name.
        if !Replay::load(&path).is_ok_and(|replay| old[STAMP.len()..] != ending(&replay)) {
            // Another running game may have removed it first.
            let _ = disk::remove_file(path);
        }
    }
    Ok(())
}
