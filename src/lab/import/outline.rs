//! The lines of a path, in mm, and how a stroke's ends and corners fit a wall's round ones.

use bevy::math::{DAffine2, DVec2};
use resvg::{
    tiny_skia::{PathSegment, Point},
    usvg::Path,
};

use super::short;

/// A path with more commands than this gets a line for each.
const COMMANDS_ON_A_LINE: usize = 3;

/// One unbroken line.
#[derive(Clone, Default)]
pub(super) struct Outline {
    /// The control points of each of its Bézier curves, with both ends. A straight line has two.
    curves: Vec<Vec<DVec2>>,
    pub is_closed: bool,
}

/// The separate lines of a path. The edge of a fill is closed, and a dot shows only if it is thick.
pub(super) fn outlines(
    path: &Path,
    to_mm: DAffine2,
    is_fill: bool,
    is_thick: bool,
) -> Vec<Outline> {
    let place =
        |point: &Point| short(to_mm.transform_point2(DVec2::new(point.x.into(), point.y.into())));
    let (mut all, mut at) = (Vec::new(), Point::zero());
    for segment in path.data().segments() {
        let points = match segment {
            PathSegment::MoveTo(to) => {
                at = to;
                all.push(Outline { curves: Vec::new(), is_closed: is_fill });
                continue;
            }
            PathSegment::LineTo(to) => vec![at, to],
            PathSegment::QuadTo(handle, to) => vec![at, handle, to],
            PathSegment::CubicTo(first, second, to) => vec![at, first, second, to],
            PathSegment::Close => {
                all.last_mut().into_iter().for_each(|line| line.is_closed = true);
                if all.last().is_none_or(|line| !line.curves.is_empty()) {
                    continue;
                }
                vec![at, at]
            }
        };
        at = points[points.len() - 1];
        all.last_mut()
            .into_iter()
            .for_each(|line| line.curves.push(points.iter().map(place).collect()));
    }
    all.retain(|line| {
        let is_dot = line.points().all(|point| point == line.curves[0][0]);
        if is_fill {
            line.has_area() && !is_dot
        } else {
            !line.curves.is_empty() && (is_thick || !is_dot)
        }
    });
    all
}

/// The lines as SVG path data.
pub(super) fn written(lines: &[Outline]) -> String {
    let command = |letter: &str, points: &[DVec2]| {
        points
            .iter()
            .fold(letter.to_owned(), |text, point| format!("{text} {} {}", point.x, point.y))
    };
    let mut commands = Vec::new();
    for line in lines {
        commands.push(command("M", &line.curves[0][..1]));
        commands.extend(
            line.curves.iter().map(|curve| command(["L", "Q", "C"][curve.len() - 2], &curve[1..])),
        );
        commands.extend(line.is_closed.then(|| "Z".into()));
    }
    commands.join(if commands.len() > COMMANDS_ON_A_LINE { "\n" } else { " " })
}

impl Outline {
    /// Its control points, each once.
    pub fn points(&self) -> impl Iterator<Item = DVec2> {
        let first = self.curves.first().map(|curve| curve[0]);
        first.into_iter().chain(self.curves.iter().flat_map(|curve| &curve[1..]).copied())
    }

    pub fn is_straight(&self) -> bool {
        self.curves.iter().all(|curve| curve.len() == 2)
    }

    pub fn has_area(&self) -> bool {
        self.points().nth(2).is_some()
    }

    pub fn is_clockwise(&self) -> bool {
        let next = self.points().skip(1).chain(self.points().take(1));
        self.points().zip(next).map(|(a, b)| a.perp_dot(b)).sum::<f64>() > 0.0
    }

    /// This line with both ends drawn back, so that round ends of this `radius` reach as far as its
    /// flat ones did. Returns `None` if it is too short for that.
    pub fn with_room_for_round_ends(&self, radius: f64) -> Option<Self> {
        let mut line = self.clone();
        for _ in 0..2 {
            line.cut_start(radius)?;
            line.curves.reverse();
            line.curves.iter_mut().for_each(|curve| curve.reverse());
        }
        Some(line)
    }

    /// How many radii the sharpest mitre that is within `limit` stands out beyond a round corner.
    pub fn longest_mitre(&self, limit: f64) -> f64 {
        let mut points: Vec<_> = self.points().collect();
        points.dedup();
        let mut is_joint: Vec<_> = self.curves.iter().map(|curve| curve[0]).collect();
        is_joint.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
        let mitre = |three: &[DVec2]| {
            let at = three[1];
            is_joint
                .binary_search_by(|joint| joint.x.total_cmp(&at.x).then(joint.y.total_cmp(&at.y)))
                .ok()?;
            let [before, after] = [at - three[0], three[2] - at].map(DVec2::normalize_or_zero);
            Some(2.0 / (before + after).length()).filter(|&ratio| ratio <= limit)
        };
        points.windows(3).filter_map(mitre).fold(1.0, f64::max) - 1.0
    }

    /// Removes the start, as far as the first place that is `distance` from it.
    fn cut_start(&mut self, distance: f64) -> Option<()> {
        let start = self.points().next()?;
        let is_past = |curve: &[DVec2], share| after(curve, share)[0].distance(start) >= distance;
        let (index, mut high) = self.curves.iter().enumerate().find_map(|(index, curve)| {
            Some((index, [0.25, 0.5, 0.75, 1.0].into_iter().find(|&share| is_past(curve, share))?))
        })?;
        let mut low = high - 0.25;
        for _ in 0..40 {
            let middle = f64::midpoint(low, high);
            *(if is_past(&self.curves[index], middle) { &mut high } else { &mut low }) = middle;
        }
        self.curves.drain(..index);
        self.curves[0] = after(&self.curves[0], high).into_iter().map(short).collect();
        Some(())
    }
}

/// The part of a Bézier curve after a `share` of it, by de Casteljau's construction.
fn after(curve: &[DVec2], share: f64) -> Vec<DVec2> {
    let mut points = curve.to_vec();
    for left in (1..points.len()).rev() {
        (0..left).for_each(|index| points[index] = points[index].lerp(points[index + 1], share));
    }
    points
}
