//! `pinball new`

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::{Failure, output::unwritable};
use crate::level::{Level, schema};

/// It goes beside the level, where editors find it with no network.
const SCHEMA: &str = "pinball.schema.json";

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
    let text = match level.text().strip_prefix("#:schema") {
        Some(rest) => rest.split_once('\n').map_or("", |(_, rest)| rest),
        None => level.text(),
    };
    create(file, &format!("#:schema ./{SCHEMA}\n{text}")).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => {
            Failure::Other(format!("{} already exists: choose another name", file.display()))
        }
        _ => unwritable(file, &error),
    })?;
    let beside = file.with_file_name(SCHEMA);
    let and_schema = match create(&beside, &schema()) {
        Ok(()) => format!(", and {} for your editor", beside.display()),
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => String::new(),
        Err(error) => return Err(unwritable(&beside, &error)),
    };
    let file = file.display();
    let _ = writeln!(
        io::stderr(),
        "Wrote {file}{and_schema}.\nPlay it with `pinball {file}`, and edit it while it runs."
    );
    Ok(())
}

/// It never replaces a file, and leaves no half of one.
fn create(path: &Path, text: &str) -> io::Result<()> {
    File::create_new(path)?.write_all(text.as_bytes()).inspect_err(|_| drop(fs::remove_file(path)))
}
