//! SVG paths flattened to polylines.
//!
//! The flattening is our own because the walls' bits must be the same on every platform, and the
//! curve libraries use the platform's trigonometry.

use bevy::math::DVec2;
use svgtypes::{PathParser, PathSegment};

use super::{Arc, Polyline, angle_between, tolerance::CURVE};

/// The most that an arc turns at one joint, in radians. At each joint a ball loses about half the
/// square of this, as a share of its speed. That is 8% over a full circle.
const SHARPEST_JOINT: f64 = 1.5f64.to_radians();

/// The shortest segment that is made only to soften a joint, in mm. A curve that would need shorter
/// ones is too small for a ball to follow.
const SHORTEST_PIECE: f64 = 0.35;

/// Why a path could not be flattened.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum PathError {
    #[error("a path must start with `M x y`")]
    NoStart,
    #[error("the path ends in the middle of a command")]
    Unfinished,
    #[error("the path cannot be read from here on")]
    Unreadable(usize),
    #[error("the path makes too many segments")]
    TooLong,
}

/// One polyline for each subpath of `text`, with at most `most_segments` in all.
pub(crate) fn flatten_path(text: &str, most_segments: usize) -> Result<Vec<Polyline>, PathError> {
    if !text.trim_start().starts_with(['M', 'm']) {
        return Err(PathError::NoStart);
    }
    let mut pen = Pen { room: most_segments, ..Pen::default() };
    for segment in PathParser::from(text) {
        pen.draw(segment.map_err(|error| match error {
            svgtypes::Error::UnexpectedData(at)
            | svgtypes::Error::InvalidNumber(at)
            | svgtypes::Error::InvalidChar(_, at)
            | svgtypes::Error::InvalidString(_, at) => PathError::Unreadable(at),
            _ => PathError::Unfinished,
        })?)?;
    }
    pen.lift(false);
    Ok(pen.finished)
}

/// The last control point of a curve, which a smooth curve of the same kind mirrors.
#[derive(Clone, Copy, Default)]
enum Handle {
    #[default]
    None,
    Quadratic(DVec2),
    Cubic(DVec2),
}

#[derive(Default)]
struct Pen {
    at: DVec2,
    handle: Handle,
    points: Vec<DVec2>,
    finished: Vec<Polyline>,
    room: usize,
}

impl Pen {
    fn draw(&mut self, segment: PathSegment) -> Result<(), PathError> {
        let at = self.at;
        let origin = if segment.is_abs() { DVec2::ZERO } else { at };
        let point = |x: f64, y: f64| origin + DVec2::new(x, y);
        let (quadratic, cubic) = match std::mem::take(&mut self.handle) {
            Handle::None => (at, at),
            Handle::Quadratic(handle) => (2.0 * at - handle, at),
            Handle::Cubic(handle) => (at, 2.0 * at - handle),
        };
        match segment {
            PathSegment::MoveTo { x, y, .. } => {
                self.lift(false);
                self.at = point(x, y);
                self.points.push(self.at);
                Ok(())
            }
            PathSegment::LineTo { x, y, .. } => self.line(point(x, y)),
            PathSegment::HorizontalLineTo { x, .. } => self.line(at.with_x(origin.x + x)),
            PathSegment::VerticalLineTo { y, .. } => self.line(at.with_y(origin.y + y)),
            PathSegment::CurveTo { x1, y1, x2, y2, x, y, .. } => {
                self.cubic(point(x1, y1), point(x2, y2), point(x, y))
            }
            PathSegment::SmoothCurveTo { x2, y2, x, y, .. } => {
                self.cubic(cubic, point(x2, y2), point(x, y))
            }
            PathSegment::Quadratic { x1, y1, x, y, .. } => {
                self.quadratic(point(x1, y1), point(x, y))
            }
            PathSegment::SmoothQuadratic { x, y, .. } => self.quadratic(quadratic, point(x, y)),
            PathSegment::EllipticalArc {
                rx, ry, x_axis_rotation, large_arc, sweep, x, y, ..
            } => self.arc(DVec2::new(rx, ry).abs(), x_axis_rotation, large_arc, sweep, point(x, y)),
            PathSegment::ClosePath { .. } => {
                self.at = self.points.first().copied().unwrap_or(at);
                self.lift(true);
                Ok(())
            }
        }
    }

    fn lift(&mut self, closed: bool) {
        if !self.points.is_empty() {
            self.finished.push(Polyline::new(std::mem::take(&mut self.points), closed));
        }
    }

    fn line(&mut self, to: DVec2) -> Result<(), PathError> {
        self.trace(1.0, to, |_| to)
    }

    /// Follows `curve` from 0 to 1 in at least `pieces` equal steps, ending exactly at `to`.
    fn trace(
        &mut self,
        pieces: f64,
        to: DVec2,
        curve: impl Fn(f64) -> DVec2,
    ) -> Result<(), PathError> {
        let pieces = (pieces.ceil() as usize).max(1);
        self.room = self.room.checked_sub(pieces).ok_or(PathError::TooLong)?;
        if self.points.is_empty() {
            self.points.push(self.at);
        }
        self.points.extend((1..pieces).map(|step| curve(step as f64 / pieces as f64)));
        self.points.push(to);
        self.at = to;
        Ok(())
    }

    fn quadratic(&mut self, handle: DVec2, to: DVec2) -> Result<(), PathError> {
        self.cubic(self.at.lerp(handle, 2.0 / 3.0), to.lerp(handle, 2.0 / 3.0), to)?;
        self.handle = Handle::Quadratic(handle);
        Ok(())
    }

    fn cubic(&mut self, b: DVec2, c: DVec2, d: DVec2) -> Result<(), PathError> {
        let a = self.at;
        self.handle = Handle::Cubic(c);
        // Wang's bound on the pieces that keep within the tolerance.
        let bend = (a - 2.0 * b + c).length().max((b - 2.0 * c + d).length());
        let legs = [b - a, c - b, d - c];
        let turn = angle_between(legs[0], legs[1]).abs() + angle_between(legs[1], legs[2]).abs();
        let length = legs.iter().map(|leg| leg.length()).sum();
        self.trace((0.75 * bend / CURVE).sqrt().max(gentle_pieces(turn, length)), d, |t| {
            let (ab, bc, cd) = (a.lerp(b, t), b.lerp(c, t), c.lerp(d, t));
            ab.lerp(bc, t).lerp(bc.lerp(cd, t), t)
        })
    }

    fn arc(
        &mut self,
        radii: DVec2,
        tilt: f64,
        large: bool,
        clockwise: bool,
        to: DVec2,
    ) -> Result<(), PathError> {
        let Some(arc) = Arc::new([self.at, to], radii, tilt, large, clockwise) else {
            return self.line(to);
        };
        let (turn, radius) = (arc.turn.abs(), arc.radii.max_element());
        let pieces =
            (turn * (radius / (8.0 * CURVE)).sqrt()).max(gentle_pieces(turn, turn * radius));
        self.trace(pieces, to, |share| arc.at(share))
    }
}

/// The number of segments that a curve needs for a ball to follow it without losing speed.
fn gentle_pieces(turn: f64, length: f64) -> f64 {
    (turn / SHARPEST_JOINT).min(length / SHORTEST_PIECE)
}

#[cfg(test)]
mod tests {
    use bevy::math::dvec2;

    use super::*;
    use crate::geometry::Capsule;

    fn flat(text: &str) -> Polyline {
        flatten_path(text, 100_000).unwrap().remove(0)
    }

    fn distance(line: &Polyline, point: DVec2) -> f64 {
        let each =
            line.segments().map(|(a, b)| Capsule::new(a, b, 0.0).nearest(point).distance(point));
        each.fold(f64::INFINITY, f64::min)
    }

    #[test]
    fn the_flags_choose_among_the_four_arcs() {
        // A chord of 60 on a radius of 50 is 40 from the centre.
        for (flags, y) in [("0 1", -10.0), ("0 0", 10.0), ("1 1", -90.0), ("1 0", 90.0)] {
            let arc = flat(&format!("M -30 0 A 50 50 0 {flags} 30 0"));
            assert!(distance(&arc, dvec2(0.0, y)) <= CURVE, "{flags}");
        }
    }

    #[test]
    fn an_arc_stays_within_the_tolerance() {
        for radius in [0.5, 20.0, 250.0, 5000.0] {
            let arc = flat(&format!("M -{radius} 0 A {radius} {radius} 0 0 1 {radius} 0"));
            assert!(arc.points.iter().all(|point| (point.length() - radius).abs() < 1e-9));
            assert!(radius - distance(&arc, DVec2::ZERO) <= CURVE);
        }
    }

    #[test]
    fn a_tilted_ellipse_that_is_too_small_grows() {
        assert!(distance(&flat("M 0 0 A 2 1 90 0 1 0 200"), dvec2(50.0, 100.0)) <= CURVE);
    }

    #[test]
    fn curves_stay_within_the_tolerance_and_smooth_ones_mirror() {
        // Each is the parabola y = x (100 - x) / 50, and then its mirror image.
        for text in [
            "M0 0 Q50 100 100 0 T200 0",
            "m0 0 c33.33333 66.66667 66.66667 66.66667 100 0 s66.66667-66.66667 100 0",
        ] {
            let curve = flat(text);
            for x in (0..100).map(f64::from) {
                let y = x * (100.0 - x) / 50.0;
                assert!(distance(&curve, dvec2(x, y)) <= CURVE);
                assert!(distance(&curve, dvec2(100.0 + x, -y)) <= CURVE);
            }
        }
    }

    #[test]
    fn subpaths_are_separate_and_go_on_from_where_they_closed() {
        let lines = flatten_path("M 1 1 h 9 v 9 z l 0 5 M 7 7", 100).unwrap();
        let expected = [
            Polyline::new(vec![dvec2(1.0, 1.0), dvec2(10.0, 1.0), dvec2(10.0, 10.0)], true),
            Polyline::new(vec![dvec2(1.0, 1.0), dvec2(1.0, 6.0)], false),
            Polyline::new(vec![dvec2(7.0, 7.0)], false),
        ];
        assert_eq!(lines, expected);
    }

    #[test]
    fn a_path_is_refused_before_its_points_are_made() {
        assert_eq!(flatten_path("M 0 0 C 1e300 0 0 1e300 5 5", 1000), Err(PathError::TooLong));
    }
}
