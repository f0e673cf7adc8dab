//! A spatial hash of the centres of the balls' skins.

use bevy::math::DVec2;

/// Ends a chain.
pub(super) const END: u32 = u32::MAX;

/// The links of a chain, where `next` holds the one after each.
pub(super) fn chain(first: u32, next: &[u32]) -> impl Iterator<Item = usize> {
    let known = |link: u32| (link != END).then_some(link as usize);
    std::iter::successors(known(first), move |&link| known(next[link]))
}

/// A square grid that wraps around. Unlike in the walls' grid, each cell is a linked list, so that
/// one ball can be moved without touching the rest.
#[derive(Default)]
pub(super) struct SpatialHash {
    cells_per_mm: f64,
    /// The cells along one side, which is a power of two.
    side: i64,
    /// The first ball in each cell.
    pub first: Vec<u32>,
    /// The next ball in the same cell, for each ball.
    pub next: Vec<u32>,
}

impl SpatialHash {
    pub fn clear(&mut self, balls: usize, cell: f64) {
        let side = (3 * balls.isqrt()).next_power_of_two();
        (self.side, self.cells_per_mm) = (side as i64, 1.0 / cell);
        self.first.clear();
        self.first.resize(side * side, END);
        self.next.resize(balls, END);
    }

    /// The cells within `reach` of `centre`, each listed once.
    pub fn cells_within(&self, centre: DVec2, reach: f64) -> impl Iterator<Item = usize> + use<> {
        let (side, [left, top], [right, bottom]) =
            (self.side, self.lines(centre - reach), self.lines(centre + reach));
        let wrapped = move |from: i64, to: i64| {
            (from..(to + 1).min(from + side)).map(move |line| line & (side - 1))
        };
        wrapped(top, bottom).flat_map(move |row| {
            wrapped(left, right).map(move |column| (row * side + column) as usize)
        })
    }

    /// The column and row, before wrapping. The two cells on either side of zero share a number.
    fn lines(&self, point: DVec2) -> [i64; 2] {
        (point * self.cells_per_mm).as_ivec2().as_i64vec2().to_array()
    }

    fn cell(&self, point: DVec2) -> usize {
        let [column, row] = self.lines(point).map(|line| line & (self.side - 1));
        (row * self.side + column) as usize
    }

    pub fn insert(&mut self, ball: usize, at: DVec2) {
        let cell = self.cell(at);
        self.next[ball] = std::mem::replace(&mut self.first[cell], ball as u32);
    }

    pub fn remove(&mut self, ball: usize, at: DVec2) {
        let cell = self.cell(at);
        let before =
            chain(self.first[cell], &self.next).find(|&other| self.next[other] == ball as u32);
        match before {
            Some(before) => self.next[before] = self.next[ball],
            None => self.first[cell] = self.next[ball],
        }
    }
}
