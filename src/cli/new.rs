//! `pinball new`

use std::path::PathBuf;

use super::{
    Failure,
    output::{Existing, write_level},
    words::as_argument,
};
use crate::{
    format::text::without_schema,
    level::Level,
    link::{self, Linked},
    terminal::tell,
};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The level file to write
    file: PathBuf,
    /// The level to copy: a file, a name from `pinball list`, or a link
    #[arg(long, value_name = "LEVEL", default_value = "starter")]
    from: PathBuf,
}

pub(super) fn run(Arguments { file, from }: &Arguments) -> Result<(), Failure> {
    let level = match from.to_str().filter(|it| it.starts_with("http") && it.contains("://")) {
        Some(link) => linked(link)?,
        None => Level::load(from)?,
    };
    let wrote =
        write_level(file, without_schema(level.text()), Existing::Keep("choose another name"))?;
    let file = as_argument(file);
    tell(format!(
        "{wrote}\nChange it with `pinball edit {file}`, or in a text editor while `pinball {file}` plays."
    ));
    Ok(())
}

fn linked(link: &str) -> Result<Level, Failure> {
    let refusal = |error| Failure::Other(format!("this link cannot be opened: {error}"));
    Ok(match link::read(link).map_err(refusal)? {
        Linked::BuiltIn(level) => Level::parse(level.text)?,
        Linked::File(bytes) => Level::parse(bytes).map_err(|error| error.named("link"))?,
    })
}
