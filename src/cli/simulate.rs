//! `pinball simulate`

use std::{
    collections::HashSet,
    io::{self, Write},
    num::NonZeroUsize,
    path::PathBuf,
};

use clap::builder::{PathBufValueParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};

use super::{
    Failure,
    output::{PictureFile, unwritable},
};
use crate::{
    lab::{Incident, Report, Simulation, Skill, Spread, StuckCycle},
    level::Level,
    numerals::grouped,
    picture::{self, overlays},
    terminal::{self, printable},
};

/// How many places of escapes and of stuck balls are printed.
const PLACES: usize = 8;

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
    let is_level = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
    if is_level { Err("that is a level's name: end a replay's in .replay") } else { Ok(path) }
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let level = Level::load(&arguments.level)?;
    let mut simulation = Simulation::new(arguments.games);
    simulation.games = arguments.game.map_or(simulation.games, |game| game..game + 1);
    (simulation.seed, simulation.skill) = (arguments.seed, arguments.skill);
    simulation.longest_game = 60.0 * arguments.longest_game;
    simulation.threads = arguments.threads.unwrap_or(simulation.threads);

    // It draws itself only on a terminal.
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} games, {eta} left");
    let bar = ProgressBar::new(simulation.games.end - simulation.games.start);
    let bar = bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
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
        let mut picture = picture::at_rest(&level);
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

fn print(out: &mut impl Write, report: &Report) -> io::Result<()> {
    let (games, skill) = (report.games, format!("{:?}", report.skill).to_lowercase());
    let plural = if games == 1 { "" } else { "s" };
    writeln!(
        out,
        "{}: {} game{plural}, {skill} skill, seed {}\n",
        printable(&report.level),
        grouped(games),
        report.seed
    )?;
    row(out, "", ["least", "25%", "median", "75%", "most"].map(String::from))?;
    row(out, "Score", numbers(report.score).map(grouped))?;
    row(out, "Ball, seconds", numbers(report.ball_seconds).map(|it| format!("{it:.1}")))?;

    let drains = [report.drains.left_outlane, report.drains.middle, report.drains.right_outlane];
    let [left, middle, right] = drains.map(|it| percent(it, drains.iter().sum()));
    writeln!(out, "\nDrains: {left} left outlane, {middle} middle, {right} right outlane")?;

    let names = report.hits.keys().chain(report.modes.keys());
    let width = names.map(|name| name.chars().count()).max().unwrap_or(0).clamp(12, 40);
    writeln!(out, "\n{:width$} {:>12} {:>9}", "Part", "hits", "a game")?;
    for (part, &hits) in &report.hits {
        writeln!(
            out,
            "{:width$} {:>12} {:>9.2}",
            printable(part),
            grouped(hits),
            hits as f64 / games as f64
        )?;
    }
    if !report.modes.is_empty() {
        writeln!(out, "\n{:width$} {:>12} {:>9}", "Mode", "games", "share")?;
    }
    for (mode, &reached) in &report.modes {
        writeln!(
            out,
            "{:width$} {:>12} {:>9}",
            printable(mode),
            grouped(reached),
            percent(reached, games)
        )?;
    }
    let never_hit =
        if report.never_hit.is_empty() { "none".into() } else { report.never_hit.join(", ") };
    writeln!(out, "\nParts never hit: {}", printable(&never_hit))?;
    incidents(out, "Stuck balls", report.stuck_balls, &report.stuck_places)?;
    cycles(out, &report.stuck_cycles)?;
    incidents(out, "Escapes", report.escapes, &report.escape_places)?;
    if report.unfinished_games > 0 {
        writeln!(
            out,
            "Games given up, as they would not end: {}",
            grouped(report.unfinished_games)
        )?;
    }
    if let Some(Incident { game, seconds, .. }) =
        report.stuck_places.first().or(report.escape_places.first())
    {
        let from = (seconds - 20.0).max(0.0).floor();
        writeln!(
            out,
            "\nTo watch one, add `--game {game} --replay game.replay` to this command, then run\n`pinball replay game.replay --from {from}`."
        )?;
    }
    Ok(())
}

fn numbers<T>(spread: Spread<T>) -> [T; 5] {
    [spread.least, spread.lower_quartile, spread.median, spread.upper_quartile, spread.most]
}

fn row(out: &mut impl Write, name: &str, cells: [String; 5]) -> io::Result<()> {
    writeln!(out, "{name:13}{}", cells.map(|cell| format!(" {cell:>12}")).concat())
}

fn percent(part: u64, whole: u64) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64)
}

/// Prints each set of parts that a ball went round, with its first place.
fn cycles(out: &mut impl Write, listed: &[StuckCycle]) -> io::Result<()> {
    let mut seen = HashSet::new();
    for StuckCycle { place, parts } in
        listed.iter().filter(|it| seen.insert(&it.parts)).take(PLACES)
    {
        let [x, y] = place.at.map(|it| it.round() + 0.0);
        let parts = printable(&parts.join(", "));
        writeln!(out, "  The ball at ({x}, {y}) mm in game {} kept hitting {parts}", place.game)?;
    }
    Ok(())
}

/// Prints incidents, counting those within a few ball widths of each other as one place.
fn incidents(out: &mut impl Write, name: &str, count: u64, listed: &[Incident]) -> io::Result<()> {
    writeln!(out, "{name}: {}", if count == 0 { "none".into() } else { grouped(count) })?;
    let mut places: Vec<(Incident, usize)> = Vec::new();
    for &incident in listed {
        let is_near = |(first, _): &&mut (Incident, usize)| {
            (0..2).all(|it| (first.at[it] - incident.at[it]).abs() < 30.0)
        };
        match places.iter_mut().find(is_near) {
            Some((_, times)) => *times += 1,
            None => places.push((incident, 1)),
        }
    }
    places.sort_by_key(|&(_, times)| std::cmp::Reverse(times));
    let of = if count > listed.len() as u64 {
        format!(" of the first {}", listed.len())
    } else {
        String::new()
    };
    for (Incident { game, seconds, at: [x, y] }, times) in places.into_iter().take(PLACES) {
        let [x, y] = [x, y].map(|it| it.round() + 0.0);
        writeln!(out, "  {times}{of} at ({x}, {y}) mm, first in game {game} at {seconds:.1} s")?;
    }
    Ok(())
}
