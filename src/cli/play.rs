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

#[cfg(feature = "window")]
pub(super) fn open_window(opening: Opening) -> Result<(), Failure> {
    open(opening, None)
}

/// With an editor, the program starts in it.
#[cfg(feature = "window")]
pub(super) fn open(opening: Opening, editor: Option<crate::editor::Editor>) -> Result<(), Failure> {
    crate::window::play(opening, |app| crate::editor::plugin(app, editor))
        .map_err(|missing| Failure::Other(missing.to_string()))
}

#[cfg(not(feature = "window"))]
pub(super) fn open_window(_: Opening) -> Result<(), Failure> {
    let cause = "this build has no window\nBuild it without `--no-default-features`.";
    Err(Failure::Other(cause.into()))
}
