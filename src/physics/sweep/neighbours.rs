//! Which balls are near enough to meet.
//!
//! Each ball is on a leash, and two are listed as neighbours if their leashes would let them
//! touch. A ball that outruns its leash gets a new one and gains the neighbours there. Its old
//! ones do no harm, and are cleared away from time to time.

use super::{
    anchors::{Anchors, END, chain},
    path::{BallPath, Disc},
};
use crate::geometry::tolerance::NEAR;

/// Up to this many balls, it is quicker to call every pair neighbours.
const FEW: usize = 6;

/// A leash is this many ball radii plus this many ticks of the ball's travel. Longer ones are
/// renewed less often, but list more pairs.
const LEASH_RADII: f64 = 1.0;
const LEASH_TICKS: f64 = 4.0;

/// Room is kept for this many pairs for each ball, which is a packed heap, so that a crowd can
/// gather without a tick having to allocate.
const PAIRS_PER_BALL: usize = 24;

#[derive(Default)]
pub(super) struct Neighbours {
    /// For each ball, a disc that the whole of it stays in.
    leashes: Vec<Disc>,
    longest_leash: f64,
    /// How many leashes have been renewed since the pairs were last cleared.
    renewals: usize,
    pairs: Vec<[u32; 2]>,
    /// A ball's pairs are chained. Link `2 * p + side` is pair `p` as seen from that side of it.
    first_link: Vec<u32>,
    next_link: Vec<u32>,
    anchors: Anchors,
}

impl Neighbours {
    pub fn pairs(&self) -> &[[u32; 2]] {
        &self.pairs
    }

    #[inline]
    pub fn of(&self, ball: usize) -> impl Iterator<Item = usize> {
        chain(self.first_link[ball], &self.next_link)
            .map(|link| self.pairs[link / 2][1 - link % 2] as usize)
    }

    /// Whether the path of the ball at `index` leaves its leash.
    #[inline]
    pub fn is_outrun(&self, index: usize, ball: &BallPath) -> bool {
        self.leashes.len() > FEW
            && self.leashes.get(index).is_some_and(|leash| !ball.stays_in(leash, 0.0))
    }

    /// Makes sure that the list holds for every ball's path at the start of a tick.
    #[inline]
    pub fn cover_all(&mut self, balls: &[BallPath], outrun: impl Iterator<Item = usize>) {
        if balls.len() != self.leashes.len() || self.renewals > balls.len() {
            self.start_afresh(balls);
        } else {
            self.cover(balls, outrun, 0.0);
        }
    }

    /// Makes sure that it holds for the paths of the `changed` balls from `now` on.
    #[inline]
    pub fn cover(&mut self, balls: &[BallPath], changed: impl Iterator<Item = usize>, now: f64) {
        for index in changed.take_while(|_| balls.len() > FEW) {
            if !balls[index].stays_in(&self.leashes[index], now) {
                self.renewals += 1;
                self.anchors.remove(index, self.leashes[index].centre);
                self.leashes[index] = leash(&balls[index], now);
                self.introduce(index);
            }
        }
    }

    fn start_afresh(&mut self, balls: &[BallPath]) {
        let count = balls.len();
        (self.renewals, self.longest_leash) = (0, 0.0);
        self.leashes.clear();
        self.leashes.extend(balls.iter().map(|ball| leash(ball, 0.0)));
        self.pairs.clear();
        self.pairs.reserve(PAIRS_PER_BALL * count);
        self.next_link.clear();
        self.next_link.reserve(2 * PAIRS_PER_BALL * count);
        self.first_link.clear();
        self.first_link.resize(count, END);
        if count <= FEW {
            (0..count).for_each(|a| (0..a).for_each(|b| self.pair(a, b)));
        } else {
            let mean_radius =
                self.leashes.iter().map(|leash| leash.radius).sum::<f64>() / count as f64;
            self.anchors.clear(count, 3.0 * mean_radius);
            (0..count).for_each(|index| self.introduce(index));
        }
    }

    /// Pairs a ball that has a new leash with those that it can now reach.
    fn introduce(&mut self, index: usize) {
        let mine = self.leashes[index];
        self.longest_leash = self.longest_leash.max(mine.radius);
        for cell in self.anchors.cells_within(mine.centre, mine.radius + self.longest_leash + NEAR)
        {
            let mut other = self.anchors.first[cell];
            while other != END {
                let (theirs, them) = (self.leashes[other as usize], other as usize);
                let reach = mine.radius + theirs.radius + NEAR;
                if mine.centre.distance_squared(theirs.centre) <= reach * reach
                    && !self.of(index).any(|it| it == them)
                {
                    self.pair(index, them);
                }
                other = self.anchors.next[them];
            }
        }
        self.anchors.insert(index, mine.centre);
    }

    fn pair(&mut self, a: usize, b: usize) {
        let pair = [a.min(b), a.max(b)];
        self.pairs.push(pair.map(|ball| ball as u32));
        for ball in pair {
            let link = self.next_link.len() as u32;
            self.next_link.push(std::mem::replace(&mut self.first_link[ball], link));
        }
    }
}

fn leash(ball: &BallPath, now: f64) -> Disc {
    let radius = (1.0 + LEASH_RADII) * ball.radius + LEASH_TICKS * ball.travel.length();
    Disc { centre: ball.ahead(now, radius), radius }
}
