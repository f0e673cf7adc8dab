//! `pinball link`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use super::Failure;
use crate::{
    format::terminal::tell,
    level::{Level, link},
};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A level file, or a name from `pinball list`
    level: PathBuf,
    /// The address of the site that `web/build` made  [default: PINBALL_SITE]
    #[arg(long, value_name = "URL", value_parser = address, required = link::site().is_none())]
    site: Option<String>,
}

pub(super) fn run(Arguments { level, site }: &Arguments) -> Result<(), Failure> {
    let site = site.clone().or_else(link::site).unwrap_or_default();
    let table = Level::load(level)?;
    let link = link::to(table.text(), &site)
        .map_err(|error| Failure::Other(format!("{}: {error}", level.display())))?;
    let drawbacks = link::drawbacks(&link, &table);
    if !drawbacks.is_empty() {
        tell(format!("note: {} `pinball pack` makes a file that has it all.", drawbacks.join(" ")));
    }
    Ok(writeln!(io::stdout(), "{link}")?)
}

fn address(text: &str) -> Result<String, &'static str> {
    let is_sound = ["http://", "https://"].iter().any(|scheme| text.starts_with(scheme))
        && !text.contains(|letter: char| letter.is_whitespace() || letter.is_control());
    is_sound
        .then(|| text.into())
        .ok_or("an address starts with https:// or http://, and has no spaces")
}
