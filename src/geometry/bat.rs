//! A flipper's shape, a tapered capsule, and the sweep of a ball against it while it turns.

use bevy::math::DVec2;

use super::{
    Proximity, direction,
    tolerance::{CONTACT_MARGIN, FLUSH, LINEAR_SLOP},
};

/// The most steps of a sweep. After these it returns the safe time that it has reached.
const MOST_STEPS: usize = 48;

/// An approach slower than this, in mm/s, is rounding left over from the last contact.
const CREEP: f64 = 1e-6;

/// The hull of a circle at the base and a circle at the tip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bat {
    pub pivot: DVec2,
    /// The offset of the base's centre from the pivot, along the bat. It is zero, or negative for a
    /// bat with no taper.
    pub heel: f64,
    pub length: f64,
    pub base_radius: f64,
    pub tip_radius: f64,
}

impl Bat {
    /// How far from the pivot the bat extends.
    pub fn reach(&self) -> f64 {
        (self.base_radius - self.heel).max(self.length + self.tip_radius)
    }

    /// The outward normal of the +y face when the bat points along +x.
    pub fn face(&self) -> DVec2 {
        let taper = ((self.base_radius - self.tip_radius) / self.length).clamp(-1.0, 1.0);
        DVec2::new(taper, (1.0 - taper * taper).sqrt())
    }

    /// The proximity of a ball to the bat, when the bat points along the unit vector `axis`.
    pub fn proximity(&self, axis: DVec2, centre: DVec2, ball_radius: f64) -> Proximity {
        let offset = centre - self.pivot;
        let side = axis.perp_dot(offset).signum();
        let local = DVec2::new(axis.dot(offset), axis.perp_dot(offset).abs());
        let face = self.face();
        let along = local.perp_dot(face);
        let round = |from: DVec2, radius: f64| (from.length() - radius, from.normalize_or(face));
        let (distance, normal) = if along < self.heel {
            round(local.with_x(local.x - self.heel), self.base_radius)
        } else if along > face.y * self.length {
            round(local - DVec2::X * self.length, self.tip_radius)
        } else {
            (local.dot(face) - self.base_radius, face)
        };
        Proximity {
            gap: distance - ball_radius,
            normal: axis.rotate(DVec2::new(normal.x, normal.y * side)),
        }
    }

    /// The time within `duration` at which a ball strikes the bat, which starts at `angle` and
    /// turns at `turning` rad/s. The time may be early, but is never late.
    ///
    /// The bat is convex, so in its own frame the gap can close no faster than it does now plus
    /// what the Coriolis and centrifugal terms add. Each step is as long as that bound allows.
    pub fn sweep(
        &self,
        (angle, turning): (f64, f64),
        (centre, velocity): (DVec2, DVec2),
        ball_radius: f64,
        duration: f64,
    ) -> Option<f64> {
        let speed = velocity.length();
        let farthest = centre.distance(self.pivot) + speed * duration;
        let bend = turning.abs() * (2.0 * speed + turning.abs() * farthest);
        let touching = if turning == 0.0 { FLUSH } else { CONTACT_MARGIN / 2.0 };
        let mut axis = direction(angle);
        let mut time = 0.0;
        for _ in 0..MOST_STEPS {
            let at = centre + velocity * time;
            let Proximity { gap, normal } = self.proximity(axis, at, ball_radius);
            let approach = -normal.dot(velocity - (at - self.pivot).perp() * turning);
            time += if gap > touching {
                time_to_close(gap, approach, bend)
            } else if approach > CREEP {
                break;
            } else {
                time_to_close((gap + LINEAR_SLOP).max(0.0), approach.min(0.0), bend)
            };
            if time >= duration {
                return None;
            }
            if turning != 0.0 {
                axis = direction(angle + turning * time);
            }
        }
        Some(time)
    }
}

/// The time to use up `room` at a speed that starts at `approach` and grows by `bend` a second.
fn time_to_close(room: f64, approach: f64, bend: f64) -> f64 {
    let root = (approach * approach + 2.0 * bend * room).sqrt();
    if approach > 0.0 {
        2.0 * room / (approach + root)
    } else if bend > 0.0 {
        (root - approach) / bend
    } else {
        f64::INFINITY
    }
}

#[cfg(test)]
mod tests {
    use bevy::math::dvec2;

    use super::*;

    const BAT: Bat =
        Bat { pivot: DVec2::ZERO, heel: 0.0, length: 50.0, base_radius: 40.0, tip_radius: 10.0 };

    #[test]
    fn the_face_is_tangent_to_both_circles() {
        // The taper is 30 in 50, so the face's normal is (0.6, 0.8).
        let Proximity { gap, normal } = BAT.proximity(DVec2::X, dvec2(50.0, -30.0), 5.0);
        assert!((gap - (0.6 * 50.0 + 0.8 * 30.0 - 40.0 - 5.0)).abs() < 1e-12);
        assert!(normal.abs_diff_eq(dvec2(0.6, -0.8), 1e-12));
        assert_eq!(BAT.proximity(DVec2::X, dvec2(70.0, 0.0), 5.0).gap, 5.0);
        assert_eq!(BAT.proximity(DVec2::X, dvec2(-50.0, 0.0), 5.0).gap, 5.0);
    }

    #[test]
    fn a_bat_that_swings_right_past_a_ball_strikes_it() {
        let bat = Bat { base_radius: 5.0, tip_radius: 5.0, ..BAT };
        let time = bat.sweep((0.0, 3.0), (dvec2(0.0, 20.0), DVec2::ZERO), 5.0, 1.0).unwrap();
        // It touches when the ball is 10 mm from its axis: 30° short of the ball's own angle.
        assert!((time * 3.0 - 60f64.to_radians()).abs() < 1e-4);
    }
}
