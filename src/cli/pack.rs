//! `pinball pack`

use std::path::PathBuf;

use super::{Failure, output::unwritable};
use crate::{
    disk::{self, write_atomically},
    lab::examine_media,
    level::Level,
    media::pack,
    terminal::tell,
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
    if disk::read(output, 4).is_ok_and(|start| !start.is_empty() && !pack::is_pack(&start)) {
        let cause = "already exists, and is not a pack: choose another name";
        return Err(Failure::Other(format!("{} {cause}", output.display())));
    }
    let faults = examine_media(&level);
    if !faults.is_empty() {
        faults.iter().for_each(|fault| tell(format!("{}\n", fault.problem.report(&name))));
        return Err(Failure::Other("a pack needs all of its media, so none was written".into()));
    }
    let read = |file| Ok((file, level.folder().read(file).map_err(|it| format!("`{file}` {it}"))?));
    let files: Vec<_> = level
        .file_names()
        .into_iter()
        .map(read)
        .collect::<Result<_, _>>()
        .map_err(Failure::Other)?;
    let bytes = pack::write(level.text(), &files).map_err(std::io::Error::other);
    bytes.and_then(|it| write_atomically(output, &it)).map_err(|it| unwritable(output, &it))?;
    let plural = if files.len() == 1 { "" } else { "s" };
    tell(format!("Wrote {}, with {} media file{plural}.", output.display(), files.len()));
    Ok(())
}
