//! Which balls are near enough to meet.
//!
//! Each ball is on a leash, and two are listed as neighbours if their leashes would let them
//! touch. The list stands for as many ticks as every ball stays on its leash.

use bevy::math::DVec2;

use super::path::BallPath;
use crate::geometry::{Capsule, Grid, tolerance::NEAR};

/// Up to this many balls, it is quicker to call every pair neighbours.
const FEW: usize = 6;

/// A leash is this many ball radii plus this many ticks of the ball's travel. Longer ones are
/// renewed less often, but list more pairs.
const LEASH_RADII: f64 = 1.0;
const LEASH_TICKS: f64 = 4.0;

/// Room is kept for this many pairs for each ball, which is a packed heap, so that a crowd can
/// gather without a tick having to allocate.
const PAIRS_PER_BALL: usize = 16;

#[derive(Default)]
pub(super) struct Neighbours {
    /// For each ball, a disc that the whole of it stays in.
    leashes: Vec<Capsule>,
    grid: Grid,
    pairs: Vec<(u32, u32)>,
    /// The neighbours of ball `b` are `others[starts[b]..starts[b + 1]]`.
    starts: Vec<u32>,
    others: Vec<u32>,
}

impl Neighbours {
    pub fn pairs(&self) -> &[(u32, u32)] {
        &self.pairs
    }

    #[inline]
    pub fn of(&self, ball: usize) -> impl Iterator<Item = usize> {
        self.others[self.starts[ball] as usize..self.starts[ball + 1] as usize]
            .iter()
            .map(|&other| other as usize)
    }

    /// Makes sure that the list holds for every ball's path.
    #[inline]
    pub fn cover_all(&mut self, balls: &[BallPath]) {
        if balls.len() != self.leashes.len()
            || balls.len() > FEW
                && !balls.iter().zip(&self.leashes).all(|(ball, leash)| holds(leash, ball, 0.0))
        {
            self.rebuild(balls, 0.0);
        }
    }

    /// Makes sure that it still does, now that the paths of the `changed` balls are new.
    #[inline]
    pub fn cover(&mut self, balls: &[BallPath], changed: &[usize], now: f64) {
        if balls.len() > FEW
            && !changed.iter().all(|&index| holds(&self.leashes[index], &balls[index], now))
        {
            self.rebuild(balls, now);
        }
    }

    fn rebuild(&mut self, balls: &[BallPath], now: f64) {
        self.leashes.clear();
        self.leashes.extend(balls.iter().map(|ball| {
            let leash = LEASH_RADII * ball.radius + LEASH_TICKS * ball.travel.length();
            Capsule::disc(ball.at(now), ball.radius + leash)
        }));
        self.starts.clear();
        self.pairs.clear();
        self.pairs.reserve(PAIRS_PER_BALL * balls.len());
        self.others.clear();
        self.others.reserve(2 * PAIRS_PER_BALL * balls.len());

        if balls.len() > FEW {
            let mean_radius =
                self.leashes.iter().map(|leash| leash.radius).sum::<f64>() / balls.len() as f64;
            self.grid.rebuild(self.leashes.iter().copied(), 3.0 * mean_radius);
        }
        for (index, leash) in (0..).zip(&self.leashes) {
            let first = self.others.len();
            self.starts.push(first as u32);
            if balls.len() <= FEW {
                self.others.extend((0..balls.len() as u32).filter(|&other| other != index));
            } else {
                self.grid.visit(leash.start, leash.start, leash.radius, |other| {
                    let (theirs, other) = (&self.leashes[other], other as u32);
                    let reach = leash.radius + theirs.radius + NEAR;
                    let near = other != index
                        && leash.start.distance_squared(theirs.start) <= reach * reach;
                    if near && !self.others[first..].contains(&other) {
                        self.others.push(other);
                    }
                });
                // The order must not depend on when the list happened to be made.
                self.others[first..].sort_unstable();
            }
            self.pairs.extend(
                self.others[first..]
                    .iter()
                    .filter(|&&other| other > index)
                    .map(|&other| (index, other)),
            );
        }
        self.starts.push(self.others.len() as u32);
    }
}

#[inline]
fn holds(leash: &Capsule, ball: &BallPath, now: f64) -> bool {
    let slack = (leash.radius - ball.radius).max(0.0);
    let within = |point: DVec2| point.distance_squared(leash.start) <= slack * slack;
    within(ball.at(now)) & within(ball.at(1.0))
}
