//! `pinball edit`

use std::path::PathBuf;

use super::Failure;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A level file, a name from `pinball list` to edit a copy of, or a new file's name
    file: PathBuf,
}

#[cfg(feature = "editor")]
pub(super) fn run(Arguments { file }: &Arguments) -> Result<(), Failure> {
    use crate::{
        editor,
        level::LevelSource,
        player::{Home, Opening},
    };

    let source = LevelSource::find(file);
    let first = editor::Editor::open(&source, Home::of_user())?;
    super::play::open_window_with(Opening::Level(source), |app| editor::plugin(app, Some(first)))
}

#[cfg(not(feature = "editor"))]
pub(super) fn run(_: &Arguments) -> Result<(), Failure> {
    Err(Failure::lacking(if cfg!(feature = "play") { "editor" } else { "window" }))
}
