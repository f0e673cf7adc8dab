//! A run of flips at one delivery, each a little later than the last.

use std::{collections::BTreeMap, sync::Arc};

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

/// The later phases are tried at presses that are this many ms apart. Those between share the results.
pub(super) const PHASE_MS: f64 = 6.0;

/// Which flips of a sweep are followed on to their returns, which takes most of the time.
#[derive(Clone, Copy)]
pub(super) enum Following {
    None,
    /// One in so many of the flips that set off the same parts. The others share its return.
    OneIn(usize),
}

/// For each list of hits, the last return that was found, and how many flips have shared it.
#[derive(Default)]
struct Followed(BTreeMap<Vec<PartId>, (Arc<Sequel>, usize)>);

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
        delivery.start.spawn(&mut self.world);
        let (toys, near) = (
            Vec::from_iter(moving_toys(&mut self.world).iter().map(Toy::bounds)),
            1.5 * self.settings.ball_radius,
        );
        let is_near_toy = |shot: &Shot| {
            toys.iter().any(|&(min, max)| {
                shot.path.iter().any(|at| at.distance(at.clamp(min, max)) < near)
            })
        };
        let (mut shots, mut followed, phase_step) =
            (Vec::<Shot>::new(), Followed::default(), self.ticks_in_ms(PHASE_MS));
        self.branch_at(presses, |bench, press, checkpoint| {
            let mut flip = |bench: &mut Self| {
                let mut shot =
                    bench.flip(delivery, press, |hits| followed.is_stale(hits, following))?;
                followed.share_with(&mut shot);
                Some(shot)
            };
            let Some(mut shot) = flip(bench) else { return };
            if is_near_toy(&shot) {
                let is_recent = |later: &&Arc<[Shot]>| {
                    later.first().is_some_and(|first| press < first.press + phase_step)
                };
                let recent = shots.last().map(|last| &last.later_phases).filter(is_recent).cloned();
                shot.later_phases = recent.unwrap_or_else(|| {
                    let at_phase = |phase| {
                        checkpoint.rewind(&mut bench.world);
                        wind_toys(&mut bench.world, share_of_cycle(phase), 0.0);
                        flip(bench)
                    };
                    (1..PHASES).filter_map(at_phase).collect()
                });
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
                self.0.get(hits).is_none_or(|(_, shared)| shared + 1 >= flips)
            }
        }
    }

    /// Remembers a flip that has been followed, or gives the last return to one that has not.
    fn share_with(&mut self, shot: &mut Shot) {
        if let Some(sequel) = &shot.sequel {
            self.0.insert(shot.hits.clone(), (sequel.clone(), 0));
        } else if let Some((sequel, shared)) = self.0.get_mut(&shot.hits) {
            (shot.sequel, *shared) = (Some(sequel.clone()), *shared + 1);
        }
    }
}
