//! Gaps in the cabinet.
//!
//! A coarse flood from the plunger finds a way out, erring towards finding one. Followed back from
//! outside, the first neck on that way is the gap, and it is measured exactly. Then it is plugged,
//! and the flood runs again.

use std::collections::VecDeque;

use bevy::math::{DVec2, USizeVec2};

use super::{
    Defect, Findings, place, reach,
    walls::{Neck, Walls},
};
use crate::{
    geometry::{Capsule, Reach, Tripwire},
    level::Level,
    parts::PlainWall,
};

const MOST_TRIES: usize = 24;
/// Only the ends of so many walls are tried as the sides of a wide gap.
const MOST_WALLS: usize = 40;
/// The flood's cells are this many ball radii, but there are no more than this many.
const CELL_RADII: f64 = 0.25;
const MOST_CELLS: f64 = 2e6;

/// Returns the plugs.
pub(super) fn find(findings: &mut Findings, walls: &Walls, reach: &Reach) -> Vec<Capsule> {
    let (level, mut plugs) = (findings.level, Vec::new());
    let radius = level.settings().ball_radius;
    let mut flood = Flood::new(level.size(), radius);
    walls.capsules().for_each(|wall| flood.block(wall));
    let starts = reach::starts(level);

    for _ in 0..MOST_TRIES {
        let Some(path) = flood.way_out(&starts) else {
            break;
        };
        let Some(neck) = gap(level, walls, &path) else {
            open_edge(findings, walls, path[0].clamp(DVec2::ZERO, level.size()));
            break;
        };
        let (at, width) = (neck.middle(), neck.width());
        let is_reached = || reach.comes_near(at, width);
        if width >= 2.0 * radius && is_reached() && !findings.has(Defect::Leak, at, width / 2.0) {
            let names = findings.names(&neck.parts);
            let within = if neck.parts[0].id == neck.parts[1].id { "in" } else { "between" };
            let cause = format!(
                "the ball can leave the cabinet at {}, through a gap of {width:.1} mm {within} {names}",
                place(at)
            );
            findings.add_at(
                Defect::Leak,
                at,
                &neck.parts,
                cause,
                "join the walls, or add one across the gap",
            );
        }
        let plug = Capsule::new(neck.ends[0], neck.ends[1], 0.0);
        flood.block(plug);
        plugs.push(plug);
    }
    plugs
}

/// A way out that passes between no two walls.
fn open_edge(findings: &mut Findings, walls: &Walls, at: DVec2) {
    let nearest =
        (0..walls.all.len()).min_by(|&a, &b| walls.gap(a, at).total_cmp(&walls.gap(b, at)));
    let parts = Vec::from_iter(nearest.map(|index| walls.all[index].1));
    let past =
        if parts.is_empty() { String::new() } else { format!(", past {}", findings.names(&parts)) };
    let cause =
        format!("the ball can leave the cabinet over the table's edge at {}{past}", place(at));
    findings.add_at(
        Defect::Leak,
        at,
        &parts,
        cause,
        "put walls along the top and both sides, within `size`",
    );
}

/// `path` leads in from outside. Where a long piece of wall is missing, the first neck is already
/// between things inside the table, and the gap is between two loose ends before that.
fn gap<'a>(level: &'a Level, walls: &Walls<'a>, path: &[DVec2]) -> Option<Neck<'a>> {
    let neck =
        path.windows(2).enumerate().find_map(|(index, step)| Some((index, neck_at(walls, step)?)));
    let outside = &path[..neck.map_or(path.len(), |(index, _)| index)];
    // Short walls are not the cabinet's.
    let long_walls =
        level.parts_of().map(|(part, PlainWall { wall, .. })| (part, wall)).filter(|(_, wall)| {
            !wall.line.closed && wall.line.length() > level.size().min_element() / 4.0
        });
    let ends = long_walls.take(MOST_WALLS).flat_map(|(part, wall)| {
        let points = wall.points();
        [points[0], points[points.len() - 1]].map(|end| (part, end, wall.thickness / 2.0))
    });
    let ends: Vec<_> = ends.collect();
    let spans = ends.iter().enumerate().flat_map(|(index, &(part, end, radius))| {
        ends[..index].iter().map(move |&(other, theirs, their_radius)| Neck {
            ends: [end.move_towards(theirs, radius), theirs.move_towards(end, their_radius)],
            parts: [other, part],
        })
    });
    let first = outside.windows(2).find_map(|step| narrowest_across(step, spans.clone()));
    first.or(neck.map(|(_, neck)| neck))
}

fn neck_at<'a>(walls: &Walls<'a>, step: &[DVec2]) -> Option<Neck<'a>> {
    let all = 0..walls.all.len();
    let nearest =
        all.clone().min_by(|&a, &b| walls.gap(a, step[0]).total_cmp(&walls.gap(b, step[0])))?;
    let spans =
        all.flat_map(|other| walls.spans(nearest, other).chain(walls.spans(other, nearest)));
    narrowest_across(step, spans).filter(|span| walls.is_neck(span))
}

fn narrowest_across<'a>(step: &[DVec2], spans: impl Iterator<Item = Neck<'a>>) -> Option<Neck<'a>> {
    let is_crossed = |span: &Neck| {
        Tripwire::Line { ends: span.ends, way: None }.tripped(step[0], step[1]).is_some()
    };
    spans.filter(is_crossed).min_by(|a, b| a.width().total_cmp(&b.width()))
}

/// The table as cells, with a border of them outside its top and sides.
struct Flood {
    side: f64,
    cells: USizeVec2,
    size: DVec2,
    /// A cell is blocked if its centre is this near a wall.
    margin: f64,
    blocked: Vec<bool>,
}

impl Flood {
    fn new(size: DVec2, radius: f64) -> Self {
        let side = (CELL_RADII * radius)
            .max((size.element_product() / MOST_CELLS).sqrt())
            .max(size.max_element() / MOST_CELLS * 8.0);
        let cells = (size / side).ceil().as_usizevec2() + USizeVec2::new(2, 1);
        // Any path that the ball has is within 0.71 of a cell of a chain of centres. On a huge
        // table that would let the flood through walls, and narrow gaps are missed instead.
        let margin = (radius - 0.75 * side).max(0.51 * side);
        Self { side, cells, size, margin, blocked: vec![false; cells.element_product()] }
    }

    fn centre(&self, cell: usize) -> DVec2 {
        (USizeVec2::new(cell % self.cells.x, cell / self.cells.x).as_dvec2() - 0.5) * self.side
    }

    fn cell(&self, point: DVec2) -> USizeVec2 {
        (point / self.side + 1.0).as_usizevec2().min(self.cells - 1)
    }

    fn block(&mut self, wall: Capsule) {
        let reach = wall.radius + self.margin;
        let pieces = (wall.length / (4.0 * reach)).ceil().max(1.0);
        for piece in (0..pieces as u32).map(f64::from) {
            let [a, b] = [piece, piece + 1.0].map(|it| wall.start.lerp(wall.end(), it / pieces));
            let (low, high) = (self.cell(a.min(b) - reach), self.cell(a.max(b) + reach));
            for cell in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| (x, y))) {
                let cell = cell.1 * self.cells.x + cell.0;
                let centre = self.centre(cell);
                self.blocked[cell] |= wall.nearest(centre).distance_squared(centre) < reach * reach;
            }
        }
    }

    /// The shortest way from any of `starts` over the top or a side, from its outer end.
    fn way_out(&self, starts: &[DVec2]) -> Option<Vec<DVec2>> {
        let (columns, mut came_from) = (self.cells.x, vec![None; self.blocked.len()]);
        let mut open: VecDeque<_> =
            starts.iter().map(|&it| self.cell(it)).map(|it| it.y * columns + it.x).collect();
        open.iter().for_each(|&cell| came_from[cell] = Some(cell));
        while let Some(cell) = open.pop_front() {
            let at = self.centre(cell);
            if at.min_element() < 0.0 || at.x > self.size.x {
                let back = std::iter::successors(Some(cell), |&it| {
                    came_from[it].filter(|&from| from != it)
                });
                return Some(back.map(|cell| self.centre(cell)).collect());
            }
            for next in [cell - columns, cell - 1, cell + 1, cell + columns] {
                if self.blocked.get(next) == Some(&false) && came_from[next].is_none() {
                    came_from[next] = Some(cell);
                    open.push_back(next);
                }
            }
        }
        None
    }
}
