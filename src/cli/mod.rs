//! The command line: one file for each command.

mod list;
mod play;
mod trace;

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use clap::{Parser, Subcommand};

use crate::level::LevelError;

/// 2D pinball, with tables as text files.
#[derive(Parser)]
#[command(name = "pinball", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// The level to play: a file, or a name from `pinball list` [default: starter]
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
}

/// Why a command did not finish.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Level(#[from] LevelError),
    #[error("error: the output cannot be written: {0}")]
    Output(#[from] io::Error),
    #[error("error: {0}")]
    Window(String),
}

/// Runs the command in the program's arguments. The status is 0 when it is done, 1 for a bad file
/// or another failure, and 2 for bad usage.
pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    let outcome = match arguments.command {
        None => play::run(arguments.level),
        Some(Command::List) => list::run(),
        Some(Command::Trace(arguments)) => trace::run(&arguments),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has all that it wants, as with `| head`.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(failure) => {
            // If even this cannot be written, the status still tells.
            let _ = writeln!(io::stderr(), "{failure}");
            ExitCode::FAILURE
        }
    }
}
