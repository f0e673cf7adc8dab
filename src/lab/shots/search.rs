//! Finds a few shots quickly: flips that are far apart find a window, and close ones measure it.

use std::ops::Range;

use bevy::prelude::*;

use super::{
    bench::Bench,
    delivery::{Delivery, Feed},
    flip::Shot,
    situation::Situation,
    survey::FOLLOWED,
    sweep::{Following, share_of_cycle},
    window::Window,
};
use crate::{
    lab::threads::{all_cores, share_out},
    level::PartId,
    parts::wind_toys,
};

/// The ms between the first flips of a quick sweep. A narrower window may be missed.
const STRIDE_MS: f64 = 6.0;
/// The same from a cradle, where the ball is slow and so the windows are wide.
const CRADLE_STRIDE_MS: f64 = 12.0;

/// How to make one shot.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Aim {
    pub delivery: Delivery,
    pub part: PartId,
    /// The window, in ticks from the start of the delivery.
    pub presses: Range<u64>,
    pub window_ms: u64,
    phase: usize,
}

impl Aim {
    pub fn new(delivery: &Delivery, window: &Window) -> Self {
        let Window { part, presses, window_ms, phase, .. } = window.clone();
        Self { delivery: delivery.clone(), part, presses, window_ms, phase }
    }

    /// The tick at the middle of the window.
    pub fn best_press(&self) -> u64 {
        self.presses.start.midpoint(self.presses.end - 1)
    }

    /// Moves the toys on to where the shot needs them, for a delivery that starts in `seconds`.
    pub fn set_toys(&self, world: &mut World, seconds: f64) {
        wind_toys(world, share_of_cycle(self.phase), -seconds);
    }
}

pub(crate) struct Finder {
    bench: Bench,
    pub deliveries: Vec<Delivery>,
}

impl Finder {
    pub fn new(situation: &Situation) -> Self {
        let mut bench = Bench::new(situation);
        Self { deliveries: bench.deliveries(all_cores()), bench }
    }

    /// Flips that are `ms` apart, at the delivery of this index. None is followed to its return.
    pub fn scan(&mut self, index: usize, ms: f64) -> Vec<Shot> {
        let (delivery, step) = (&self.deliveries[index], self.bench.ticks_in_ms(ms));
        self.bench.sweep(delivery, delivery.presses.clone().step_by(step as usize), Following::None)
    }

    /// A quick sweep of the delivery of this index, which is exact in the parts that are aimed at.
    pub fn sweep(&mut self, index: usize) -> Vec<Shot> {
        let differ = |a: &Shot, b: &Shot| a.hits[..a.aimed] != b.hits[..b.aimed];
        self.bench.bisect(&self.deliveries[index], FOLLOWED, differ)
    }

    /// A quick sweep of each delivery, which is exact in these parts. It has no returns.
    pub fn sweeps_at(&self, parts: &[PartId]) -> Vec<Vec<Shot>> {
        let differ = |a: &Shot, b: &Shot| {
            parts.iter().any(|part| a.hits.contains(part) != b.hits.contains(part))
        };
        let situation = &self.bench.situation;
        let sweep = |bench: &mut Bench, delivery: &Delivery| {
            bench.bisect(delivery, Following::None, differ)
        };
        share_out(&self.deliveries, all_cores(), || Bench::new(situation), sweep)
    }

    /// Measures the widest window that a `scan` of one delivery has for a part, to the ms. Returns it
    /// with its flips.
    pub fn measure(
        &mut self,
        (index, scan): (usize, &[Shot]),
        part: &PartId,
        wants_returns: bool,
    ) -> Option<(Window, Vec<Shot>)> {
        let (delivery, settings) = (&self.deliveries[index], self.bench.settings);
        let rough = Window::of(&delivery.flipper, part, scan, &settings)?.presses;
        let before = scan
            .iter()
            .rfind(|shot| shot.press < rough.start)
            .map_or(rough.start, |shot| shot.press);
        let presses = (before..rough.end).step_by(self.bench.ticks_in_ms(1.0) as usize);
        let flips = self.bench.sweep(
            delivery,
            presses,
            if wants_returns { FOLLOWED } else { Following::None },
        );
        Some((Window::of(&delivery.flipper, part, &flips, &settings)?, flips))
    }
}

impl Bench {
    /// A flip for each ms of a delivery, of which few are played: some that are far apart, and then one
    /// halfway between any two that `differ`. Those between two that agree are taken to agree too.
    fn bisect(
        &mut self,
        delivery: &Delivery,
        following: Following,
        differ: impl Fn(&Shot, &Shot) -> bool,
    ) -> Vec<Shot> {
        let ms = if delivery.feed == Feed::Cradle { CRADLE_STRIDE_MS } else { STRIDE_MS };
        let step = self.ticks_in_ms(1.0);
        let stride = self.ticks_in_ms(ms).next_multiple_of(step);
        let presses = delivery.presses.clone().step_by(stride as usize);
        let mut played = self.sweep(delivery, presses, following);
        let halfway = |pair: &[Shot]| {
            let steps = (pair[1].press - pair[0].press) / step / 2;
            (steps > 0 && differ(&pair[0], &pair[1])).then_some(pair[0].press + steps * step)
        };
        for _ in 0..=(stride / step).ilog2() {
            let presses = Vec::from_iter(played.windows(2).filter_map(halfway));
            played.extend(self.sweep(delivery, presses.into_iter(), Following::None));
            played.sort_by_key(|shot| shot.press);
        }
        let filled = played.windows(2).flat_map(|pair| {
            let presses = (pair[0].press..pair[1].press).step_by(step as usize);
            presses.map(|press| Shot { press, ..pair[0].clone() })
        });
        filled.collect()
    }
}
