//! An elliptical arc, with the parameters that SVG gives one.

use std::f64::consts::TAU;

use bevy::math::DVec2;

use super::{angle_between, direction};

pub(crate) struct Arc {
    /// The radii, scaled up if those given were too small to span the ends.
    pub radii: DVec2,
    /// In radians, clockwise.
    pub turn: f64,
    middle: DVec2,
    axis: DVec2,
    /// The centre, in the frame where the ellipse is the unit circle and the chord's middle is the
    /// origin.
    centre: DVec2,
    /// The first point, in the frame of `centre`.
    start: DVec2,
}

impl Arc {
    /// `tilt` is in degrees. Returns `None` for a straight line: a radius of zero, or ends that
    /// meet.
    pub fn new(
        [from, to]: [DVec2; 2],
        radii: DVec2,
        tilt: f64,
        large: bool,
        clockwise: bool,
    ) -> Option<Self> {
        if radii.min_element() == 0.0 || to == from {
            return None;
        }
        let axis = direction(tilt.to_radians());
        let half_chord = DVec2::new(axis.x, -axis.y).rotate((to - from) / 2.0) / radii;
        let growth = half_chord.length().max(1.0);
        let (half_chord, radii) = (half_chord / growth, radii * growth);
        let side = if large == clockwise { -1.0 } else { 1.0 };
        let centre =
            half_chord.perp() * side * (1.0 / half_chord.length_squared() - 1.0).max(0.0).sqrt();
        let start = -half_chord - centre;
        let short = angle_between(start, half_chord - centre).abs();
        let turn = if large { TAU - short } else { short };
        let turn = if clockwise { turn } else { -turn };
        Some(Self { radii, turn, middle: from.midpoint(to), axis, centre, start })
    }

    /// The point at `share` of the way along the arc, from 0 to 1.
    pub fn at(&self, share: f64) -> DVec2 {
        let on_circle = self.centre + direction(self.turn * share).rotate(self.start);
        self.middle + self.axis.rotate(on_circle * self.radii)
    }
}
