//! Lines made of straight pieces.

use std::f64::consts::TAU;

use bevy::{math::DVec2, reflect::Reflect};

use super::{Capsule, direction};

/// Points joined by straight segments.
#[derive(Clone, Debug, Default, PartialEq, Reflect)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Polyline {
    pub points: Vec<DVec2>,
    /// Whether the last point joins the first.
    pub closed: bool,
}

impl Polyline {
    /// A polyline of one point.
    pub fn dot(at: DVec2) -> Self {
        Self::new(vec![at], false)
    }

    /// A polyline without repeated points.
    pub fn new(mut points: Vec<DVec2>, closed: bool) -> Self {
        points.dedup();
        if closed && points.len() > 1 && points.first() == points.last() {
            points.pop();
        }
        Self { points, closed }
    }

    /// The ends of each segment. A lone point is one segment of no length.
    pub fn segments(&self) -> impl Iterator<Item = (DVec2, DVec2)> + Clone {
        let count = self.points.len();
        let joined = count == 1 || (self.closed && count > 2);
        let segments = if joined { count } else { count.saturating_sub(1) };
        (0..segments).map(move |index| (self.points[index], self.points[(index + 1) % count]))
    }

    /// A circle that is smooth to the eye, for art.
    pub fn circle(centre: DVec2, radius: f64) -> Self {
        let sides = (12.0 * radius.sqrt()).clamp(16.0, 256.0) as u32;
        let corner = |side| centre + direction(TAU * f64::from(side) / f64::from(sides)) * radius;
        Self::new((0..sides).map(corner).collect(), true)
    }

    pub fn mapped(&self, map: impl Fn(DVec2) -> DVec2) -> Self {
        Self { points: self.points.iter().copied().map(map).collect(), closed: self.closed }
    }

    pub fn length(&self) -> f64 {
        self.segments().map(|(a, b)| a.distance(b)).sum()
    }

    /// The sides of the polygon through the points.
    fn sides(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
        self.points.iter().copied().zip(self.points.iter().copied().cycle().skip(1))
    }

    /// The area of the polygon through the points. It is positive if they run clockwise.
    pub fn area(&self) -> f64 {
        self.sides().map(|(a, b)| a.perp_dot(b)).sum::<f64>() / 2.0
    }

    /// Whether a point is inside the polygon through the points, by the even–odd rule.
    pub fn surrounds(&self, point: DVec2) -> bool {
        let crosses = |(a, b): &(DVec2, DVec2)| {
            (a.y > 0.0) != (b.y > 0.0) && (a.perp_dot(*b) > 0.0) == (b.y > 0.0)
        };
        self.sides().map(|(a, b)| (a - point, b - point)).filter(crosses).count() % 2 == 1
    }

    /// The index of the segment that is nearest to a point, and its distance.
    pub fn nearest_segment(&self, point: DVec2) -> (usize, f64) {
        let distances =
            self.segments().map(|(a, b)| Capsule::new(a, b, 0.0).nearest(point).distance(point));
        distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((0, f64::INFINITY))
    }

    /// The first `length` mm of the line.
    pub fn up_to(&self, mut length: f64) -> Self {
        let mut points = Vec::from_iter(self.points.first().copied());
        for (a, b) in self.segments() {
            points.push(a.move_towards(b, length));
            length -= a.distance(b);
            if length <= 1e-6 {
                break;
            }
        }
        Self::new(points, false)
    }

    /// The point halfway along it, or the mean of its corners if it is closed.
    pub fn halfway(&self) -> DVec2 {
        if self.closed {
            return self.points.iter().sum::<DVec2>() / self.points.len() as f64;
        }
        self.up_to(self.length() / 2.0).points.last().copied().unwrap_or_default()
    }

    /// The open line that runs `distance` to the right of this one, point for point.
    pub fn offset(&self, distance: f64) -> Self {
        let last = self.points.len().saturating_sub(1);
        let beside = |(index, &point): (usize, &DVec2)| {
            let before = (point - self.points[index.saturating_sub(1)]).try_normalize();
            let after = (self.points[last.min(index + 1)] - point).try_normalize();
            let [before, after] =
                [before.or(after), after.or(before)].map(Option::unwrap_or_default);
            // A mitre, cut short where the line nearly turns back on itself.
            point + (before + after).perp() * distance / (1.0 + before.dot(after)).max(0.1)
        };
        Self { points: self.points.iter().enumerate().map(beside).collect(), closed: false }
    }
}
