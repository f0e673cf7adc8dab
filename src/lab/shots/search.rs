//! Finds a few shots quickly: flips that are far apart find a window, and close ones measure it.

use std::ops::Range;

use bevy::prelude::*;

use super::{
    bench::Bench,
    delivery::Delivery,
    flip::Shot,
    situation::Situation,
    survey::FOLLOWED,
    sweep::{Following, share_of_cycle},
    window::Window,
};
use crate::{level::PartId, parts::wind_toys};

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
        Self { deliveries: bench.deliveries(), bench }
    }

    /// Flips that are `ms` apart, at the delivery of this index. None is followed to its return.
    pub fn scan(&mut self, index: usize, ms: f64) -> Vec<Shot> {
        let (delivery, step) = (&self.deliveries[index], self.bench.ticks_in_ms(ms));
        self.bench.sweep(delivery, delivery.presses.clone().step_by(step as usize), Following::None)
    }

    /// A flip for each ms of the delivery of this index. They are played `ms` apart, with their returns,
    /// and a ms apart between two that differ. Those between two that agree are taken to agree too.
    pub fn sweep(&mut self, index: usize, ms: f64) -> Vec<Shot> {
        let (delivery, step) = (&self.deliveries[index], self.bench.ticks_in_ms(1.0) as usize);
        let stride = (self.bench.ticks_in_ms(ms) as usize).next_multiple_of(step);
        let rough = self.bench.sweep(delivery, delivery.presses.clone().step_by(stride), FOLLOWED);
        let between = |pair: &[Shot]| (pair[0].press..pair[1].press).step_by(step);
        let edges = rough.windows(2).filter(|pair| pair[0].hits != pair[1].hits);
        let edges = edges.flat_map(|pair| between(pair).skip(1));
        let mut played = self.bench.sweep(delivery, edges, Following::None).into_iter().peekable();
        let mut flips = Vec::new();
        for pair in rough.windows(2) {
            flips.extend(between(pair).map(|press| {
                let own = played.next_if(|shot| shot.press == press);
                own.unwrap_or_else(|| Shot { press, ..pair[0].clone() })
            }));
        }
        flips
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
