//! Detects a ball that keeps going round the same parts with no help from the player.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::format::ids::PartId;

/// A ball is in a cycle when it has hit no new part for this many seconds, and has made [`REPEATS`]
/// hits on old ones.
const SECONDS: f64 = 30.0;
const REPEATS: u32 = 4;

/// The seconds that a ball is [`Ignored`] for once its cycle has been found.
const REST: f64 = 5.0;

/// A ball has left its cycle when its next hit is this many seconds late.
const OVERDUE: f64 = 1.0;
/// A ball slower than this, in mm/s, is not on its way to a hit.
const STOPPED: f64 = 20.0;

#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[reflect(opaque, Component)]
#[serde(default)]
pub(crate) struct Cycle {
    /// The parts that it has hit, and how often each has been hit since the last new one.
    hits: BTreeMap<PartId, u32>,
    /// The seconds since it last hit a new part.
    seconds: f64,
    /// The seconds for which it is still ignored.
    rest: f64,
    /// The seconds since its last hit.
    since_hit: f64,
    /// The longest time between two hits since it last hit a new part.
    longest_gap: f64,
}

/// Marks a ball that no part catches or kicks, so that it rolls out of its cycle.
#[derive(Component, Clone, Copy, Debug, Reflect)]
#[reflect(opaque, Component)]
pub(crate) struct Ignored;

impl Cycle {
    pub fn hit(&mut self, part: &PartId) {
        match self.hits.get_mut(part) {
            Some(repeats) => {
                *repeats = repeats.saturating_add(1);
                self.longest_gap = self.longest_gap.max(self.since_hit);
            }
            None => {
                self.start_again();
                self.hits.insert(part.clone(), 0);
            }
        }
        self.since_hit = 0.0;
    }

    /// Forgets the parts that it has hit, because the player has touched it.
    pub fn help(&mut self) {
        self.hits.clear();
        self.seconds = 0.0;
    }

    pub fn advance(&mut self, seconds: f64) {
        (self.seconds, self.rest) = (self.seconds + seconds, (self.rest - seconds).max(0.0));
        self.since_hit += seconds;
    }

    pub fn is_ignored(&self) -> bool {
        self.rest > 0.0
    }

    /// If the ball is in a cycle, starts its rest and returns the parts that it is still going
    /// round. The list is empty if it has since stopped somewhere else. `speed` is the ball's, in
    /// mm/s.
    pub fn interrupt(&mut self, speed: f64) -> Option<Vec<PartId>> {
        let repeats = || self.hits.values().copied().fold(0, u32::saturating_add);
        if self.seconds < SECONDS || repeats() < REPEATS {
            return None;
        }
        let is_going_round =
            self.since_hit < OVERDUE + if speed < STOPPED { 0.0 } else { self.longest_gap };
        let repeated = self.hits.iter().filter(|(_, repeats)| is_going_round && **repeats > 0);
        let parts = repeated.map(|(part, _)| part.clone()).collect();
        self.start_again();
        self.rest = REST;
        Some(parts)
    }

    fn start_again(&mut self) {
        self.hits.values_mut().for_each(|repeats| *repeats = 0);
        (self.seconds, self.longest_gap) = (0.0, 0.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_ball_that_is_still_going_round_is_reported_with_its_parts() {
        let pop = PartId("pop".into());
        for (hits, speed, parts) in [(60, 500.0, vec![pop.clone()]), (40, 0.0, vec![])] {
            let mut cycle = Cycle::default();
            for half_second in 0..60 {
                if half_second < hits {
                    cycle.hit(&pop);
                }
                cycle.advance(0.5);
            }
            assert_eq!(cycle.interrupt(speed), Some(parts));
        }
    }
}
