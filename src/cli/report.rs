//! A simulation's report, as text.

use std::{
    collections::HashSet,
    io::{self, Write},
};

use crate::{
    format::{numerals::grouped, terminal::printable},
    lab::{Incident, Report, ShotTally, Spread, StuckCycle},
};

/// The most places of escapes, and of stuck balls, that are printed.
const PLACES: usize = 8;
/// The most sources of points that are printed.
const SOURCES: usize = 15;

pub(super) fn print(out: &mut impl Write, report: &Report) -> io::Result<()> {
    let (games, skill) = (report.games, format!("{:?}", report.skill).to_lowercase());
    let challenge = report
        .challenge
        .map(|challenge| format!(" of {}", challenge.title().to_lowercase()))
        .unwrap_or_default();
    let plural = if games == 1 { "" } else { "s" };
    writeln!(
        out,
        "{}: {} game{plural}{challenge}, {skill} skill, seed {}\n",
        printable(&report.level),
        grouped(games),
        report.seed
    )?;
    row(out, "", ["least", "25%", "median", "75%", "most"].map(String::from))?;
    row(out, "Score", numbers(report.score).map(grouped))?;
    row(out, "Ball, seconds", numbers(report.ball_seconds).map(|seconds| format!("{seconds:.1}")))?;

    let drains = [report.drains.left_outlane, report.drains.middle, report.drains.right_outlane];
    let [left, middle, right] = drains.map(|count| percent(count, drains.iter().sum()));
    writeln!(out, "\nDrains: {left} left outlane, {middle} middle, {right} right outlane")?;

    let names = report.hits.keys().chain(report.modes.keys()).chain(report.rules.keys());
    let width = names.map(|name| name.chars().count()).max().unwrap_or(0).clamp(17, 40);
    shots(out, report, width)?;
    let mut table = |headings: [&str; 3], rows: Vec<(&String, u64, String)>| {
        let [name, number, share] = headings;
        if !rows.is_empty() {
            writeln!(out, "\n{name:width$} {number:>15} {share:>9}")?;
        }
        rows.iter().try_for_each(|(name, number, share)| {
            writeln!(out, "{:width$} {:>15} {share:>9}", printable(name), grouped(*number))
        })
    };
    let each_game = |(id, &count)| (id, count, format!("{:.2}", count as f64 / games as f64));
    let share_of = |whole| move |(id, &part)| (id, part, percent(part, whole));
    let mut sources: Vec<_> = report.points.iter().collect();
    sources.sort_by_key(|&(_, points)| std::cmp::Reverse(points));
    let all_points = report.points.values().copied().fold(0, u64::saturating_add);
    let sources = sources.into_iter().take(SOURCES).map(share_of(all_points));
    table(["Part", "hits", "a game"], report.hits.iter().map(each_game).collect())?;
    table(["Mode", "games", "share"], report.modes.iter().map(share_of(games)).collect())?;
    table(["Rule", "firings", "a game"], report.rules.iter().map(each_game).collect())?;
    table(["Most points", "points", "share"], sources.collect())?;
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

fn shots(out: &mut impl Write, report: &Report, width: usize) -> io::Result<()> {
    let mut line = |name: &str, cells: [String; 5]| {
        let cells = cells.map(|cell| format!(" {cell:>9}")).concat();
        writeln!(out, "{}", format!("{:width$}{cells}", printable(name)).trim_end())
    };
    if !report.shots.is_empty() {
        line("", Default::default())?;
        line("", ["", "", "", "drains", "drains"].map(String::from))?;
        line(
            "Aimed at",
            ["attempts", "made", "rejected", "if made", "if missed"].map(String::from),
        )?;
    }
    report.shots.iter().try_for_each(|(part, tally)| {
        let ShotTally { attempts, makes, rejects, drains_after_makes, drains_after_misses } =
            *tally;
        let share = |part, whole| if whole == 0 { String::new() } else { percent(part, whole) };
        let (if_made, if_missed) =
            (share(drains_after_makes, makes), share(drains_after_misses, attempts - makes));
        line(
            part,
            [
                grouped(attempts),
                share(makes, attempts),
                share(rejects, attempts),
                if_made,
                if_missed,
            ],
        )
    })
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
        listed.iter().filter(|cycle| seen.insert(&cycle.parts)).take(PLACES)
    {
        let [x, y] = place.at.map(|coordinate| coordinate.round() + 0.0);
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
            (0..2).all(|axis| (first.at[axis] - incident.at[axis]).abs() < 30.0)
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
        let [x, y] = [x, y].map(|coordinate| coordinate.round() + 0.0);
        writeln!(out, "  {times}{of} at ({x}, {y}) mm, first in game {game} at {seconds:.1} s")?;
    }
    Ok(())
}
