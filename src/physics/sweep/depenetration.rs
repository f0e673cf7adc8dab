//! Depenetration: moves a ball out of an overlap, a little each tick, without giving it speed.

use bevy::math::DVec2;

use super::{Sweep, obstacles::Obstacles};
use crate::{
    geometry::{HalfPlane, nearest_allowed, tolerance::LINEAR_SLOP},
    physics::wall_index::WallIndex,
};

/// How fast a ball is moved out of an overlap, in mm/s.
const DEPENETRATION_SPEED: f64 = 500.0;

impl Sweep {
    /// The shift that would take a ball out of the other balls that it overlaps, if there are any.
    pub(super) fn overlap_with_balls(&self, index: usize) -> Option<DVec2> {
        if self.now > 0.0 {
            return None;
        }
        let pushes = self.neighbours.of(index).filter_map(|other| {
            let proximity = self.balls[index]
                .touches(&self.balls[other], self.now, 0.0)
                .filter(|touch| touch.gap < -LINEAR_SLOP)?;
            // Balls in the very same place part sideways.
            let normal =
                proximity.normal.normalize_or(if index < other { DVec2::NEG_X } else { DVec2::X });
            Some(normal * (-proximity.gap - LINEAR_SLOP / 2.0) / 2.0)
        });
        pushes.reduce(|sum, push| sum + push)
    }

    /// Moves a ball towards the nearest place that is clear of all it touches, and by `wanted` too
    /// where they allow it. The move is swept, so it ends no deeper in anything.
    ///
    /// Returns whether the ball moved.
    pub(super) fn depenetrate(&mut self, index: usize, wanted: DVec2, walls: &WallIndex) -> bool {
        let left = self.depenetration_left[index]
            .unwrap_or(DEPENETRATION_SPEED * self.settings.tick_seconds());
        // It tries to clear every overlap, then only the deepest, and then just to go no deeper.
        let deep = self.touches.first().is_some_and(|touch| -touch.gap > left);
        let shift = [usize::MAX, 1, 0].into_iter().skip(deep.into()).find_map(|leaving| {
            self.limits.clear();
            self.limits.extend(self.touches.iter().enumerate().map(|(place, touch)| HalfPlane {
                normal: touch.normal,
                least: if place < leaving { -touch.gap } else { (-touch.gap).min(0.0) },
            }));
            nearest_allowed(wanted, &self.limits)
        });
        let ball = &mut self.balls[index];
        let shift = shift.unwrap_or_default().clamp_length_max(left);
        if shift == DVec2::ZERO {
            return false;
        }
        let shift = shift
            * Obstacles { walls, flippers: &self.flippers, now: self.now }
                .free_fraction(ball, shift);
        ball.start += shift;
        self.depenetration_left[index] = Some((left - shift.length()).max(0.0));
        true
    }
}
