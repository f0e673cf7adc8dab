//! A run of flips at one delivery, each a little later than the last.

use std::sync::Arc;

use super::{
    bench::Bench,
    delivery::Delivery,
    flip::{Sequel, Shot},
};
use crate::{
    level::PartId,
    parts::{Toy, moving_toys, wind_toys},
};

/// A flip that goes near a moving toy is tried at this many even phases of the toy's motion.
pub(super) const PHASES: usize = 4;

/// Which flips of a sweep are followed on to their returns, which takes most of the time.
#[derive(Clone, Copy)]
pub(super) enum Following {
    None,
    /// Each flip that sets off other parts than the last did, and at least one in so many. The others
    /// are taken to return as the last one did.
    OneIn(usize),
}

/// The last flip that was followed at one phase.
#[derive(Default)]
struct Followed {
    hits: Vec<PartId>,
    sequel: Option<Arc<Sequel>>,
    flips_since: usize,
}

/// The share of their cycles that the toys have moved on by at one phase.
pub(super) fn share_of_cycle(phase: usize) -> f64 {
    phase as f64 / PHASES as f64
}

impl Bench {
    /// Flips at each of these rising numbers of ticks after the start of a delivery.
    pub fn sweep(
        &mut self,
        delivery: &Delivery,
        presses: impl Iterator<Item = u64>,
        following: Following,
    ) -> Vec<Shot> {
        self.reset();
        let (ball, radius) = (delivery.start.spawn(&mut self.world), self.settings.ball_radius);
        let toys = Vec::from_iter(moving_toys(&mut self.world).iter().map(Toy::bounds));
        let is_near_toy = |shot: &Shot| {
            toys.iter().any(|&(min, max)| {
                shot.path.iter().any(|at| at.distance(at.clamp(min, max)) < 1.5 * radius)
            })
        };
        let (mut shots, mut followed) = (Vec::new(), <[Followed; PHASES]>::default());
        self.branch_at(presses, |bench, press, checkpoint| {
            let mut flip = |bench: &mut Self, phase: usize| {
                let last = &mut followed[phase];
                let mut shot =
                    bench.flip((delivery, ball, press), |hits| last.is_stale(hits, following))?;
                last.share_with(&mut shot);
                Some(shot)
            };
            let Some(mut shot) = flip(bench, 0) else { return };
            if is_near_toy(&shot) {
                shot.later_phases.extend((1..PHASES).filter_map(|phase| {
                    checkpoint.rewind(&mut bench.world);
                    wind_toys(&mut bench.world, share_of_cycle(phase), 0.0);
                    flip(bench, phase)
                }));
            }
            shots.push(shot);
        });
        shots
    }
}

impl Followed {
    /// Whether a flip with these `hits` must be followed itself.
    fn is_stale(&self, hits: &[PartId], following: Following) -> bool {
        match following {
            Following::None => false,
            Following::OneIn(flips) => {
                self.sequel.is_none() || self.hits != hits || self.flips_since + 1 >= flips
            }
        }
    }

    /// Remembers a flip that has been followed, or gives the last return to one that has not.
    fn share_with(&mut self, shot: &mut Shot) {
        if shot.sequel.is_some() {
            *self = Self { hits: shot.hits.clone(), sequel: shot.sequel.clone(), flips_since: 0 };
        } else if self.hits == shot.hits {
            (shot.sequel, self.flips_since) = (self.sequel.clone(), self.flips_since + 1);
        }
    }
}
