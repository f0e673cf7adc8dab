//! The spatial index: a uniform grid that wraps around, so that its size follows what it holds
//! and not the area that this is spread over.

use std::ops::Range;

use bevy::math::DVec2;

use super::Capsule;

/// Cells are enlarged until there are at most this many entries for each shape, plus
/// [`SPARE_ENTRIES`].
const ENTRIES_PER_SHAPE: f64 = 20.0;
/// Entries that are allowed in addition, so that a few very long walls do not force large cells.
const SPARE_ENTRIES: f64 = 500_000.0;
/// Added to cell coordinates to make them positive, so that a cast rounds them down.
const ORIGIN: f64 = (1u64 << 30) as f64;

/// Finds the shapes that may be near a place. It can name one twice, or one that is far away,
/// but never leaves a near one out.
#[derive(Debug, Default)]
pub(crate) struct Grid {
    layout: Layout,
    /// Cell `c` lists `entries[starts[c]..starts[c + 1]]`.
    starts: Vec<u32>,
    entries: Vec<u32>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Layout {
    cells_per_mm: f64,
    /// A power of two.
    columns: usize,
    /// A power of two.
    rows: usize,
}

impl Grid {
    /// Indexes `shapes` afresh, in cells of `cell` mm or more.
    pub fn rebuild(&mut self, shapes: impl Iterator<Item = Capsule> + Clone, cell: f64) {
        let layout = Layout::fitting(shapes.clone(), cell);
        self.layout = layout;
        self.starts.clear();
        self.starts.resize(layout.columns * layout.rows + 2, 0);
        // A counting sort. Counts go in two places up; filling moves each start down by one place.
        for shape in shapes.clone() {
            layout.cover(shape.start, shape.end(), shape.radius, |cells| {
                cells.for_each(|cell| self.starts[cell + 2] += 1);
            });
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.entries.resize(total as usize, 0);
        for (index, shape) in (0..).zip(shapes) {
            layout.cover(shape.start, shape.end(), shape.radius, |cells| {
                for cell in cells {
                    self.entries[self.starts[cell + 1] as usize] = index;
                    self.starts[cell + 1] += 1;
                }
            });
        }
    }

    /// The indices of the shapes that may cover `point`.
    #[inline]
    pub fn at(&self, point: DVec2) -> &[u32] {
        let Layout { columns, rows, .. } = self.layout;
        if self.entries.is_empty() {
            return &[];
        }
        let cell = (self.layout.line(point.y) & (rows - 1)) * columns
            + (self.layout.line(point.x) & (columns - 1));
        &self.entries[self.starts[cell] as usize..self.starts[cell + 1] as usize]
    }

    /// Visits the index of every shape that comes within `reach` of the segment `from`–`to`.
    #[inline]
    pub fn visit(&self, from: DVec2, to: DVec2, reach: f64, mut visit: impl FnMut(usize)) {
        if self.entries.is_empty() {
            return;
        }
        self.layout.cover(from, to, reach, |cells| {
            let entries = self.starts[cells.start] as usize..self.starts[cells.end] as usize;
            self.entries[entries].iter().for_each(|&index| visit(index as usize));
        });
    }
}

impl Layout {
    fn fitting(shapes: impl Iterator<Item = Capsule>, mut cell: f64) -> Self {
        let (mut low, mut high) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
        let (mut count, mut area, mut girth) = (0.0, 0.0, 0.0);
        for shape in shapes {
            low = low.min(shape.start.min(shape.end()) - shape.radius);
            high = high.max(shape.start.max(shape.end()) + shape.radius);
            let (long, wide) = (shape.length + 2.0 * shape.radius, 2.0 * shape.radius);
            count += 1.0;
            area += long * wide;
            girth += long + wide;
        }
        let entries = |cell: f64| area / (cell * cell) + girth / cell + count;
        while entries(cell) > count * ENTRIES_PER_SHAPE + SPARE_ENTRIES {
            cell *= 1.25;
        }
        let cells = |extent: f64| {
            ((extent / cell).min(f64::from(1 << 15)) as usize + 2).next_power_of_two()
        };
        let (mut columns, mut rows) = (cells(high.x - low.x), cells(high.y - low.y));
        while columns * rows > 4 * entries(cell) as usize + 64 {
            *(if columns > rows { &mut columns } else { &mut rows }) /= 2;
        }
        Self { cells_per_mm: 1.0 / cell, columns, rows }
    }

    /// Visits, as runs along rows, the cells within `reach` of the segment `from`–`to`.
    #[inline]
    fn cover(&self, from: DVec2, to: DVec2, reach: f64, mut visit: impl FnMut(Range<usize>)) {
        let (top, bottom) =
            (self.line(from.y.min(to.y) - reach), self.line(from.y.max(to.y) + reach));
        let span = to - from;
        // A long diagonal is followed row by row, or it would cover its whole bounding box.
        let diagonal = span.abs().min_element() * self.cells_per_mm > 2.0;
        let bottom = if diagonal { bottom } else { bottom.min(top + self.rows - 1) };
        for row in top..bottom + 1 {
            let (mut a, mut b) = (from.x, to.x);
            if diagonal {
                let edge = |line: usize| (line as f64 - ORIGIN) / self.cells_per_mm;
                let x_at = |y: f64| from.x + span.x * ((y - from.y) / span.y).clamp(0.0, 1.0);
                (a, b) = (x_at(edge(row) - reach), x_at(edge(row + 1) + reach));
            }
            let left = self.line(a.min(b) - reach);
            let count = (self.line(a.max(b) + reach).saturating_sub(left) + 1).min(self.columns);
            let (base, first) = ((row & (self.rows - 1)) * self.columns, left & (self.columns - 1));
            visit(base + first..base + (first + count).min(self.columns));
            if first + count > self.columns {
                visit(base..base + first + count - self.columns);
            }
        }
    }

    /// The row or column, before wrapping, that a coordinate falls in.
    #[inline]
    fn line(&self, coordinate: f64) -> usize {
        (coordinate * self.cells_per_mm + ORIGIN) as u32 as usize
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    fn capsule(rng: &mut Rng, extent: f64) -> Capsule {
        let length = if rng.bool() { 20.0 } else { extent };
        let mut point = |extent: f64| (DVec2::new(rng.f64(), rng.f64()) * 2.0 - 1.0) * extent;
        let (start, span) = (point(extent), point(length));
        Capsule::new(start, start + span, rng.f64() * 30.0)
    }

    #[test]
    fn no_near_shape_is_left_out() {
        for seed in 0..300 {
            let mut rng = Rng::with_seed(seed);
            let extent = |index| if index % 10 == 9 { 1e4 } else { 300.0 };
            let shapes: Vec<_> =
                (0..rng.usize(..20)).map(|index| capsule(&mut rng, extent(index))).collect();
            let query = capsule(&mut rng, 300.0);
            let mut grid = Grid::default();
            grid.rebuild(shapes.iter().copied(), 16.0);

            let mut found = vec![false; shapes.len()];
            grid.visit(query.start, query.end(), query.radius, |index| found[index] = true);
            for (shape, found) in shapes.iter().zip(found) {
                let (a, b) = shape.bridge(&query);
                assert!(found || a.distance(b) > shape.radius + query.radius, "seed {seed}");
            }
        }
    }

    #[test]
    fn empty_space_takes_no_memory() {
        let posts = [DVec2::splat(-1e5), DVec2::splat(1e5)].map(|at| Capsule::new(at, at, 10.0));
        let mut grid = Grid::default();
        grid.rebuild(posts.into_iter(), 16.0);
        assert!(grid.starts.len() < 200);
    }
}
