//! The moments at which a press makes one shot, and what comes of it.

use std::{collections::BTreeMap, f64::consts::SQRT_2, ops::Range};

use serde::Serialize;

use super::{
    delivery::{Delivery, Feed},
    flip::{Return, Shot},
    sweep::{PHASE_MS, PHASES},
};
use crate::{
    lab::skill::Skill,
    level::{Level, PartId},
    parts::Slingshot,
    physics::Settings,
};

/// A press that misses the window by at most this many ms is a near miss.
const NEAR_MS: f64 = 10.0;

/// One part, as a shot from one flipper and feed. It serialises as a row of `pinball shots --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Window {
    /// The flipper.
    pub flipper: PartId,
    /// Where the ball comes to it from.
    pub feed: Feed,
    /// The part that is shot.
    pub part: PartId,
    /// The longest unbroken run of moments at which a press makes the shot. With a moving toy in the
    /// way, it is that of the toy's best phase.
    pub window_ms: u64,
    /// How far along the resting bat the ball is at the middle of the window, in mm from the pivot.
    pub along_mm: i64,
    /// Whether the part is reached before the ball starts to fall. An inlane after a ramp is not.
    pub is_aimed: bool,
    /// How often each skill of player would make it.
    pub odds: Odds,
    /// The share of the made shots that end up in each place.
    pub returns: BTreeMap<Return, f64>,
    /// The median time from the press until a made shot is back at a flipper, if any comes back.
    pub return_seconds: Option<f64>,
    /// The share of the misses within 10 ms of the window that end up in each place.
    pub near_misses: BTreeMap<Return, f64>,
    /// The share of those misses that go up a ramp and roll back out.
    pub rejects: f64,
    /// The share of the time for which moving toys block the window.
    pub blocked: f64,
    /// The window, in ticks from the start of the delivery.
    #[serde(skip)]
    pub(crate) presses: Range<u64>,
    #[serde(skip)]
    pub(crate) phase: usize,
}

/// The share of its tries that a player of each [`Skill`] would make, by the scatter of its timing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Odds {
    pub novice: f64,
    pub average: f64,
    pub expert: f64,
}

impl Odds {
    /// The odds of a player who aims at the best moment. `made` has the chance that a press makes
    /// the shot, for moments that are `step` seconds apart.
    pub(super) fn of(made: &[f64], step: f64) -> Self {
        let made = Vec::from_iter((0..).zip(made).filter(|(_, chance)| **chance > 0.0));
        let [novice, average, expert] =
            [Skill::Novice, Skill::Average, Skill::Expert].map(|skill| {
                let below =
                    |steps: f64| libm::erf(steps * step / skill.timing_error() / SQRT_2) / 2.0;
                let aiming_at = |&(aim, _): &(i32, _)| {
                    let late =
                        made.iter().map(|&(moment, chance)| (f64::from(moment - aim), chance));
                    late.map(|(late, chance)| chance * (below(late + 0.5) - below(late - 0.5)))
                        .sum()
                };
                rounded(made.iter().map(aiming_at).fold(0.0, f64::max))
            });
        Self { novice, average, expert }
    }

    /// The odds at one skill. A player who flails has the novice's.
    pub(crate) fn at(self, skill: Skill) -> f64 {
        match skill {
            Skill::Novice | Skill::Flail => self.novice,
            Skill::Average => self.average,
            Skill::Expert => self.expert,
        }
    }
}

impl Window {
    /// The window of each part that a sweep reaches, from the earliest.
    pub(crate) fn all(flipper: &PartId, sweep: &[Shot], settings: &Settings) -> Vec<Self> {
        let mut parts = Vec::from_iter(at_all_phases(sweep).flat_map(|shot| &shot.hits));
        parts.sort();
        parts.dedup();
        let windows = parts.into_iter().filter_map(|part| Self::of(flipper, part, sweep, settings));
        let mut windows = Vec::from_iter(windows);
        windows.sort_by_key(|window| window.presses.start + window.presses.end);
        windows
    }

    /// The window of one part, if any flip of a sweep makes it. The flips are evenly spaced.
    pub(crate) fn of(
        flipper: &PartId,
        part: &PartId,
        sweep: &[Shot],
        settings: &Settings,
    ) -> Option<Self> {
        let makes = |shot: &Shot| shot.hits.contains(part);
        let runs = (0..PHASES)
            .rev()
            .map(|phase| (phase, longest_run(sweep, |shot| makes(shot.at_phase(phase)))));
        let step = if let [first, second, ..] = sweep { second.press - first.press } else { 1 };
        let seconds = step as f64 * settings.tick_seconds();
        // A later phase is known less exactly, so it is taken only if it is clearly better.
        let doubt = |phase| if phase == 0 { 0.0 } else { PHASE_MS / 1000.0 };
        let length =
            |(phase, run): &(usize, Range<usize>)| seconds * run.len() as f64 - doubt(*phase);
        let (phase, run) = runs
            .filter(|(_, run)| !run.is_empty())
            .max_by(|a, b| length(a).total_cmp(&length(b)))?;
        let made = || at_all_phases(sweep).filter(|shot| makes(shot));
        let chances = sweep.chunks(1).map(|flip| share(at_all_phases(flip), makes));
        let chances = Vec::from_iter(chances);

        let near = (NEAR_MS / 1000.0 / seconds).round() as usize;
        let around = &sweep[run.start.saturating_sub(near)..sweep.len().min(run.end + near)];
        let misses = || around.iter().map(|shot| shot.at_phase(phase)).filter(|shot| !makes(shot));
        let back = made()
            .filter_map(|shot| shot.sequel.as_ref())
            .filter(|sequel| matches!(sequel.to, Return::Flipper(_)));
        let mut times = Vec::from_iter(back.map(|sequel| sequel.seconds));
        times.sort_by(f64::total_cmp);
        let middle = sweep[run.start + run.len() / 2].at_phase(phase);
        Some(Self {
            flipper: flipper.clone(),
            feed: middle.feed.clone(),
            part: part.clone(),
            window_ms: (1000.0 * seconds * run.len() as f64).round() as u64,
            along_mm: middle.along.round() as i64,
            is_aimed: middle.hits[..middle.aimed].contains(part),
            odds: Odds::of(&chances, seconds),
            returns: returns(made()),
            return_seconds: times.get(times.len() / 2).copied().map(rounded),
            near_misses: returns(misses()),
            rejects: rounded(share(misses(), |shot| shot.is_rejected)),
            blocked: rounded(share(at_all_phases(&sweep[run.clone()]), |shot| !makes(shot))),
            presses: sweep[run.start].press..sweep[run.end - 1].press + step,
            phase,
        })
    }

    /// The flips of a sweep that are in this window.
    pub(crate) fn flips<'a>(&self, sweep: &'a [Shot]) -> Vec<&'a Shot> {
        let within = sweep.iter().filter(|shot| self.presses.contains(&shot.press));
        within.map(|shot| shot.at_phase(self.phase)).collect()
    }

    /// Whether it is a shot at this delivery.
    pub(crate) fn is_from(&self, delivery: &Delivery) -> bool {
        (&self.flipper, &self.feed) == (&delivery.flipper, &delivery.feed)
    }

    /// The place that most of its made shots end up in, with their share.
    pub(crate) fn usual_return(&self) -> Option<(&Return, f64)> {
        self.returns.iter().rev().map(|(to, share)| (to, *share)).max_by(|a, b| a.1.total_cmp(&b.1))
    }
}

/// The windows that a player would aim at. Nobody aims at a slingshot.
pub(crate) fn aimed_parts<'a>(
    windows: &'a [Window],
    level: &'a Level,
) -> impl Iterator<Item = &'a Window> {
    let is_slingshot = |id| level.part(id).is_some_and(|part| part.is::<Slingshot>());
    windows.iter().filter(move |window| window.is_aimed && !is_slingshot(&window.part))
}

/// The first of the longest runs of items that pass a test. It is empty if none does.
pub(super) fn longest_run<T>(items: &[T], passes: impl Fn(&T) -> bool) -> Range<usize> {
    let (mut longest, mut start) = (0..0, 0);
    for (index, item) in items.iter().enumerate() {
        if !passes(item) {
            start = index + 1;
        } else if index + 1 - start > longest.len() {
            longest = start..index + 1;
        }
    }
    longest
}

fn at_all_phases(sweep: &[Shot]) -> impl Iterator<Item = &Shot> {
    sweep.iter().flat_map(|shot| (0..PHASES).map(|phase| shot.at_phase(phase)))
}

fn share<'a>(shots: impl Iterator<Item = &'a Shot>, passes: impl Fn(&Shot) -> bool) -> f64 {
    let (passed, all) =
        shots.fold((0, 0), |(passed, all), shot| (passed + u32::from(passes(shot)), all + 1));
    f64::from(passed) / f64::from(all.max(1))
}

fn returns<'a>(shots: impl Iterator<Item = &'a Shot>) -> BTreeMap<Return, f64> {
    let (mut counts, mut all) = (BTreeMap::<Return, f64>::new(), 0.0);
    for sequel in shots.filter_map(|shot| shot.sequel.as_ref()) {
        *counts.entry(sequel.to.clone()).or_default() += 1.0;
        all += 1.0;
    }
    counts.values_mut().for_each(|count| *count = rounded(*count / all));
    counts
}

fn rounded(number: f64) -> f64 {
    (number * 1e4).round() / 1e4
}
