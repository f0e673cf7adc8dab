//! Which balls are near enough to meet.
//!
//! Each ball is on a leash, and two are listed as neighbours if their leashes would let them
//! touch. The list stands for as many ticks as every ball stays on its leash.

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
                && !balls.iter().zip(&self.leashes).all(|(ball, leash)| ball.stays_in(leash, 0.0))
        {
            self.rebuild(balls, 0.0);
        }
    }

    /// Makes sure that it still does, now that the paths of the `changed` balls are new.
    #[inline]
    pub fn cover(&mut self, balls: &[BallPath], changed: &[usize], now: f64) {
        if balls.len() > FEW
            && !changed.iter().all(|&index| balls[index].stays_in(&self.leashes[index], now))
        {
            self.rebuild(balls, now);
        }
    }

    fn rebuild(&mut self, balls: &[BallPath], now: f64) {
        let count = balls.len();
        // A slow ball may be struck at any moment, so it gets some of the others' speed.
        let usual = balls.iter().map(|ball| ball.travel.length()).sum::<f64>() / count as f64;
        self.leashes.clear();
        self.leashes.extend(balls.iter().map(|ball| {
            let leash = LEASH_RADII * ball.radius + LEASH_TICKS * (ball.travel.length() + usual);
            Capsule::disc(ball.at(now), ball.radius + leash)
        }));
        self.pairs.clear();
        self.pairs.reserve(PAIRS_PER_BALL * count);
        if count <= FEW {
            self.pairs.extend((0..count as u32).flat_map(|a| (0..a).map(move |b| (b, a))));
        } else {
            self.find_pairs();
        }
        self.list_by_ball();
    }

    /// Each pair is found by the ball with the longer leash.
    fn find_pairs(&mut self) {
        let mean_radius =
            self.leashes.iter().map(|leash| leash.radius).sum::<f64>() / self.leashes.len() as f64;
        self.grid.rebuild(
            self.leashes.iter().map(|leash| Capsule::disc(leash.start, 0.0)),
            2.0 * mean_radius,
        );
        for (index, leash) in self.leashes.iter().enumerate() {
            self.grid.visit(leash.start, leash.start, 2.0 * leash.radius + NEAR, |other| {
                let theirs = &self.leashes[other];
                let reach = leash.radius + theirs.radius + NEAR;
                let shorter = (theirs.radius < leash.radius)
                    | (theirs.radius == leash.radius) & (other < index);
                let pair = (index.min(other) as u32, index.max(other) as u32);
                if shorter & (leash.start.distance_squared(theirs.start) <= reach * reach) {
                    self.pairs.push(pair);
                }
            });
        }
    }

    /// A counting sort, as in the grid.
    fn list_by_ball(&mut self) {
        self.starts.clear();
        self.starts.resize(self.leashes.len() + 2, 0);
        let both_ways = || self.pairs.iter().flat_map(|&(a, b)| [(a as usize, b), (b as usize, a)]);
        both_ways().for_each(|(ball, _)| self.starts[ball + 2] += 1);
        for ball in 1..self.starts.len() {
            self.starts[ball] += self.starts[ball - 1];
        }
        self.others.clear();
        self.others.reserve(2 * self.pairs.capacity());
        self.others.resize(2 * self.pairs.len(), 0);
        both_ways().for_each(|(ball, other)| {
            self.others[self.starts[ball + 1] as usize] = other;
            self.starts[ball + 1] += 1;
        });
    }
}
