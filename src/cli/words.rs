//! What commands say to a person.

use std::{ffi::OsStr, path::Path};

use clap::{CommandFactory, error::ErrorKind};

use super::Arguments;
use crate::{format::error::nearest, level::BuiltIn};

fn commands() -> Vec<String> {
    let own = Vec::from_iter(
        Arguments::command().get_subcommands().map(|command| command.get_name().to_owned()),
    );
    own.into_iter().chain(["help".into()]).collect()
}

/// The usage error for a first argument that is no level, and is nearly a command.
pub(super) fn misspelt_command(first: &OsStr) -> Option<clap::Error> {
    let word = first
        .to_str()
        .filter(|word| word.chars().all(char::is_alphabetic) && !Path::new(word).exists())?;
    let commands = commands();
    let known =
        commands.iter().map(String::as_str).chain(BuiltIn::ALL.iter().map(|level| level.name));
    let meant = nearest(word, known)
        .filter(|&meant| meant != word && commands.iter().any(|command| command == meant))?;
    let cause = format!("there is no command or level `{word}`: did you mean `{meant}`?");
    Some(Arguments::command().error(ErrorKind::InvalidSubcommand, cause))
}

/// A file's path as it must be typed in a command, to be taken for that file.
pub(super) fn as_argument(file: &Path) -> String {
    let name = file.display().to_string();
    let is_taken =
        commands().contains(&name) || BuiltIn::ALL.iter().any(|level| level.name == name);
    let name = if is_taken || name.starts_with('-') { format!("./{name}") } else { name };
    let is_plain =
        name.chars().all(|letter| letter.is_alphanumeric() || "./\\:_-".contains(letter));
    if is_plain { name } else { format!("\"{name}\"") }
}
