//! Tells whether two points are in the same region between a set of overlapping capsules.
//!
//! Capsules that overlap are linked, and two points are apart exactly when some loop of links
//! runs round one and not the other. Each independent loop gets a random 64-bit label, and a
//! point's [`Region`] is the exclusive or of the labels of the loops around it. Unlike a flood
//! fill this has no resolution, so it sees a lane a hair wider than the ball on a table of any size.

use std::hash::BuildHasher;

use bevy::{
    math::DVec2,
    platform::{collections::HashMap, hash::FixedHasher},
};

use super::{Capsule, Grid};

/// The most links between capsules. Denser walls are not examined.
const MOST_LINKS: usize = 3_000_000;

/// Equal for two points if a path joins them without entering a capsule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Region(u64);

/// A path from one capsule's start to another's that stays inside the two.
struct Link {
    path: [DVec2; 4],
    /// The exclusive or of the labels of the loops that use this link.
    label: u64,
}

/// The height of a row of links, in mm. A link is listed in each row that it passes through.
const ROW: f64 = 100.0;
/// A link that passes through more rows than this is kept in a separate list, which is tried for
/// every point.
const MOST_ROWS: i32 = 4;

pub(super) struct Regions {
    links: Vec<Link>,
    rows: HashMap<i32, Vec<u32>>,
    tall: Vec<u32>,
}

fn row_of(point: DVec2) -> i32 {
    (point.y / ROW).floor() as i32
}

impl Regions {
    pub fn new(capsules: &[Capsule], grid: &Grid) -> Option<Self> {
        let mut links = Vec::new();
        let mut ends = vec![Vec::new(); capsules.len()];
        for (index, capsule) in capsules.iter().enumerate() {
            for other in overlapping(capsules, grid, index).filter(|&other| other < index) {
                let (here, there) = capsule.bridge(&capsules[other]);
                ends[index].push((other, links.len()));
                ends[other].push((index, links.len()));
                let label = FixedHasher.hash_one(links.len());
                links.push(Link {
                    path: [capsule.start, here, there, capsules[other].start],
                    label,
                });
            }
            if links.len() > MOST_LINKS {
                return None;
            }
        }
        // A link outside the spanning forest closes one loop and keeps its own label. A link of the
        // forest takes whatever balances the labels at its lower end, so that every loop is closed.
        for (capsule, upward) in spanning_forest(&ends).into_iter().rev() {
            let balance = ends[capsule].iter().fold(0, |sum, &(_, link)| sum ^ links[link].label);
            links[upward].label ^= balance;
        }
        links.retain(|link| link.label != 0);
        let (mut rows, mut tall) = (HashMap::<_, Vec<_>>::new(), Vec::new());
        for (index, link) in (0..).zip(&links) {
            let [top, bottom] = [DVec2::min, DVec2::max]
                .map(|most| row_of(link.path.into_iter().fold(link.path[0], most)));
            match bottom - top < MOST_ROWS {
                true => (top..=bottom).for_each(|row| rows.entry(row).or_default().push(index)),
                false => tall.push(index),
            }
        }
        Some(Self { links, rows, tall })
    }

    /// The region of a point outside all the capsules.
    pub fn at(&self, point: DVec2) -> Region {
        let crosses = |a: DVec2, b: DVec2| {
            (a.y > point.y) != (b.y > point.y) && ((b - a).perp_dot(point - a) > 0.0) == (b.y > a.y)
        };
        let crossed = |&&Link { path: [a, b, c, d], .. }: &&Link| {
            crosses(a, b) ^ crosses(b, c) ^ crosses(c, d)
        };
        let level = self.rows.get(&row_of(point)).into_iter().flatten().chain(&self.tall);
        let links = level.map(|&index| &self.links[index as usize]);
        Region(links.filter(crossed).fold(0, |sum, link| sum ^ link.label))
    }
}

/// The other capsules that overlap the one at `index`, each once.
pub(crate) fn overlapping(
    capsules: &[Capsule],
    grid: &Grid,
    index: usize,
) -> impl Iterator<Item = usize> {
    let capsule = capsules[index];
    let mut near = Vec::new();
    grid.visit(capsule.start, capsule.end(), capsule.radius, |other| near.push(other));
    near.sort_unstable();
    near.dedup();
    near.into_iter().filter(move |&other| {
        let (here, there) = capsule.bridge(&capsules[other]);
        other != index && here.distance(there) < capsule.radius + capsules[other].radius
    })
}

/// Each capsule but the roots, with the link that leads towards its root, parents first.
fn spanning_forest(ends: &[Vec<(usize, usize)>]) -> Vec<(usize, usize)> {
    let mut reached = vec![false; ends.len()];
    let mut forest = Vec::new();
    for root in 0..ends.len() {
        let mut open = if reached[root] { Vec::new() } else { vec![root] };
        reached[root] = true;
        while let Some(capsule) = open.pop() {
            for &(other, link) in &ends[capsule] {
                if !std::mem::replace(&mut reached[other], true) {
                    forest.push((other, link));
                    open.push(other);
                }
            }
        }
    }
    forest
}
