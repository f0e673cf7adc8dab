//! The plunger's shots: what the ball sets off first, for each length of pull.

use bevy::math::DVec2;
use serde::Serialize;

use super::{
    bench::{Bench, fired},
    delivery::BallStart,
    window::{Odds, longest_run},
};
use crate::{
    level::{Level, PartId},
    parts::Shooter,
    physics::{Button, Layer},
};

/// The longest that a plunged ball is followed, in seconds.
const LONGEST: f64 = 6.0;
/// The most pulls that are tried. They are a ms apart, unless a full pull takes longer than this.
const MOST_PULLS: f64 = 2000.0;

/// At least one pull in so many is played.
const STRIDE: usize = 6;

/// A part that a plunged ball can set off before any other.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlungeWindow {
    /// The part.
    pub part: PartId,
    /// Whether it is one of the level's skill shots.
    pub is_skill_shot: bool,
    /// The longest unbroken run of moments at which letting go makes the shot.
    pub window_ms: u64,
    /// How long the plunger has been held for when that window opens.
    pub from_ms: u64,
    /// Whether a full pull makes it, so that the player need not time it at all.
    pub is_full_pull: bool,
    /// How often each skill of player would make it.
    pub odds: Odds,
}

/// The ticks for which the first plunger is held in each try, from the shortest to a full pull.
pub(super) fn pulls(level: &Level) -> Vec<u64> {
    let plunger = level.parts_of::<Shooter>().next().filter(|(part, _)| part.on);
    let pulls = plunger.into_iter().flat_map(|(_, plunger)| {
        let settings = level.settings();
        let step = settings.ticks_in((plunger.pull_time / MOST_PULLS).max(0.001)).max(1);
        (1..=settings.ticks_in(plunger.pull_time).div_ceil(step)).map(move |steps| steps * step)
    });
    pulls.collect()
}

impl Bench {
    /// The first part that the ball sets off after each of these `pulls`, if it sets one off. Pulls
    /// between two near ones that agree are taken to agree too.
    pub fn plunge(&mut self, pulls: &[u64]) -> Vec<Option<PartId>> {
        let ends = pulls.iter().step_by(STRIDE).chain(pulls.last()).copied();
        let ends = self.try_pulls(&Vec::from_iter(ends));
        let runs =
            pulls.chunks(STRIDE).zip(ends.windows(2)).map(|(run, ends)| match ends[0] == ends[1] {
                true => vec![ends[0].clone(); run.len()],
                false => [&ends[..1], &self.try_pulls(&run[1..])].concat(),
            });
        runs.flatten().collect()
    }

    fn try_pulls(&mut self, pulls: &[u64]) -> Vec<Option<PartId>> {
        let level = self.situation.level.clone();
        let Some(&Shooter { at, direction, .. }) = level.plungers().next() else {
            return Vec::new();
        };
        self.reset();
        BallStart::rolling(&level, at, Layer::Playfield, DVec2::ZERO).spawn(&mut self.world);
        let (radius, mut firsts) = (self.settings.ball_radius, Vec::new());
        self.set(Button::Plunger, true);
        self.branch_at(pulls.iter().copied(), |bench, _, _| {
            let Some(ball) = bench.ball() else { return firsts.push(None) };
            bench.set(Button::Plunger, false);
            // However it ends, the tick that ended it has the answer.
            let _ = bench.watch(ball, LONGEST, |sighting| {
                let is_in_lane = direction.perp_dot(sighting.at - at).abs() < radius / 2.0;
                let falls_back = is_in_lane && sighting.velocity.dot(direction) <= 0.0;
                (falls_back || sighting.parts().next().is_some() || sighting.arrival().is_some())
                    .then_some(())
            });
            let mut own = fired(&bench.world, &level).filter(|&(_, by)| by == ball);
            firsts.push(own.next().map(|(part, _)| part.id.clone()));
        });
        firsts
    }
}

impl PlungeWindow {
    /// The window of each part among the `firsts`, which are those of all the level's [`pulls`].
    pub(super) fn all(level: &Level, firsts: &[Option<PartId>]) -> Vec<Self> {
        let step = pulls(level)
            .first()
            .map_or(0.0, |&ticks| ticks as f64 * level.settings().tick_seconds());
        let ms = |steps: usize| (1000.0 * step * steps as f64).round() as u64;
        let mut parts = Vec::from_iter(firsts.iter().flatten());
        parts.sort();
        parts.dedup();
        let mut windows = Vec::from_iter(parts.into_iter().map(|part| {
            let makes = |first: &Option<PartId>| first.as_ref() == Some(part);
            let (run, is_full_pull) =
                (longest_run(firsts, makes), firsts.last().is_some_and(makes));
            let chances = Vec::from_iter(firsts.iter().map(|first| f64::from(makes(first))));
            let certain = Odds { novice: 1.0, average: 1.0, expert: 1.0 };
            Self {
                part: part.clone(),
                is_skill_shot: level.rules().skill_shots.contains(part),
                window_ms: ms(run.len()),
                from_ms: ms(run.start + 1),
                is_full_pull,
                odds: if is_full_pull { certain } else { Odds::of(&chances, step) },
            }
        }));
        windows.sort_by_key(|window| window.from_ms);
        windows
    }
}
