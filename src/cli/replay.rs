//! `pinball replay`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use super::{Failure, play::open_window};
use crate::{
    format::{
        numerals::grouped,
        terminal::{printable, tell},
    },
    lab::Replay,
    player::Opening,
};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A replay file
    file: PathBuf,
    /// Play it again with no window, and name the first moment that differs
    #[arg(long)]
    verify: bool,
    /// Start watching so many seconds in
    #[arg(long, value_name = "S", default_value_t = 0.0, value_parser = super::seconds, conflicts_with = "verify")]
    from: f64,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let replay = Replay::load(&arguments.file)?;
    let scores: Vec<_> = replay.scores().iter().copied().map(grouped).collect();
    let (name, state) =
        (printable(replay.level().name()), if replay.is_finished() { "" } else { ", unfinished" });
    let mut out = io::stdout();
    let printed = writeln!(
        out,
        "{name}: {} points in {:.1} s{state}",
        scores.join(" and "),
        replay.seconds()
    );
    if !arguments.verify {
        return open_window(Opening::Replay { replay: Box::new(replay), from: arguments.from });
    }
    if let Err(difference) = replay.verify() {
        if !replay.has_same_physics() {
            tell(
                "note: this replay was made under other physics, and its game met a fault that has since been corrected; the result shown is the recorded one",
            );
        }
        return Err(Failure::Other(format!("{}: {difference}", arguments.file.display())));
    }
    Ok(printed.and_then(|()| writeln!(out, "It plays out exactly as recorded."))?)
}
