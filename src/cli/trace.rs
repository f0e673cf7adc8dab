//! `pinball trace`

use std::{
    io::{self, BufWriter, Write},
    num::NonZeroU64,
    path::PathBuf,
};

use super::{Failure, seconds};
use crate::{
    game::Setup,
    lab::{Hold, Trace},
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
    /// Nudge left, right or up at a time, as in up:1.5; may be repeated
    #[arg(long, value_name = "WAY:AT", value_parser = nudge)]
    nudge: Vec<(Button, f64)>,
    /// How many players take turns
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=4))]
    players: u8,
    /// Decides all that is left to chance
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Print the hits, drains, modes and other events, in place of the paths
    #[arg(long, conflicts_with = "every")]
    events: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let level = Level::load(&arguments.level)?;
    let mut out = BufWriter::new(io::stdout().lock());
    let setup = Setup::seeded(arguments.seed).with_players(arguments.players);
    let trace = Trace::new(&level, setup, arguments.seconds, &arguments.hold, &arguments.nudge);
    match arguments.events {
        true => trace.write_events(&mut out)?,
        false => trace.write_paths(arguments.every, &mut out)?,
    }
    Ok(out.flush()?)
}

fn nudge(text: &str) -> Result<(Button, f64), String> {
    let (way, at) = text.split_once(':').ok_or("expected a way and a time, as in up:1.5")?;
    let button = match way {
        "left" => Button::NudgeLeft,
        "right" => Button::NudgeRight,
        "up" => Button::NudgeUp,
        _ => return Err(format!("`{way}` is not `left`, `right` or `up`")),
    };
    Ok((button, seconds(at)?))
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
