//! `pinball music`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use super::{Failure, output::unwritable};
use crate::{
    format::terminal::printable,
    level::Level,
    platform::disk::{create_dir_all, write_atomically},
    player::storage::{FileKind, Guard},
};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A level file, or a name from `pinball list`
    level: PathBuf,
    /// The folder for a WAV file of each piece that has `tracks`
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
}

pub(super) fn run(Arguments { level: source, output }: &Arguments) -> Result<(), Failure> {
    let level = Level::load(source)?;
    let pieces =
        Vec::from_iter(level.soundtrack().music.iter().filter(|music| music.file.is_none()));
    if pieces.is_empty() {
        let cause = "has no music for the synthesiser: add a `[[music]]` with `tracks`";
        return Err(Failure::Other(format!("{} {cause}", source.display())));
    }
    let (mut guard, mut files) = (Guard::reading_level(source, &level), Vec::new());
    for (number, music) in (1..).zip(pieces) {
        let name = music.id.0.replace(|letter: char| !letter.is_alphanumeric(), "-");
        let path =
            output.join(format!("{number}-{}.wav", String::from_iter(name.chars().take(40))));
        guard.claim(&path, FileKind::Wav).map_err(Failure::Other)?;
        files.push((path, &music.piece));
    }
    create_dir_all(output).map_err(|error| unwritable(output, &error))?;
    // Every file is written, even if the reader of the list stops reading.
    let mut printed = Ok(());
    for (path, piece) in files {
        let clip = piece.render();
        let wav = clip.to_wav().map_err(io::Error::other);
        wav.and_then(|wav| write_atomically(&path, &wav))
            .map_err(|error| unwritable(&path, &error))?;
        let (file, [mean, peak]) = (printable(&path.display().to_string()), clip.levels());
        let line = format!("{:.1} s, RMS {mean:.1} dBFS, peak {peak:.1} dBFS", clip.seconds());
        printed = printed.and_then(|()| writeln!(io::stdout(), "{file}: {line}"));
    }
    Ok(printed?)
}
