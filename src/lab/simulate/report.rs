//! What a simulation found.

use std::collections::BTreeMap;

use bevy::math::DVec2;
use serde::Serialize;

use super::{
    Simulation,
    attempts::{Attempts, ShotTally},
    tally::{Heat, Tally},
};
use crate::{
    game::{Challenge, Journal},
    lab::Skill,
    level::Level,
};

/// The most escapes whose places are listed, and likewise for stuck balls.
const MOST_LISTED: usize = 100;

/// What a [`Simulation`] found. It serialises as `pinball simulate --json` prints it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The level's name.
    pub level: String,
    /// The simulation's seed.
    pub seed: u64,
    /// The autoplayer's skill.
    pub skill: Skill,
    /// The challenge that was played, if one was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub challenge: Option<Challenge>,
    /// How many games were played.
    pub games: u64,
    /// How many of those were given up.
    pub unfinished_games: u64,
    /// How many turns they had.
    pub balls: u64,
    /// How much game time they took.
    pub seconds: f64,
    /// How often a ball left through a gap in the cabinet.
    pub escapes: u64,
    /// How many ball searches there were.
    pub stuck_balls: u64,
    /// The middle one of the games' scores.
    pub median_score: u64,
    /// The middle one of the turns' lengths.
    pub median_ball_seconds: f64,
    /// The games' scores.
    pub score: Spread<u64>,
    /// The turns' lengths, without the time on the plunger.
    pub ball_seconds: Spread<f64>,
    /// The ways that balls went out.
    pub drains: Drains,
    /// How often each scoring part was set off.
    pub hits: BTreeMap<String, u64>,
    /// What came of the flips that were aimed at each part.
    pub shots: BTreeMap<String, ShotTally>,
    /// The parts with no hits.
    pub never_hit: Vec<String>,
    /// In how many games each mode started.
    pub modes: BTreeMap<String, u64>,
    /// How often each rule fired, and each prize was given.
    pub rules: BTreeMap<String, u64>,
    /// The points of all the games, by the id of the part, rule or feature that gave them.
    pub points: BTreeMap<String, u64>,
    /// The first hundred escapes.
    pub escape_places: Vec<Incident>,
    /// The first hundred ball searches.
    pub stuck_places: Vec<Incident>,
    /// The first hundred of those that found a ball going round the same parts.
    pub stuck_cycles: Vec<StuckCycle>,
    #[serde(skip)]
    pub(crate) heat: Heat,
}

/// The least of some numbers, their quartiles, and the greatest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Spread<T> {
    pub least: T,
    pub lower_quartile: T,
    pub median: T,
    pub upper_quartile: T,
    pub most: T,
}

/// How many balls passed the lowest flippers to their left, between them, and to their right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Drains {
    pub left_outlane: u64,
    pub middle: u64,
    pub right_outlane: u64,
}

/// When and where a ball escaped or stuck.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Incident {
    /// The number of the game.
    pub game: u64,
    /// The seconds from the start of that game.
    pub seconds: f64,
    /// The place, in mm.
    pub at: [f64; 2],
}

/// A ball that was going round the same parts with no help from the player.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct StuckCycle {
    /// When and where the ball search found it.
    #[serde(flatten)]
    pub place: Incident,
    /// The ids of the parts.
    pub parts: Vec<String>,
}

impl Incident {
    pub(super) fn new(game: u64, seconds: f64, at: DVec2) -> Self {
        Self { game, seconds: hundredths(seconds), at: at.to_array().map(hundredths) }
    }
}

fn hundredths(number: f64) -> f64 {
    (number * 100.0).round() / 100.0 + 0.0
}

impl<T: Copy + Default + PartialOrd> Spread<T> {
    fn of(numbers: impl Iterator<Item = T>) -> Self {
        let mut sorted: Vec<_> = numbers.collect();
        sorted.sort_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
        let at = |quarters: usize| {
            sorted.get(sorted.len().saturating_sub(1) * quarters / 4).copied().unwrap_or_default()
        };
        Self {
            least: at(0),
            lower_quartile: at(1),
            median: at(2),
            upper_quartile: at(3),
            most: at(4),
        }
    }
}

impl Report {
    /// Adds up the `tallies`. Only whole numbers are summed across them, so it does not matter
    /// which thread played which game.
    pub(super) fn new(
        simulation: &Simulation,
        level: &Level,
        tallies: &[Tally],
        journals: &[Journal],
        attempts: &[Attempts],
    ) -> Self {
        let sum = |count: &dyn Fn(&Tally) -> u64| tallies.iter().map(count).sum::<u64>();
        let mut games: Vec<_> = tallies.iter().flat_map(|tally| &tally.games).collect();
        games.sort_by_key(|game| game.number);
        let turns = || games.iter().flat_map(|game| &game.ball_seconds).copied();
        let escapes = || games.iter().flat_map(|game| &game.escapes).copied();
        let searches = || games.iter().flat_map(|game| &game.searches).copied();
        let (score, ball_seconds) =
            (Spread::of(games.iter().map(|game| game.score)), Spread::of(turns().map(hundredths)));

        let scoring = level.parts().iter().enumerate().filter(|(_, part)| part.score.is_some());
        let (mut hits, mut points) = (BTreeMap::new(), BTreeMap::new());
        for (index, part) in scoring {
            *hits.entry(part.id.to_string()).or_default() += sum(&|tally| tally.hits[index]);
        }
        for (source, more) in journals.iter().flat_map(|journal| &journal.points) {
            let sum: &mut u64 = points.entry(source.clone()).or_default();
            *sum = sum.saturating_add(*more);
        }
        let shots = level.parts().iter().enumerate().map(|(index, part)| {
            let tallies = attempts.iter().map(|attempts| attempts.tallies[index]);
            (part.id.to_string(), tallies.fold(ShotTally::default(), |sum, tally| sum + tally))
        });
        let firings = |id| journals.iter().filter_map(|journal| journal.firings.get(id)).sum();
        let rules = level.rules().list.iter().map(|rule| (rule.id.to_string(), firings(&rule.id)));
        let reached = |mode: String| {
            let games = sum(&|tally| tally.modes.get(&mode).copied().unwrap_or(0));
            (mode, games)
        };
        let mut heat = tallies.first().map(|tally| tally.heat.clone()).unwrap_or_default();
        for (cell, count) in heat.counts.iter_mut().enumerate() {
            *count = sum(&|tally| tally.heat.counts[cell]);
        }
        Self {
            level: level.name().into(),
            seed: simulation.seed,
            skill: simulation.skill,
            challenge: simulation.challenge,
            shots: shots.filter(|(_, tally)| tally.attempts > 0).collect(),
            games: games.len() as u64,
            unfinished_games: games.iter().filter(|game| !game.is_finished).count() as u64,
            balls: turns().count() as u64,
            seconds: hundredths(games.iter().map(|game| game.seconds).sum()),
            escapes: escapes().count() as u64,
            stuck_balls: searches().count() as u64,
            median_score: score.median,
            median_ball_seconds: ball_seconds.median,
            score,
            ball_seconds,
            drains: Drains {
                left_outlane: sum(&|tally| tally.drains.left_outlane),
                middle: sum(&|tally| tally.drains.middle),
                right_outlane: sum(&|tally| tally.drains.right_outlane),
            },
            never_hit: hits
                .iter()
                .filter(|(_, hits)| **hits == 0)
                .map(|(id, _)| id.clone())
                .collect(),
            hits,
            rules: rules.collect(),
            points,
            modes: level
                .rules()
                .modes
                .iter()
                .map(|mode| mode.id.to_string())
                .map(reached)
                .collect(),
            escape_places: escapes().take(MOST_LISTED).collect(),
            stuck_places: searches().take(MOST_LISTED).collect(),
            stuck_cycles: games
                .iter()
                .flat_map(|game| &game.cycles)
                .take(MOST_LISTED)
                .cloned()
                .collect(),
            heat,
        }
    }
}
