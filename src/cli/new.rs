//! `pinball new`

use std::path::PathBuf;

use super::{
    Failure,
    output::{Existing, write_level},
    words::as_argument,
};
use crate::{format::text::without_schema, level::Level, terminal::tell};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The level file to write
    file: PathBuf,
    /// The level to copy: a file, or a name from `pinball list`
    #[arg(long, value_name = "LEVEL", default_value = "starter")]
    from: PathBuf,
}

pub(super) fn run(Arguments { file, from }: &Arguments) -> Result<(), Failure> {
    let level = Level::load(from)?;
    let wrote =
        write_level(file, without_schema(level.text()), Existing::Keep("choose another name"))?;
    let file = as_argument(file);
    tell(format!(
        "{wrote}\nChange it with `pinball edit {file}`, or in a text editor while `pinball {file}` plays."
    ));
    Ok(())
}
