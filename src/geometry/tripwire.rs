//! A line or a circle that detects a passing point, and stops nothing.

use bevy::math::DVec2;

use super::{Polyline, tolerance::GRAZE};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Tripwire {
    /// Tripped by crossing it, and only in the direction `way` if that is given. It includes its
    /// first end and not its second, so that a row of them has no gap and no overlap.
    Line { ends: [DVec2; 2], way: Option<DVec2> },
    /// Tripped by entering it.
    Circle { centre: DVec2, radius: f64 },
}

impl Tripwire {
    /// The sides of a closed shape. They are tripped on the way in if `is_inward`, and otherwise on
    /// the way out.
    pub fn round(outline: &Polyline, is_inward: bool) -> impl Iterator<Item = Self> {
        let side = if (outline.area() > 0.0) == is_inward { 1.0 } else { -1.0 };
        outline
            .segments()
            .map(move |(a, b)| Self::Line { ends: [a, b], way: Some((b - a).perp() * side) })
    }

    pub fn outline(&self) -> Polyline {
        match *self {
            Self::Line { ends, .. } => Polyline::new(ends.into(), false),
            Self::Circle { centre, radius } => Polyline::circle(centre, radius),
        }
    }

    #[inline]
    pub fn surrounds(&self, point: DVec2) -> bool {
        matches!(*self, Self::Circle { centre, radius } if point.distance_squared(centre) < radius * radius)
    }

    /// The place where a straight move trips it, which is just past the line itself.
    #[inline]
    pub fn tripped(&self, from: DVec2, to: DVec2) -> Option<DVec2> {
        let travel = to - from;
        match *self {
            Self::Line { ends: [a, b], way } => {
                let [before, after] = [from, to].map(|point| (b - a).perp_dot(point - a));
                if (before > 0.0) == (after > 0.0) {
                    return None;
                }
                let at = from + travel * (before / (before - after));
                let onward = (b - a).perp() * (after - before).signum();
                let within = (at - a).dot(b - a) >= 0.0 && (at - b).dot(b - a) < 0.0;
                (within && way.is_none_or(|way| way.dot(onward) > 0.0))
                    .then(|| at + onward.normalize_or_zero() * GRAZE)
            }
            Self::Circle { centre, .. } => {
                let closing = (centre - from).dot(travel);
                if closing <= 0.0 || self.surrounds(from) {
                    return None;
                }
                let passing = closing < travel.length_squared();
                let nearest =
                    if passing { from + travel * (closing / travel.length_squared()) } else { to };
                self.surrounds(nearest).then_some(nearest)
            }
        }
    }
}
