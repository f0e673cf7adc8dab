//! The command line: one file for each command.

mod check;
mod edit;
mod import;
mod link;
mod list;
mod music;
mod new;
mod output;
mod pack;
mod play;
mod render;
mod replay;
mod report;
mod schema;
mod shot_table;
mod shots;
mod simulate;
mod test;
mod trace;
mod words;

use std::{io, path::PathBuf, process::ExitCode};

use clap::{Parser, Subcommand};

use crate::{format::terminal::tell, lab::ReplayError, level::LevelError};

/// 2D pinball, with tables as text files.
#[derive(Parser)]
#[command(name = "pinball", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// The level to play: a file, or a name from `pinball list`  [default: choose one in the game]
    level: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// List the built-in levels
    List,
    /// Print every ball's path as CSV, without a window
    Trace(trace::Arguments),
    /// Find the mistakes in level files, and the leaks and traps in their tables
    Check(check::Arguments),
    /// Run the tests that levels have of their rules
    Test(test::Arguments),
    /// Map every shot: its window, who can make it, and where it comes back
    Shots(shots::Arguments),
    /// Play many games with the autoplayer, and report on the table
    Simulate(simulate::Arguments),
    /// Draw a table as SVG or PNG
    Render(render::Arguments),
    /// Watch a recorded game, or verify it
    Replay(replay::Arguments),
    /// Write a commented, playable level to start from
    New(new::Arguments),
    /// Open a level in the editor
    Edit(edit::Arguments),
    /// Turn an SVG drawing into a level
    Import(import::Arguments),
    /// Put a level and its media in one file
    Pack(pack::Arguments),
    /// Render a level's music to WAV files
    Music(music::Arguments),
    /// Print a link that opens a level in a browser
    Link(link::Arguments),
    /// Print the JSON Schema of level files
    Schema,
}

/// Why a command did not finish.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Level(#[from] LevelError),
    #[error("error: the output cannot be written: {0}")]
    Output(#[from] io::Error),
    #[error("error: {0}")]
    Other(String),
    #[error(transparent)]
    Replay(#[from] ReplayError),
    /// The command's own output says why.
    #[error("")]
    Reported,
}

impl Failure {
    /// This build was made without something that the command needs.
    #[cfg(not(feature = "editor"))]
    fn lacking(what: &str) -> Self {
        Self::Other(format!("this build has no {what}\nBuild it without `--no-default-features`."))
    }
}

/// Runs the command in the program's arguments. The status is 0 when it is done, 1 for a bad file
/// or another failure, and 2 for bad usage.
pub fn run() -> ExitCode {
    if let Some(error) =
        std::env::args_os().nth(1).and_then(|first| words::misspelt_command(&first))
    {
        error.exit();
    }
    let arguments = match Arguments::try_parse() {
        // It quotes the argument, which may be any file's name.
        Err(error) if error.use_stderr() => {
            tell(error.to_string().trim_end());
            return ExitCode::from(2);
        }
        parsed => parsed.unwrap_or_else(|help| help.exit()),
    };
    let outcome = match arguments.command {
        None => play::run(arguments.level),
        Some(Command::List) => list::run(),
        Some(Command::Trace(arguments)) => trace::run(&arguments),
        Some(Command::Check(arguments)) => check::run(&arguments),
        Some(Command::Test(arguments)) => test::run(&arguments),
        Some(Command::Shots(arguments)) => shots::run(&arguments),
        Some(Command::Simulate(arguments)) => simulate::run(&arguments),
        Some(Command::Render(arguments)) => render::run(&arguments),
        Some(Command::Replay(arguments)) => replay::run(&arguments),
        Some(Command::New(arguments)) => new::run(&arguments),
        Some(Command::Edit(arguments)) => edit::run(&arguments),
        Some(Command::Import(arguments)) => import::run(&arguments),
        Some(Command::Pack(arguments)) => pack::run(&arguments),
        Some(Command::Music(arguments)) => music::run(&arguments),
        Some(Command::Link(arguments)) => link::run(&arguments),
        Some(Command::Schema) => schema::run(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has closed the pipe, as `head` does.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(Failure::Reported) => ExitCode::FAILURE,
        Err(failure) => {
            tell(failure);
            ExitCode::FAILURE
        }
    }
}

fn seconds(text: &str) -> Result<f64, String> {
    let seconds =
        text.trim().parse::<f64>().ok().filter(|seconds| seconds.is_finite() && *seconds >= 0.0);
    seconds.ok_or_else(|| format!("`{text}` is not a time in seconds, such as 0.5"))
}

fn positive(text: &str) -> Result<f64, String> {
    seconds(text)
        .ok()
        .filter(|&number| number > 0.0)
        .ok_or_else(|| format!("`{text}` is not a number above 0"))
}
