//! `pinball [LEVEL]`

use std::path::PathBuf;

use super::Failure;
use crate::{level::LevelSource, player::Opening};

pub(super) fn run(level: Option<PathBuf>) -> Result<(), Failure> {
    let Some(source) = level.map(LevelSource::find) else {
        return open_window(Opening::Chooser);
    };
    // A bad file is reported here, where it can be read, rather than in an empty window.
    source.load()?;
    open_window(Opening::Level(source))
}

#[cfg(feature = "play")]
pub(super) fn open_window(opening: Opening) -> Result<(), Failure> {
    open_window_with(opening, |_app| {
        #[cfg(feature = "editor")]
        crate::editor::plugin(_app, None);
    })
}

/// Opens the game's window. `more` adds to the app before it runs.
#[cfg(feature = "play")]
pub(super) fn open_window_with(
    opening: Opening,
    more: impl FnOnce(&mut bevy::app::App),
) -> Result<(), Failure> {
    crate::window::play(opening, more).map_err(|missing| Failure::Other(missing.to_string()))
}

#[cfg(not(feature = "play"))]
pub(super) fn open_window(_: Opening) -> Result<(), Failure> {
    Err(Failure::lacking("window"))
}
