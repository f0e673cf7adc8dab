//! The broad phase between balls: a Verlet neighbour list.
//!
//! Each ball has a skin, which is a disc that it stays in, and two are a pair if their skins touch.
//! A ball that leaves its skin gets a new one and gains the pairs there. Its old pairs do no harm,
//! and go when the list is rebuilt.

use super::{
    path::{BallPath, Disc},
    spatial_hash::{END, SpatialHash, chain},
};
use crate::geometry::tolerance::CONTACT_MARGIN;

/// With this many balls or fewer, it is quicker to treat every pair as neighbours.
const FEW: usize = 6;

/// A skin's margin, in ball radii. A larger skin is renewed less often, but lists more pairs.
const SKIN_RADII: f64 = 1.0;
/// A skin's further margin, in ticks of the ball's travel.
const SKIN_TICKS: f64 = 4.0;

/// Capacity is reserved for this many pairs for each ball. That is a packed heap, so a crowd can
/// gather without a tick having to allocate.
const PAIRS_PER_BALL: usize = 24;

#[derive(Default)]
pub(super) struct NeighbourList {
    /// For each ball, a disc that the whole of it stays in.
    skins: Vec<Disc>,
    largest_skin: f64,
    /// How many skins have been renewed since the pairs were last cleared.
    renewals: usize,
    pairs: Vec<[u32; 2]>,
    /// A ball's pairs are chained. Link `2 * p + side` is pair `p` as seen from that side of it.
    first_link: Vec<u32>,
    next_link: Vec<u32>,
    spatial_hash: SpatialHash,
}

impl NeighbourList {
    pub fn pairs(&self) -> &[[u32; 2]] {
        &self.pairs
    }

    #[inline]
    pub fn of(&self, ball: usize) -> impl Iterator<Item = usize> {
        chain(self.first_link[ball], &self.next_link)
            .map(|link| self.pairs[link / 2][1 - link % 2] as usize)
    }

    /// Whether the path of the ball at `index` leaves its skin.
    #[inline]
    pub fn leaves_skin(&self, index: usize, ball: &BallPath) -> bool {
        self.skins.len() > FEW
            && self.skins.get(index).is_some_and(|skin| !ball.stays_in(skin, 0.0))
    }

    /// Updates the list to cover every ball's path at the start of a tick.
    #[inline]
    pub fn cover_all(&mut self, balls: &[BallPath], outside_skin: impl Iterator<Item = usize>) {
        if balls.len() != self.skins.len() || self.renewals > balls.len() {
            self.rebuild(balls);
        } else {
            self.cover(balls, outside_skin, 0.0);
        }
    }

    /// Updates the list to cover the paths of the `changed` balls from `now` on.
    #[inline]
    pub fn cover(&mut self, balls: &[BallPath], changed: impl Iterator<Item = usize>, now: f64) {
        for index in changed.take_while(|_| balls.len() > FEW) {
            if !balls[index].stays_in(&self.skins[index], now) {
                self.renewals += 1;
                self.spatial_hash.remove(index, self.skins[index].centre);
                self.skins[index] = skin(&balls[index], now);
                self.add_pairs(index);
            }
        }
    }

    fn rebuild(&mut self, balls: &[BallPath]) {
        let count = balls.len();
        (self.renewals, self.largest_skin) = (0, 0.0);
        self.skins.clear();
        self.skins.extend(balls.iter().map(|ball| skin(ball, 0.0)));
        self.pairs.clear();
        self.pairs.reserve(PAIRS_PER_BALL * count);
        self.next_link.clear();
        self.next_link.reserve(2 * PAIRS_PER_BALL * count);
        self.first_link.clear();
        self.first_link.resize(count, END);
        if count <= FEW {
            (0..count).for_each(|a| (0..a).for_each(|b| self.pair(a, b)));
        } else {
            let mean_radius = self.skins.iter().map(|skin| skin.radius).sum::<f64>() / count as f64;
            self.spatial_hash.clear(count, 3.0 * mean_radius);
            (0..count).for_each(|index| self.add_pairs(index));
        }
    }

    /// Pairs a ball that has a new skin with those that it can now reach.
    fn add_pairs(&mut self, index: usize) {
        let mine = self.skins[index];
        self.largest_skin = self.largest_skin.max(mine.radius);
        for cell in self
            .spatial_hash
            .cells_within(mine.centre, mine.radius + self.largest_skin + CONTACT_MARGIN)
        {
            let mut other = self.spatial_hash.first[cell];
            while other != END {
                let (theirs, them) = (self.skins[other as usize], other as usize);
                let reach = mine.radius + theirs.radius + CONTACT_MARGIN;
                if mine.centre.distance_squared(theirs.centre) <= reach * reach
                    && !self.of(index).any(|known| known == them)
                {
                    self.pair(index, them);
                }
                other = self.spatial_hash.next[them];
            }
        }
        self.spatial_hash.insert(index, mine.centre);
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

fn skin(ball: &BallPath, now: f64) -> Disc {
    let radius = (1.0 + SKIN_RADII) * ball.radius + SKIN_TICKS * ball.travel.length();
    Disc { centre: ball.ahead(now, radius), radius }
}
