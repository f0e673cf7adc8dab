//! Keeps the replays of the last few games.

use std::{fs, io, path::Path};

use bevy::prelude::*;

use super::notice::UserFiles;
use crate::{
    lab::Replay,
    storage::{Home, timestamp},
};

const KEPT: usize = 20;

/// How a name starts: with the time, so that names sort by age.
const STAMP: &str = "0000-00-00T00-00-00.000000Z-";

pub(super) fn keep(In(replay): In<Replay>, mut files: UserFiles) {
    files.with(Home::replays, |folder, tell| {
        if let Err(error) = save(&folder, &replay) {
            tell(format!("The replay cannot be kept in {}: {error}", folder.display()));
        }
    });
}

fn save(folder: &Path, replay: &Replay) -> io::Result<()> {
    let table = replay.level().name().chars().filter(|letter| letter.is_alphanumeric()).take(30);
    let name = format!("{}-{}.replay", timestamp().replace(':', "-"), String::from_iter(table));
    fs::create_dir_all(folder)?;
    replay.save(folder.join(&name))?;

    // A file that the user has given another name is theirs.
    let is_ours = |other: &String| {
        let shape = other.replace(|letter: char| letter.is_ascii_digit(), "0");
        shape.starts_with(STAMP) && other.ends_with(".replay") && *other != name
    };
    let names =
        fs::read_dir(folder)?.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
    let mut names: Vec<_> = names.filter(is_ours).collect();
    names.sort();
    for old in names.iter().rev().skip(KEPT - 1) {
        // Another running game may have removed it first.
        let _ = fs::remove_file(folder.join(old));
    }
    Ok(())
}
