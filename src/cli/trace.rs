//! `pinball trace`

use std::{
    io::{self, BufWriter, Write},
    num::NonZeroU64,
    path::PathBuf,
};

use super::{Failure, seconds};
use crate::{
    lab::{Hold, trace},
    level::Level,
    physics::Button,
};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A level file, or a name from `pinball list`
    level: PathBuf,
    /// How much game time to run
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
    seconds: f64,
    /// Print only every so many ticks
    #[arg(long, value_name = "TICKS", default_value = "1")]
    every: NonZeroU64,
    /// Hold left, right or plunger between two times, as in left:0.5-0.8; may be repeated
    #[arg(long, value_name = "BUTTON:FROM-TO", value_parser = hold)]
    hold: Vec<Hold>,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let level = Level::load(&arguments.level)?;
    let mut out = BufWriter::new(io::stdout().lock());
    trace(&level, arguments.seconds, arguments.every, &arguments.hold, &mut out)?;
    Ok(out.flush()?)
}

fn hold(text: &str) -> Result<Hold, String> {
    let form = "expected a button and two times, as in left:0.5-0.8";
    let (button, times) = text.split_once(':').ok_or(form)?;
    let button = match button {
        "left" => Button::Left,
        "right" => Button::Right,
        "plunger" => Button::Plunger,
        _ => return Err(format!("`{button}` is not `left`, `right` or `plunger`")),
    };
    // The dash between the times is not the one in an exponent, as in 1e-3.
    let (dash, _) =
        times.match_indices('-').find(|&(at, _)| !times[..at].ends_with(['e', 'E'])).ok_or(form)?;
    let (from, to) = (seconds(&times[..dash])?, seconds(&times[dash + 1..])?);
    if to < from {
        return Err(format!("the hold ends at {to} s, before it starts at {from} s"));
    }
    Ok(Hold { button, seconds: from..to })
}
