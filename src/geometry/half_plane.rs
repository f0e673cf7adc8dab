//! The nearest point that satisfies a set of one-sided limits.

use bevy::math::DVec2;

/// A limit may be missed by this share of the sizes involved, which is rounding.
const ROUNDING: f64 = 1e-13;

/// The points `p` with `normal · p ≥ least`, for a unit `normal`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HalfPlane {
    pub normal: DVec2,
    pub least: f64,
}

impl HalfPlane {
    /// How far `point` is on the wrong side: negative if it is allowed.
    pub fn shortfall(&self, point: DVec2) -> f64 {
        self.least - self.normal.dot(point)
    }
}

/// The point nearest to `wanted` that lies in all of `limits`, if there is one.
///
/// It is exact even in an acute wedge, where projecting on each limit in turn would take
/// thousands of rounds: whenever a limit is broken, the answer so far must lie on its edge.
pub(crate) fn nearest_allowed(wanted: DVec2, limits: &[HalfPlane]) -> Option<DVec2> {
    let mut best = wanted;
    for (index, limit) in limits.iter().enumerate() {
        let slack = ROUNDING * (wanted.abs().element_sum() + limit.least.abs());
        if limit.shortfall(best) <= slack {
            continue;
        }
        let (foot, edge) = (limit.normal * limit.least, limit.normal.perp());
        let (mut low, mut high) = (f64::NEG_INFINITY, f64::INFINITY);
        for earlier in &limits[..index] {
            let (slope, needed) = (earlier.normal.dot(edge), earlier.shortfall(foot));
            if slope > ROUNDING {
                low = low.max(needed / slope);
            } else if slope < -ROUNDING {
                high = high.min(needed / slope);
            } else if needed > slack {
                return None;
            }
        }
        if low > high + slack {
            return None;
        }
        best = foot + edge * wanted.dot(edge).max(low).min(high);
    }
    Some(best)
}

#[cfg(test)]
mod tests {
    use bevy::math::dvec2;

    use super::*;

    fn limit(x: f64, y: f64, least: f64) -> HalfPlane {
        HalfPlane { normal: dvec2(x, y).normalize(), least }
    }

    #[test]
    fn one_limit_leaves_the_part_along_it() {
        assert_eq!(
            nearest_allowed(dvec2(3.0, 4.0), &[limit(0.0, -1.0, 0.0)]),
            Some(dvec2(3.0, 0.0))
        );
    }

    #[test]
    fn an_acute_wedge_leaves_exactly_nothing() {
        let wedge = [limit(1.0, -0.001, 0.0), limit(-1.0, -0.001, 0.0)];
        assert_eq!(nearest_allowed(dvec2(0.5, 100.0), &wedge), Some(DVec2::ZERO));
    }

    #[test]
    fn opposed_limits_can_have_no_answer() {
        assert_eq!(
            nearest_allowed(DVec2::ZERO, &[limit(1.0, 0.0, 1.0), limit(-1.0, 0.0, 1.0)]),
            None
        );
    }
}
