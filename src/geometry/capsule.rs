//! The one fixed shape, a segment with a radius, and the sweep of a ball against it.

use bevy::{math::DVec2, reflect::Reflect};

use super::tolerance::{FLUSH, GRAZE};

/// All points within `radius` of a segment. With no length it is a disc.
#[derive(Clone, Copy, Debug, Reflect)]
pub(crate) struct Capsule {
    pub start: DVec2,
    /// Unit vector along the segment.
    pub axis: DVec2,
    pub length: f64,
    pub radius: f64,
}

/// The gap and the normal between a ball and a shape.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Proximity {
    /// The distance between the two surfaces: negative in overlap.
    pub gap: f64,
    /// Unit vector from the shape towards the ball.
    pub normal: DVec2,
}

impl Capsule {
    pub fn new(start: DVec2, end: DVec2, radius: f64) -> Self {
        let length = start.distance(end);
        let axis = if length > FLUSH { (end - start) / length } else { DVec2::X };
        Self { start, axis, length, radius }
    }

    /// A capsule that encloses a `chain`, which must not be empty. It is a disc or runs from end to
    /// end, whichever is thinner.
    pub fn around(chain: &[Self]) -> Self {
        if let [only] = chain {
            return *only;
        }
        let middle = chain.iter().map(|link| link.start).sum::<DVec2>() / chain.len() as f64;
        let [disc, rod] = [(middle, middle), (chain[0].start, chain[chain.len() - 1].end())].map(
            |(start, end)| {
                let core = Self::new(start, end, 0.0);
                let off = |point: DVec2| core.nearest(point).distance(point);
                let radii =
                    chain.iter().map(|link| off(link.start).max(off(link.end())) + link.radius);
                Self { radius: radii.fold(0.0, f64::max) + FLUSH, ..core }
            },
        );
        if disc.radius < rod.radius { disc } else { rod }
    }

    pub fn end(&self) -> DVec2 {
        self.start + self.axis * self.length
    }

    /// The point of the segment nearest to `point`.
    pub fn nearest(&self, point: DVec2) -> DVec2 {
        self.start + self.axis * (point - self.start).dot(self.axis).max(0.0).min(self.length)
    }

    /// The two points, one on each segment, that are nearest to each other.
    pub fn bridge(&self, other: &Self) -> (DVec2, DVec2) {
        let crossing =
            (other.start - self.start).perp_dot(other.axis) / self.axis.perp_dot(other.axis);
        let crossing = if crossing.is_finite() { crossing.clamp(0.0, self.length) } else { 0.0 };
        let from = |mine: DVec2| (mine, other.nearest(mine));
        let span = |(a, b): (DVec2, DVec2)| a.distance_squared(b);
        [self.start, self.end(), self.nearest(other.start), self.nearest(other.end())]
            .map(from)
            .into_iter()
            .fold(from(self.start + self.axis * crossing), |best, next| {
                if span(next) < span(best) { next } else { best }
            })
    }

    /// The proximity of a ball to this capsule, if the gap is at most `within`.
    ///
    /// A centre exactly on the segment counts as above it.
    #[inline]
    pub fn proximity(&self, centre: DVec2, ball_radius: f64, within: f64) -> Option<Proximity> {
        let reach = self.radius + ball_radius;
        let offset = self.beyond(self.local(centre - self.start));
        if offset.length_squared() > (reach + within) * (reach + within) {
            return None;
        }
        let distance = offset.length();
        let normal = if distance > FLUSH {
            self.axis.rotate(offset / distance)
        } else {
            -self.axis.perp() * self.axis.x.signum()
        };
        Some(Proximity { gap: distance - reach, normal })
    }

    /// The fraction of `travel` after which a ball strikes this capsule, if it does.
    ///
    /// A ball that already touches strikes at once, unless it is leaving or sliding along.
    #[inline]
    pub fn sweep(&self, centre: DVec2, ball_radius: f64, travel: DVec2) -> Option<f64> {
        let reach = self.radius + ball_radius;
        let from = self.local(centre - self.start);
        let travel = self.local(travel);
        strike(self.beyond(from).length(), reach, GRAZE, |radius| self.entry(from, travel, radius))
    }

    /// Whether the whole of a path stays clear on one side: a cheap test that most capsules pass.
    #[inline]
    pub fn is_beside(&self, centre: DVec2, ball_radius: f64, travel: DVec2) -> bool {
        let reach = self.radius + ball_radius;
        let from = self.local(centre - self.start);
        let to = from + self.local(travel);
        (from.y > reach) & (to.y > reach)
            | (from.y < -reach) & (to.y < -reach)
            | (from.x < -reach) & (to.x < -reach)
            | (from.x > self.length + reach) & (to.x > self.length + reach)
    }

    /// `vector` in the frame where the segment runs along +x.
    #[inline]
    fn local(&self, vector: DVec2) -> DVec2 {
        DVec2::new(self.axis.dot(vector), self.axis.perp_dot(vector))
    }

    /// The offset of a local point from the nearest point of the segment.
    #[inline]
    fn beyond(&self, local: DVec2) -> DVec2 {
        DVec2::new(local.x - local.x.max(0.0).min(self.length), local.y)
    }

    /// When a local path that starts outside comes within `radius` of the segment.
    fn entry(&self, from: DVec2, travel: DVec2, radius: f64) -> Option<f64> {
        let height = from.y.abs() - radius;
        let mut along = from.x;
        if height > 0.0 {
            let descent = -travel.y * from.y.signum();
            if descent < height {
                return None;
            }
            along += travel.x * (height / descent);
            if (0.0..=self.length).contains(&along) {
                return Some(height / descent);
            }
        }
        let end = if along < 0.0 { 0.0 } else { self.length };
        circle_entry(DVec2::new(from.x - end, from.y), travel, radius)
    }
}

/// The fraction of `travel` after which a point, starting at `from`, comes within `reach` of the
/// origin on a path that goes more than `graze` deeper.
#[inline]
pub(crate) fn sweep_circle(from: DVec2, travel: DVec2, reach: f64, graze: f64) -> Option<f64> {
    let closing = -from.dot(travel);
    if closing <= 0.0 || from.length_squared() - 2.0 * closing > reach * reach {
        return None;
    }
    strike(from.length(), reach, graze, |radius| circle_entry(from, travel, radius))
}

/// When a path strikes a convex shape, given when it comes within any radius of the shape's core.
#[inline]
fn strike(
    distance: f64,
    reach: f64,
    graze: f64,
    entry: impl Fn(f64) -> Option<f64>,
) -> Option<f64> {
    let floor = distance.min(reach) - graze;
    if floor <= 0.0 {
        return None;
    }
    entry(floor)?;
    Some(if distance > reach + FLUSH { entry(reach).unwrap_or(0.0) } else { 0.0 })
}

/// When a path that starts outside comes within `radius` of the origin.
fn circle_entry(from: DVec2, travel: DVec2, radius: f64) -> Option<f64> {
    let closing = -from.dot(travel);
    let miss = from.perp_dot(travel);
    let discriminant = radius * radius * travel.length_squared() - miss * miss;
    if closing <= 0.0 || discriminant < 0.0 {
        return None;
    }
    // This form of the root does not cancel when the path starts close to the circle.
    let fraction = (from.length_squared() - radius * radius) / (closing + discriminant.sqrt());
    (fraction <= 1.0).then_some(fraction.max(0.0))
}

#[cfg(test)]
mod tests {
    use bevy::math::dvec2;

    use super::*;

    fn floor() -> Capsule {
        Capsule::new(dvec2(0.0, 0.0), dvec2(100.0, 0.0), 1.0)
    }

    #[test]
    fn both_faces_are_solid() {
        for side in [1.0, -1.0] {
            let struck = floor().sweep(dvec2(50.0, 30.0 * side), 9.0, dvec2(0.0, -80.0 * side));
            assert_eq!(struck, Some(0.25));
        }
    }

    #[test]
    fn the_ends_are_round() {
        // A 6-8-10 triangle: 6 mm past the end, the ball touches at a height of 8.
        for x in [-6.0, 106.0] {
            assert_eq!(floor().sweep(dvec2(x, -28.0), 9.0, dvec2(0.0, 40.0)), Some(0.5));
        }
        assert_eq!(floor().sweep(dvec2(110.1, -28.0), 9.0, dvec2(0.0, 80.0)), None);
    }

    #[test]
    fn a_touching_ball_strikes_only_when_it_approaches() {
        let sweep = |travel| floor().sweep(dvec2(50.0, -10.0), 9.0, travel);
        assert_eq!(sweep(dvec2(5.0, 0.1)), Some(0.0));
        assert_eq!(sweep(dvec2(500.0, 0.0)), None);
        assert_eq!(sweep(dvec2(5.0, -0.1)), None);
    }

    #[test]
    fn a_bridge_joins_the_nearest_points() {
        let crossing = Capsule::new(dvec2(30.0, -5.0), dvec2(30.0, 5.0), 0.0);
        assert_eq!(floor().bridge(&crossing), (dvec2(30.0, 0.0), dvec2(30.0, 0.0)));
        let apart = Capsule::new(dvec2(40.0, 7.0), dvec2(40.0, 50.0), 0.0);
        assert_eq!(floor().bridge(&apart), (dvec2(40.0, 0.0), dvec2(40.0, 7.0)));
    }
}
