//! What the player must be told without stopping the game.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::storage::Home;

/// The latest trouble with the user's files, if there has been any.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
pub struct Notice(pub Option<String>);

/// Works on one of the user's files or folders, if there is a [`Home`], and passes on what that
/// has to tell.
pub(super) fn at_home<T>(
    world: &mut World,
    place: fn(&Home) -> PathBuf,
    work: impl FnOnce(PathBuf, &mut dyn FnMut(String)) -> T,
) -> Option<T> {
    let path = place(world.get_resource()?);
    Some(work(path, &mut |words| world.insert_resource(Notice(Some(words)))))
}
