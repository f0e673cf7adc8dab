//! A mouth that is wider than its ramp.

use crate::geometry::Polyline;

/// The straight pieces that a flare's curve is made of.
const PIECES: u32 = 8;
/// No point is added within this many mm of one that is there.
const NEAR: f64 = 0.5;

#[derive(Clone, Copy)]
pub(super) struct Flare {
    /// How much wider the front is than the ramp, in mm.
    pub extra: f64,
    /// How far in it has closed to the ramp's width, in mm.
    pub length: f64,
}

impl Flare {
    /// A ramp's middle, with enough points near its front for the rails to curve.
    pub fn subdivided(self, middle: &Polyline) -> Polyline {
        if self.extra <= 0.0 || middle.closed {
            return middle.clone();
        }
        let (mut points, mut along) = (Vec::from_iter(middle.points.first().copied()), 0.0);
        for (from, to) in middle.segments() {
            let marks = (1..=PIECES)
                .map(|piece| self.length * f64::from(piece) / f64::from(PIECES) - along);
            let inside = marks.filter(|mark| (NEAR..from.distance(to) - NEAR).contains(mark));
            points.extend(inside.map(|mark| from.move_towards(to, mark)).chain([to]));
            along += from.distance(to);
        }
        Polyline::new(points, false)
    }

    /// The rail on one `side` of a middle, point for point. Past the flare the rails are `gauge` mm
    /// apart, and the flare meets them at a tangent.
    pub fn rail(self, middle: &Polyline, side: f64, gauge: f64) -> Polyline {
        let mut rail = middle.offset(side * gauge / 2.0);
        let (mut along, mut last) = (0.0, None);
        for (point, &at) in rail.points.iter_mut().zip(&middle.points).filter(|_| self.extra > 0.0)
        {
            along += last.replace(at).map_or(0.0, |last| at.distance(last));
            let open = (1.0 - along / self.length).max(0.0);
            *point += (*point - at) * (self.extra / gauge * open * open);
        }
        rail
    }
}
