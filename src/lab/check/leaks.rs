//! Gaps in the cabinet.
//!
//! A coarse flood from the plunger finds a way out, erring towards finding one. Followed back from
//! outside, the first neck on that way is the gap, and it is measured exactly. Then it is plugged,
//! and the flood runs again. A neck that a ball falls through is a drain, and then the fault is the
//! open side below it.

use std::collections::VecDeque;

use bevy::math::{DVec2, USizeVec2};

use super::{
    Defect, Findings, place, reach,
    walls::{Neck, Walls},
};
use crate::{
    geometry::{Capsule, Reach, Tripwire, tolerance::CONTACT_MARGIN},
    level::Level,
    parts::PlainWall,
};

const MOST_TRIES: usize = 24;
/// The most walls whose ends are tried as the sides of a wide gap.
const MOST_WALLS: usize = 40;
/// The side of one of the flood's cells, in ball radii.
const CELL_RADII: f64 = 0.25;
/// The most cells. A huge table gets larger ones.
const MOST_CELLS: f64 = 2e6;
/// A neck is a drain if the cosine between its way out and straight down is above one of these. The
/// first is for a piece missing from a straight run of wall, and the second for any other neck.
const DOWNWARD: [f64; 2] = [0.9, 0.1];
/// The cosine within which a neck carries on the line of a wall.
const IN_LINE: f64 = 0.94;

/// Reports each leak, and returns the capsules that would plug them.
pub(super) fn find(findings: &mut Findings, walls: &Walls, reach: &Reach) -> Vec<Capsule> {
    let (level, mut plugs) = (findings.level, Vec::new());
    let radius = level.settings().ball_radius;
    let mut flood = Flood::new(level.size(), radius);
    walls.capsules().for_each(|wall| flood.block(wall));
    level
        .plungers()
        .for_each(|plunger| plunger.seat(radius).capsules().for_each(|seat| flood.block(seat)));
    let starts = reach::starts(level);

    if flood.is_coarse(radius) {
        let cause = format!(
            "the table is so large that a leak narrower than {:.0} mm may have been missed",
            2.0 * flood.margin + 1.5 * flood.side
        );
        findings.omit(cause, "`pinball simulate` reports any ball that escapes");
    }

    while let Some(path) = flood.way_out(&starts) {
        if plugs.len() == MOST_TRIES {
            let cause = format!("the search for leaks stopped after {MOST_TRIES} ways out");
            findings.omit(cause, "close those that are listed, and check again");
            break;
        }
        let Some((neck, outward)) = gap(level, walls, &path) else {
            open_edge(findings, walls, path[0].clamp(DVec2::ZERO, level.size()));
            break;
        };
        let (at, width) = (neck.middle(), neck.width());
        let is_reached = || reach.comes_near(at, width);
        if path[0].y > 0.0 && is_drain(walls, &neck, outward) {
            let plug =
                open_side(findings, &neck, path[0].clamp(DVec2::ZERO, level.size()), is_reached());
            flood.block(plug);
            plugs.push(plug);
            continue;
        }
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

fn is_drain(walls: &Walls, neck: &Neck, outward: DVec2) -> bool {
    let along = (neck.ends[1] - neck.ends[0]).normalize_or_zero();
    let carries_on = |end: DVec2| {
        let touched = walls
            .near(end, end, 0.0)
            .into_iter()
            .filter(|&index| walls.gap(index, end) < CONTACT_MARGIN);
        touched
            .map(|index| walls.all[index].0)
            .any(|wall| wall.length > 0.0 && wall.axis.dot(along).abs() > IN_LINE)
    };
    outward.y > DOWNWARD[usize::from(!neck.ends.into_iter().all(carries_on))]
}

/// Reports the way from a drain to the side of the table at `exit`, and returns the wall that is missing.
fn open_side(findings: &mut Findings, drain: &Neck, exit: DVec2, is_reached: bool) -> Capsule {
    let level = findings.level;
    let outer = usize::from((drain.ends[1].x - exit.x).abs() < (drain.ends[0].x - exit.x).abs());
    let (end, part, bottom) = (drain.ends[outer], drain.parts[outer], level.size().y);
    let has_room = bottom - end.y > level.settings().ball_radius;
    // Each side is one finding, however many drains lead to it.
    let is_known = findings.list.iter().any(|finding| {
        finding.defect == Defect::Leak && finding.at.is_some_and(|at| at.x == exit.x)
    });
    if is_reached && has_room && !is_known {
        let side = if exit.x > 0.0 { "right" } else { "left" };
        let cause = format!(
            "the cabinet's {side} side is open at {}: a ball that has passed under {} can leave there before it drains",
            place(exit),
            findings.names(&[part])
        );
        let help = format!("run a wall down the {side} side to the bottom edge, at y = {bottom}");
        findings.add_at(Defect::Leak, exit, &[part], cause, &help);
    }
    Capsule::new(end, end.with_y(bottom), 0.0)
}

/// Reports a way out that passes between no two walls.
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

/// The gap on a `path` that leads in from outside, with its unit normal that points out.
///
/// Where a long piece of wall is missing, the first neck is already between things inside the
/// table. The gap is then between two loose ends before that neck.
fn gap<'a>(level: &'a Level, walls: &Walls<'a>, path: &[DVec2]) -> Option<(Neck<'a>, DVec2)> {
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
    let mut steps = outside.windows(2).enumerate();
    let first =
        steps.find_map(|(index, step)| Some((index, narrowest_across(step, spans.clone())?)));
    let (index, neck) = first.or(neck)?;
    let normal = (neck.ends[1] - neck.ends[0]).perp().normalize_or_zero();
    Some((neck, normal * normal.dot(path[index] - path[index + 1]).signum()))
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

    /// Whether its cells are too large for it to find every way that a ball has.
    fn is_coarse(&self, radius: f64) -> bool {
        self.margin > radius - 0.75 * self.side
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
            let [a, b] =
                [piece, piece + 1.0].map(|count| wall.start.lerp(wall.end(), count / pieces));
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
        let mut open: VecDeque<_> = starts
            .iter()
            .map(|&start| self.cell(start))
            .map(|cell| cell.y * columns + cell.x)
            .collect();
        open.iter().for_each(|&cell| came_from[cell] = Some(cell));
        while let Some(cell) = open.pop_front() {
            let at = self.centre(cell);
            if at.min_element() < 0.0 || at.x > self.size.x {
                let back = std::iter::successors(Some(cell), |&own| {
                    came_from[own].filter(|&from| from != own)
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
