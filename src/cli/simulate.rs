//! `pinball simulate`

use std::{
    io::{self, Write},
    num::NonZeroUsize,
    path::PathBuf,
};

use clap::builder::{PathBufValueParser, TypedValueParser};

use super::{
    Failure,
    output::{PictureFile, progress_bar, unwritable},
    report::print,
};
use crate::{
    format::{error::require_id, terminal},
    game::Challenge,
    lab::{Simulation, Skill, untried_flippers},
    level::{
        Level,
        picture::{self, Lit, overlays},
    },
    player::storage::{FileKind, Guard},
};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A level file, or a name from `pinball list`
    level: PathBuf,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    games: u64,
    /// Play only the game of this number, counting from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    game: Option<u64>,
    /// The same seed gives the same games
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// How well the autoplayer plays
    #[arg(long, value_enum, default_value_t)]
    skill: Skill,
    /// Shoot this part whenever a flipper can, whatever is lit
    #[arg(long, value_name = "ID")]
    repeat: Option<String>,
    /// Start each game in this mode. It may be given more than once
    #[arg(long, value_name = "ID")]
    mode: Vec<String>,
    /// Play a short game in place of the level's own
    #[arg(long, value_enum)]
    challenge: Option<Challenge>,
    /// Give a game up after this much play
    #[arg(long, value_name = "MINUTES", default_value_t = 30.0, value_parser = super::positive)]
    longest_game: f64,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Draw where the ball spent its time: .svg or .png
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(PictureFile::named))]
    heatmap: Option<PictureFile>,
    /// Save the first game, or that of --game, for `pinball replay`
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(not_a_level))]
    replay: Option<PathBuf>,
}

fn not_a_level(path: PathBuf) -> Result<PathBuf, &'static str> {
    let is_level = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
    if is_level { Err("that is a level's name: end a replay's in .replay") } else { Ok(path) }
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let level = Level::load(&arguments.level)?;
    let mut guard = Guard::reading_level(&arguments.level, &level);
    arguments.heatmap.iter().try_for_each(|file| file.claim(&mut guard))?;
    if let Some(path) = &arguments.replay {
        guard.claim(path, FileKind::Replay).map_err(Failure::Other)?;
    }
    untried_flippers(&level).iter().for_each(|note| terminal::tell(format!("note: {note}")));
    let mut simulation = Simulation::new(arguments.games);
    simulation.games = arguments.game.map_or(simulation.games, |game| game..game + 1);
    (simulation.seed, simulation.skill) = (arguments.seed, arguments.skill);
    simulation.longest_game = 60.0 * arguments.longest_game;
    simulation.threads = arguments.threads.unwrap_or(simulation.threads);

    simulation.challenge = arguments.challenge;
    simulation.modes.clone_from(&arguments.mode);
    simulation.repeat.clone_from(&arguments.repeat);
    for id in &arguments.mode {
        let modes = level.rules().modes.iter().map(|mode| &mode.id.0[..]);
        require_id(id, "mode", modes).map_err(Failure::Other)?;
    }
    if let Some(id) = &arguments.repeat {
        let parts = level.parts().iter().map(|part| part.id.as_str());
        require_id(id, "part", parts).map_err(Failure::Other)?;
    }
    let bar = progress_bar(simulation.games.end - simulation.games.start, "games");
    let report = simulation.run(&level, || bar.inc(1));
    bar.finish_and_clear();
    let Some(report) = report else {
        let file = arguments.level.display();
        return Err(Failure::Other(format!(
            "{file} is a sandbox, so it has no game to play: add a `[[plunger]]`"
        )));
    };

    let mut out = io::stdout().lock();
    let printed = if arguments.json {
        terminal::json(&report).and_then(|json| writeln!(out, "{json}"))
    } else {
        print(&mut out, &report)
    };
    if let Some(file) = &arguments.heatmap {
        let mut picture = picture::plan(&level, Lit::AtTheStart);
        overlays::dim(&mut picture, 0.6);
        overlays::heat(&mut picture, &report.heat.counts, report.heat.columns, report.heat.side);
        file.save(&picture, level.name(), None)?;
    }
    if let Some(path) = &arguments.replay
        && let Some(replay) = simulation.record(&level, simulation.games.start)
    {
        replay.save(path).map_err(|error| unwritable(path, &error))?;
    }
    Ok(printed?)
}
