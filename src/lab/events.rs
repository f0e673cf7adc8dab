//! A log of what a table and its rules do, as CSV.

use std::{
    collections::BTreeSet,
    io::{self, Write},
};

use super::Machine;
use crate::{
    format::terminal::printable,
    game::{Cue, Game, Phase},
    level::PartId,
    table::{BallId, BallLost, BallSearch, Fired, Loss, Table},
};

/// The name of an event, its ball, and what it concerns.
type Row = (&'static str, Option<BallId>, String);

/// Writes the events of each tick. Some are messages, and the others are found by comparing the
/// tick with the last.
#[derive(Default)]
pub(super) struct EventLog {
    balls: BTreeSet<BallId>,
    game: Option<Game>,
}

impl EventLog {
    pub fn begin(out: &mut impl Write) -> io::Result<Self> {
        writeln!(out, "tick,player,score,event,ball,what").map(|()| Self::default())
    }

    pub fn write_tick(&mut self, machine: &Machine, out: &mut impl Write) -> io::Result<()> {
        let mut rows = table_rows(machine);
        let balls: BTreeSet<_> = machine.balls().iter().map(|ball| ball.id).collect();
        rows.extend(
            balls.difference(&self.balls).map(|&ball| ("serve", Some(ball), String::new())),
        );
        self.balls = balls;
        let game = machine.game();
        if let Some(game) = game {
            rows.extend(game_rows(machine, self.game.as_ref(), game));
        }
        self.game = game.cloned();

        let (tick, player) =
            (machine.ticks(), game.map(|game| format!("{},{}", game.up() + 1, game.score())));
        for (event, ball, what) in rows {
            let ball = ball.map(|ball| ball.0.to_string()).unwrap_or_default();
            writeln!(
                out,
                "{tick},{},{event},{ball},{}",
                player.as_deref().unwrap_or(","),
                field(&what)
            )?;
        }
        Ok(())
    }
}

fn table_rows(machine: &Machine) -> Vec<Row> {
    let world = machine.world();
    let hits = machine.messages::<Fired>().map(|fired| {
        let part = world.get::<PartId>(fired.part).map(ToString::to_string);
        ("hit", fired.ball.and_then(|ball| world.get(ball).copied()), part.unwrap_or_default())
    });
    let searches = machine.messages::<BallSearch>().map(|search| {
        let parts = search.cycle.iter().map(PartId::as_str);
        ("search", Some(search.ball), Vec::from_iter(parts).join(" "))
    });
    let losses = machine.messages::<BallLost>().map(|lost| {
        (if lost.how == Loss::Drained { "drain" } else { "escape" }, Some(lost.ball), String::new())
    });
    hits.chain(searches).chain(losses).collect()
}

fn game_rows(machine: &Machine, before: Option<&Game>, game: &Game) -> Vec<Row> {
    let level = machine.world().resource::<Table>().level();
    let mut rows = Vec::new();
    let mut add = |event, what: String| rows.push((event, None, what));
    let became = |is: fn(&Game) -> bool| is(game) && !before.is_some_and(is);
    if became(|game| game.phase == Phase::Playing) {
        add("turn", String::new());
    }
    let (player, was) = (game.player(), before.map(|old| &old.players()[game.up()]));
    let mut started = Vec::new();
    for cue in machine.messages::<Cue>() {
        match cue {
            Cue::Say(words) => add("say", words.clone()),
            Cue::ModeStarted(mode) => {
                started.push(mode);
                add("start", mode.clone());
            }
            Cue::Goal(goal) => add("goal", goal.clone()),
            Cue::Show(show) => add("show", show.clone()),
            Cue::TurnOver | Cue::Play(_) | Cue::Clip(_) | Cue::Scored { .. } => {}
        }
    }
    for mode in level.rules().modes.iter().map(|mode| &mode.id.0) {
        let has_run = started.contains(&mode) || was.is_some_and(|old| old.is_running(mode));
        if has_run && !player.is_running(mode) {
            add("stop", mode.clone());
        }
    }
    for counter in level.rules().counters.iter().map(|counter| &counter.id) {
        let number = player.counter(&counter.0);
        // A hurry-up's worth changes all the time.
        if number != was.map_or(0, |old| old.counter(&counter.0)) && !player.is_running(&counter.0)
        {
            add("change", format!("{counter} = {number}"));
        }
    }
    let music = game.music(level);
    if before.map(|old| old.music(level)).unwrap_or_default() != music {
        add("music", music.map(ToString::to_string).unwrap_or_default());
    }
    let endings = [
        ("tilt", became(Game::is_tilted)),
        ("turn_over", machine.messages::<Cue>().any(|cue| *cue == Cue::TurnOver)),
        ("game_over", became(|game| game.phase == Phase::Over)),
    ];
    endings.into_iter().filter(|(_, has)| *has).for_each(|(event, _)| add(event, String::new()));
    rows
}

/// An author's words as one CSV field. A first letter that a spreadsheet would take for a formula
/// is escaped.
fn field(words: &str) -> String {
    let guard = if words.starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    let words = format!("{guard}{}", printable(words));
    if words.contains([',', '"']) { format!("\"{}\"", words.replace('"', "\"\"")) } else { words }
}
