//! `pinball pack`

use std::path::PathBuf;

use super::{Failure, output::unwritable};
use crate::{
    format::terminal::tell,
    lab::examine_media,
    level::Level,
    platform::disk::write_atomically,
    player::storage::{FileKind, Guard},
};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A level file, or a name from `pinball list`
    level: PathBuf,
    /// The pack to write, such as mine.pinball
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

pub(super) fn run(Arguments { level: source, output }: &Arguments) -> Result<(), Failure> {
    let (level, name) = (Level::load(source)?, source.display().to_string());
    Guard::reading_level(source, &level).claim(output, FileKind::Pack).map_err(Failure::Other)?;
    let faults = examine_media(&level);
    if !faults.is_empty() {
        faults.iter().for_each(|fault| tell(format!("{}\n", fault.problem.report(&name))));
        return Err(Failure::Other("a pack needs all of its media, so none was written".into()));
    }
    let pack = level.to_pack().map_err(Failure::Other)?;
    write_atomically(output, &pack).map_err(|error| unwritable(output, &error))?;
    let files = level.file_names().len();
    let plural = if files == 1 { "" } else { "s" };
    tell(format!("Wrote {}, with {files} media file{plural}.", output.display()));
    Ok(())
}
