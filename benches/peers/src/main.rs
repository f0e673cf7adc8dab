//! Times pinball's physics against other engines on the same levels, and measures how it scales.

mod allocator;
mod costs;
mod engines;
mod leaks;
mod race;
mod scene;
mod scenes;

use std::{path::PathBuf, process::ExitCode};

use clap::Parser;
use pinball::level::Level;

use self::scene::Scene;

/// Times pinball's physics against rapier2d, Box2D and avian2d.
#[derive(Parser)]
#[command(bin_name = "cargo bench --")]
struct Arguments {
    /// Level files, of which the walls and balls are used [default: four scenes of posts]
    levels: Vec<PathBuf>,
    /// The game time that each engine runs
    #[arg(long, default_value_t = 10.0)]
    seconds: f64,
    /// Leave this engine out; may be repeated
    #[arg(long, value_name = "ENGINE")]
    skip: Vec<String>,
    /// Measure our own scaling, allocations, memory and loading instead
    #[arg(long, conflicts_with_all = ["levels", "skip"])]
    costs: bool,
    /// Passed by `cargo bench`
    #[arg(long = "bench", hide = true)]
    _bench: bool,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    if arguments.costs {
        costs::report(arguments.seconds);
        return ExitCode::SUCCESS;
    }
    let levels = match arguments.levels.iter().map(Level::load).collect::<Result<Vec<_>, _>>() {
        Ok(levels) if levels.is_empty() => scenes::ALL.iter().map(scenes::Posts::level).collect(),
        Ok(levels) => levels,
        Err(error) => {
            eprintln!("{error}");
            return ExitCode::FAILURE;
        }
    };
    let wanted = |entry: &&engines::Entry| {
        !arguments.skip.iter().any(|name| name.eq_ignore_ascii_case(entry.name))
    };
    let engines: Vec<_> = engines::ALL.iter().filter(wanted).collect();
    race::report(levels.iter().map(Scene::of), &engines, arguments.seconds);
    ExitCode::SUCCESS
}
