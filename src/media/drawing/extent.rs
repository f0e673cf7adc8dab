//! How far a picture's marks reach, and the same marks moved to other places.

use bevy::math::DVec2;

use super::picture::{Lettering, Mark, Picture, bounds};
use crate::geometry::{Polyline, direction};

/// A line that is warped is first cut into pieces of at most this many mm.
const PIECE: f64 = 40.0;

impl Picture {
    /// The picture with a rectangle that holds all of its marks.
    pub(crate) fn fitted(mut self) -> Self {
        let (min, max) = extent(&self.marks);
        self.marks.retain(|_| min.cmple(max).all());
        (self.min, self.max) =
            if self.marks.is_empty() { Default::default() } else { (min - 2.0, max + 2.0) };
        self
    }

    /// Moves every point of its marks. Widths, radii and lettering keep their sizes.
    pub(crate) fn warp(&mut self, map: impl Fn(DVec2) -> DVec2) {
        let warped = |line: &Polyline| {
            let pieces = line.segments().flat_map(|(a, b)| {
                let count = (a.distance(b) / PIECE).ceil().clamp(1.0, 64.0);
                (0..=count as u32).map(move |piece| a.lerp(b, f64::from(piece) / count))
            });
            Polyline::new(pieces.map(&map).collect(), line.closed)
        };
        for mark in &mut self.marks {
            match mark {
                Mark::Area(lines, _) | Mark::Letters(lines, _) => {
                    lines.iter_mut().for_each(|line| *line = warped(line))
                }
                Mark::Line(line, ..) => *line = warped(line),
                Mark::Disc(at, ..)
                | Mark::Words(Lettering { at, .. })
                | Mark::Placed { at, .. } => *at = map(*at),
                Mark::Image(_, min, max) | Mark::Framed(_, min, max) => {
                    (*min, *max) = (map(*min), map(*max))
                }
            }
        }
    }
}

/// Corners that some marks lie within.
fn extent(marks: &[Mark]) -> (DVec2, DVec2) {
    let turned = |(min, max): (DVec2, DVec2), at: DVec2, angle: f64| {
        let corners = [min, max, min.with_x(max.x), max.with_x(min.x)].into_iter();
        let corners = corners.filter(|_| min.cmple(max).all());
        bounds(corners.map(|corner| at + direction(angle).rotate(corner)), 0.0)
    };
    let own = |mark: &Mark| match mark {
        Mark::Area(lines, _) | Mark::Letters(lines, _) => {
            bounds(lines.iter().flat_map(|line| &line.points).copied(), 0.0)
        }
        Mark::Line(line, width, _) => bounds(line.points.iter().copied(), width / 2.0),
        &Mark::Disc(centre, radius, _) => (centre - radius, centre + radius),
        Mark::Words(Lettering { words, at, size, spacing, angle, .. }) => {
            let letters = words.chars().count() as f64 + 1.0;
            let half = DVec2::new(letters * (size + spacing) / 2.0, *size);
            turned((-half, half), *at, angle.to_radians())
        }
        &Mark::Image(_, min, max) | &Mark::Framed(_, min, max) => (min, max),
        Mark::Placed { at, angle, marks } => turned(extent(marks), *at, *angle),
    };
    let all = (DVec2::MAX, DVec2::MIN);
    marks.iter().map(own).fold(all, |(min, max), own| (min.min(own.0), max.max(own.1)))
}
