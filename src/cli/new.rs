//! `pinball new`

use std::path::PathBuf;

use super::{
    Failure,
    output::{Existing, write_level},
    words::as_argument,
};
use crate::{
    format::{terminal::tell, text::without_schema},
    level::{
        BuiltIn, Level,
        link::{self, Linked},
    },
};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The level file to write
    file: PathBuf,
    /// The level to copy: a file, a name from `pinball list`, or a link  [default: starter, with a
    /// rolling ball]
    #[arg(long, value_name = "LEVEL")]
    from: Option<PathBuf>,
}

pub(super) fn run(Arguments { file, from }: &Arguments) -> Result<(), Failure> {
    let link = from.as_ref().and_then(|path| path.to_str());
    let level = match (from, link.filter(|text| text.starts_with("http") && text.contains("://"))) {
        (_, Some(link)) => linked(link)?,
        (Some(from), None) => Level::load(from)?,
        (None, None) => Level::parse(rolling(BuiltIn::STARTER.text))?,
    };
    let wrote =
        write_level(file, without_schema(level.text()), Existing::Keep("choose another name"))?;
    level.left_out().iter().for_each(|words| tell(format!("note: a copy has no media. {words}")));
    let file = as_argument(file);
    tell(format!(
        "{wrote}\nChange it with `pinball edit {file}`, or in a text editor while `pinball {file}` plays."
    ));
    Ok(())
}

/// A level's text, with a slope in place of its gravity, and clocks that wait.
fn rolling(text: &str) -> String {
    let slope = "slope = 6.5 # In degrees, as on a real machine. The ball slides, and then rolls.";
    text.lines()
        .flat_map(|line| [if line.starts_with("gravity =") { slope } else { line }, "\n"])
        .chain(["\n[game]\nclocks_wait = true # A mode's clock waits while the ball is held, or on the plunger.\n"])
        .collect()
}

fn linked(link: &str) -> Result<Level, Failure> {
    let refusal = |error| Failure::Other(format!("this link cannot be opened: {error}"));
    Ok(match link::read(link).map_err(refusal)? {
        Linked::BuiltIn(level) => Level::parse(level.text)?,
        Linked::File(bytes) => Level::parse(bytes).map_err(|error| error.named("link"))?,
    })
}
