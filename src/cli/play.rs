//! `pinball [LEVEL]`

use std::path::PathBuf;

use super::Failure;
use crate::level::LevelSource;

pub(super) fn run(level: Option<PathBuf>) -> Result<(), Failure> {
    let source = level.map(LevelSource::find).unwrap_or_default();
    // A bad file is reported here, where it can be read, rather than in an empty window.
    source.load()?;
    open_window(source).map_err(Failure::Window)
}

#[cfg(feature = "window")]
fn open_window(source: LevelSource) -> Result<(), String> {
    crate::window::play(source).map_err(|missing| missing.to_string())
}

#[cfg(not(feature = "window"))]
fn open_window(_: LevelSource) -> Result<(), String> {
    Err("this build has no window to play in\nBuild it without `--no-default-features`.".into())
}
