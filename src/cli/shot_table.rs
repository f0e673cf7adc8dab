//! A map of shots, as text.

use std::{
    io::{self, Write},
    iter::repeat_n,
};

use crate::{
    format::{
        numerals::grouped,
        terminal::{cut, printable},
    },
    lab::{Odds, PlungeWindow, Return, ShotMap, Window, aimed_parts},
    level::{Level, PartId},
};

/// The ms of a window that one mark of its bar stands for.
const MS_PER_MARK: u64 = 4;
/// The most marks in a bar.
const LONGEST_BAR: usize = 10;
/// The most letters of an id that are shown.
const LONGEST_ID: usize = 32;

pub(super) fn print(out: &mut impl Write, map: &ShotMap, level: &Level) -> io::Result<()> {
    writeln!(out, "{}: {} flips", printable(&map.level), grouped(map.flips as u64))?;
    let names =
        map.shots.iter().map(|shot| &shot.part).chain(map.plunger.iter().map(|shot| &shot.part));
    let width = names.map(|id| name(id).chars().count()).max().unwrap_or(0).max(8);
    let headings =
        format!("  {:width$} {:>7} {:LONGEST_BAR$}  novice average expert", "Shot", "window", "");
    for (delivery, _) in &map.sweeps {
        writeln!(
            out,
            "\n{} from {}",
            name(&delivery.flipper),
            printable(&delivery.feed.to_string())
        )?;
        let own = Vec::from_iter(map.shots.iter().filter(|shot| shot.is_from(delivery)).cloned());
        let aimed = Vec::from_iter(aimed_parts(&own, level));
        if aimed.is_empty() {
            writeln!(out, "  No flip makes a shot")?;
        } else {
            writeln!(out, "{headings}  {:<32} a near miss", "comes back to")?;
        }
        for shot in &aimed {
            let start = row(&shot.part, width, shot.window_ms, shot.odds);
            writeln!(
                out,
                "{}",
                format!("{start}  {:<32} {}", comeback(shot), risk(shot)).trim_end()
            )?;
        }
        let others = own.iter().filter(|shot| !aimed.contains(shot)).map(|shot| name(&shot.part));
        list(out, "  Also passed or struck", others)?;
        let blind = map
            .blind_spots
            .iter()
            .filter(|spot| (&spot.flipper, &spot.feed) == (&delivery.flipper, &delivery.feed));
        let blind = blind.map(|spot| {
            format!("{} to {} mm ({} ms)", spot.along_mm[0], spot.along_mm[1], spot.ms)
        });
        list(out, "  Hits nothing from", blind)?;
    }
    if !map.plunger.is_empty() {
        writeln!(out, "\nThe plunger\n{headings}  hold for")?;
    }
    for PlungeWindow { part, is_skill_shot, window_ms, from_ms, is_full_pull, odds } in &map.plunger
    {
        let full = if *is_full_pull { ", or a full pull" } else { "" };
        let skill = if *is_skill_shot { " (skill shot)" } else { "" };
        writeln!(
            out,
            "{}  {} ms{full}{skill}",
            row(part, width, *window_ms, *odds),
            from_ms + window_ms / 2
        )?;
    }
    writeln!(out)?;
    list(out, "No ball comes to", map.unfed.iter().map(name))?;
    if map.unreached.is_empty() && !map.shots.is_empty() {
        writeln!(out, "Every scoring part is reached.")?;
    }
    list(out, "No flip reaches", map.unreached.iter().map(name))
}

fn name(id: &PartId) -> String {
    printable(&cut(id.as_str(), LONGEST_ID))
}

fn row(
    part: &PartId,
    width: usize,
    window_ms: u64,
    Odds { novice, average, expert }: Odds,
) -> String {
    let bar = String::from_iter(repeat_n(
        '#',
        (window_ms.div_ceil(MS_PER_MARK) as usize).min(LONGEST_BAR),
    ));
    let [novice, average, expert] = [novice, average, expert].map(percent);
    format!(
        "  {:width$} {window_ms:>4} ms {bar:LONGEST_BAR$}  {novice:>6} {average:>7} {expert:>6}",
        name(part)
    )
}

fn comeback(shot: &Window) -> String {
    let Some((to, share)) = shot.usual_return() else { return String::new() };
    let time = shot.return_seconds.filter(|_| matches!(to, Return::Flipper(_)));
    let time = time.map(|seconds| format!(" in {seconds:.1} s")).unwrap_or_default();
    format!("{} {}{time}", printable(&to.to_string()), percent(share))
}

fn risk(shot: &Window) -> String {
    let drains = shot.near_misses.get(&Return::Drain).copied().unwrap_or(0.0);
    let risks = [("drains", drains), ("rolls back", shot.rejects)];
    let risks = risks
        .into_iter()
        .filter(|&(_, share)| share > 0.0)
        .map(|(what, share)| format!("{what} {}", percent(share)));
    let toy = (shot.blocked > 0.0)
        .then(|| format!("(a toy blocks {} of the window)", percent(shot.blocked)));
    Vec::from_iter(risks.chain(toy)).join(", ")
}

/// Prints a line of items, unless there are none.
fn list(
    out: &mut impl Write,
    heading: &str,
    items: impl Iterator<Item = String>,
) -> io::Result<()> {
    let items = Vec::from_iter(items);
    if items.is_empty() { Ok(()) } else { writeln!(out, "{heading}: {}", items.join(", ")) }
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}
