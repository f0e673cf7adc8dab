//! The line that a ramp is drawn along. The heights that the physics uses only slow the ball, and may
//! be too low for another to pass beneath, so these are raised to clear whatever the ramp crosses.

use bevy::math::{DVec4, Vec4Swizzles};

use super::Ramp;
use crate::{geometry::Capsule, parts::kind::prelude::*};

/// The distance between its points, in ball radii.
const STEP: f64 = 0.6;
const MOST_POINTS: f64 = 400.0;
/// The room that it leaves over a deck or a ramp that it crosses, in ball radii.
pub(crate) const HEADROOM: f64 = 2.5;
/// The steepest that it climbs to clear something.
const GRADE: f64 = 0.2;
/// It takes this many times as far to leave an end as it rises from there.
const RUN: f64 = 3.2;

/// Evenly spaced points along the floor of a ramp. Half its width at each is that point's `w`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Course {
    pub points: Vec<DVec4>,
    /// The section that each point is in.
    sections: Vec<usize>,
}

/// The heights that a ramp must meet.
pub(crate) struct Ends {
    pub start: f64,
    /// The height of what it leads onto, unless the ball drops off.
    pub end: Option<f64>,
}

impl Course {
    /// The height of its floor near a place in one `section`.
    pub fn height_at(&self, at: DVec2, section: usize) -> f64 {
        let pieces = self.points.windows(2).zip(self.sections.windows(2));
        let pieces = pieces.filter(|(_, sections)| (sections[0]..=sections[1]).contains(&section));
        let heights = pieces.map(|(ends, _)| {
            let piece = Capsule::new(ends[0].xy(), ends[1].xy(), 0.0);
            let nearest = piece.nearest(at);
            let share = nearest.distance(piece.start) / piece.length.max(1e-9);
            (nearest.distance_squared(at), ends[0].z.lerp(ends[1].z, share))
        });
        heights.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, height)| height)
    }

    /// The height of its highest floor that lies under a `point` of another course.
    pub fn under(&self, point: DVec4) -> Option<f64> {
        highest_under(&self.points, point)
    }

    /// The line that is a `share` of the way from its middle to its right side, and `up` from its floor.
    pub fn beside(&self, share: f64, up: f64) -> Vec<DVec3> {
        let middle = Polyline {
            points: self.points.iter().map(|point| point.xy()).collect(),
            closed: false,
        };
        let pairs = self.points.iter().zip(middle.offset(1.0).points);
        pairs
            .map(|(point, right)| point.xy().lerp(right, share * point.w).extend(point.z + up))
            .collect()
    }
}

fn highest_under(points: &[DVec4], point: DVec4) -> Option<f64> {
    let overlaps = |other: &&DVec4| other.xy().distance(point.xy()) < 0.75 * (other.w + point.w);
    points.iter().filter(overlaps).map(|other| other.z).reduce(f64::max)
}

impl Ramp {
    /// Its course between its `ends`. It is at `least` so high once it has climbed, and clears whatever
    /// height is `beneath` each point.
    pub(crate) fn lay_course(
        &self,
        ends: Ends,
        least: f64,
        beneath: impl Fn(DVec4) -> Option<f64>,
    ) -> Course {
        let (Course { mut points, sections }, length) = (self.level_course(), self.middle.length());
        let (last, profile) = (points.len() - 1, self.profile());
        let (step, headroom) = (length / last as f64, HEADROOM * self.ball_radius);
        let base = if self.mouth.is_some() { ends.start } else { 0.0 };
        for index in 0..=last {
            let point = points[index];
            let behind = index.saturating_sub((6.0 * point.w / step) as usize + 1);
            let own = highest_under(&points[..behind], point).filter(|_| self.may_cross);
            let crossed = own.into_iter().chain(beneath(point)).map(|height| height + headroom);
            points[index].z =
                crossed.fold(least.max(base + profile.at(index as f64 / last as f64)), f64::max);
        }
        for (index, other) in
            (1..=last).map(|n| (n, n - 1)).chain((0..last).rev().map(|n| (n, n + 1)))
        {
            points[index].z = points[index].z.max(points[other].z - GRADE * step);
        }
        for index in (0..12).flat_map(|_| 1..last) {
            points[index].z = (points[index - 1].z + points[index].z + points[index + 1].z) / 3.0;
        }
        for (index, point) in points.iter_mut().enumerate() {
            let along = [index, last - index].map(|count| count as f64 * step);
            for (height, distance) in [Some(ends.start), ends.end].into_iter().zip(along) {
                let Some(height) = height else { continue };
                let run = (RUN * (point.z - height).abs()).max(step).min(length / 2.0);
                let share = (distance / run).min(1.0);
                point.z = height.lerp(point.z, share * share * (3.0 - 2.0 * share));
            }
        }
        Course { points, sections }
    }

    /// Its course with no height.
    fn level_course(&self) -> Course {
        let (length, mut course) = (self.middle.length(), Course::default());
        let steps = (length / (STEP * self.ball_radius)).ceil().clamp(2.0, MOST_POINTS);
        let corner = |index: usize| {
            let middle = self.middle.points[index];
            middle.extend(0.0).extend(middle.distance(self.rails[0].points()[index]))
        };
        let (mut segment, mut passed) = (0, 0.0);
        for along in (0..=steps as u32).map(|step| length * f64::from(step) / steps) {
            let span = |segment: usize| corner(segment).xy().distance(corner(segment + 1).xy());
            while passed + span(segment) < along && segment + 2 < self.middle.points.len() {
                (passed, segment) = (passed + span(segment), segment + 1);
            }
            course
                .points
                .push(corner(segment).lerp(corner(segment + 1), (along - passed) / span(segment)));
            course.sections.push(self.cuts.partition_point(|&cut| cut <= segment));
        }
        course
    }
}
