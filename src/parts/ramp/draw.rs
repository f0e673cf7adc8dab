//! A ramp's look: a trough of tinted plastic, or wire. The playfield shows through.

use bevy::math::{DVec4, Vec4Swizzles};

use super::{End, MOUTH_RADII, Ramp};
use crate::{media::model, parts::kind::prelude::*};

/// The points of its course from one chevron or hoop to the next.
const PITCH: usize = 6;
/// The height of its sides, in ball radii.
const SIDES: f64 = 1.1;

impl Draw for Ramp {
    fn usual_height(&self) -> f64 {
        2.9
    }

    fn body(&self, part: &Part, model: &mut Model) {
        let mut ramp = Model::default();
        match self.is_wire {
            true => self.wireform(part.color, &mut ramp),
            false => self.trough(part.color, &mut ramp),
        }
        if self.mouth.is_some() {
            self.entrance(part.color, &mut ramp);
        }
        if self.ending == End::Hole {
            self.hole(part.color, &mut ramp);
        }
        // Its course is measured from the playfield, and not from the floor that it starts on.
        model.append(ramp, -part.floor, None);
    }

    fn light(&self, part: &Part) -> Option<Glow> {
        let at = self.middle.up_to(40.0).halfway().extend(self.ball_radius);
        Some(Glow::new(at, self.width * 0.3, part.color))
    }

    fn colliders(&self) -> Vec<(Collider, Polyline)> {
        self.rails.iter().map(|rail| (Collider::Raised, rail.line.clone())).collect()
    }
}

impl Ramp {
    fn trough(&self, color: Srgba, model: &mut Model) {
        let (sides, course) = (SIDES * self.ball_radius, &self.course);
        let section =
            vec![[1.0, sides], [1.0, 0.25 * sides], [0.96, 0.07 * sides], [0.86, 0.0], [0.0, 0.0]];
        let skin = Finish::Clear.of(color).faded(0.27 * color.alpha);
        let spine = course.points.iter().map(|point| point + DVec4::Z * 0.2).collect();
        model.solids.push(model::Solid { spine, section, has_round_ends: false, skin });
        let edge = Finish::Lens.of(lighter(color, 0.4));
        for side in [-1.0, 1.0] {
            model.wire(course.beside(side, sides), 1.4, edge);
            model.wire(course.beside(0.93 * side, 0.6), 0.6, edge.faded(0.6 * color.alpha));
        }
        let [left, middle, right] = [-0.45, 0.0, 0.45].map(|share| course.beside(share, 0.5));
        for at in (PITCH..middle.len().saturating_sub(2)).step_by(PITCH) {
            model.wire([left[at], middle[at + 1], right[at]], 0.9, edge.faded(0.7 * color.alpha));
        }
        let lip = [-1.0, 1.0].map(|side| course.beside(side, 0.0)[middle.len() - 1]);
        model.wire(lip, 1.0, edge);
    }

    /// Two wires that the ball runs on, and two that guard it, joined by hoops.
    fn wireform(&self, color: Srgba, model: &mut Model) {
        let (radius, steel) = (self.ball_radius, Finish::Metal.of(lighter(color, 0.4)));
        let inner = 1.1 * radius / self.width;
        let lines =
            [(-0.86, 1.2), (-0.8, 0.45), (-inner, 0.05), (inner, 0.05), (0.8, 0.45), (0.86, 1.2)];
        let lines = lines.map(|(share, up)| self.course.beside(share, up * radius));
        [0, 2, 3, 5].into_iter().for_each(|line| model.wire(lines[line].clone(), 1.35, steel));
        let last = self.course.points.len() - 1;
        for at in (0..last.saturating_sub(2)).step_by(PITCH + 2).chain([last]) {
            model.wire(lines.iter().map(|line| line[at] - DVec3::Z), 1.0, steel);
        }
    }

    /// The steel flap that lifts the ball, and an arch that marks the shot.
    fn entrance(&self, color: Srgba, model: &mut Model) {
        let (points, steel) = (&self.course.points, CHROME.faded(color.alpha));
        let is_within = |radii: f64| {
            move |point: &&DVec4| point.xy().distance(points[0].xy()) < radii * self.ball_radius
        };
        let flap =
            points.iter().take_while(is_within(if self.is_wire { MOUTH_RADII } else { 1.9 }));
        let (spine, section) = (flap.copied().collect(), vec![[1.0, 0.3], [0.97, 1.0], [0.0, 1.0]]);
        let skin = Finish::Gloss.of(STEEL.mix(&color, 0.15)).faded(color.alpha);
        model.solids.push(model::Solid { spine, section, has_round_ends: false, skin });

        let at = points.iter().take_while(is_within(MOUTH_RADII)).count().min(points.len() - 1);
        let feet = [-1.0, 1.0].map(|side| self.course.beside(side, 0.0)[at]);
        let top = feet[0].z + 2.4 * self.ball_radius;
        for (side, foot) in [-1.0, 1.0].into_iter().zip(feet) {
            model.pillar(foot.truncate(), 2.0, [points[0].z, top], steel);
            let cheek = self.course.beside(side, 0.0).into_iter().take(at + 1).map(DVec3::truncate);
            let heights = [points[0].z, points[0].z + 0.8 * self.ball_radius];
            model.wall(&Polyline::new(cheek.collect(), false), 1.2, heights, steel);
        }
        let sign = Polyline::new(feet.map(DVec3::truncate).into(), false);
        model.wall(&sign, 1.6, [top - 0.3 * self.ball_radius, top + 1.0], Finish::Lens.of(color));
    }

    /// The ring that the ball drops through, and the rubber pad behind that.
    fn hole(&self, color: Srgba, model: &mut Model) {
        let (Some(stop), Some(end)) = (self.stop(), self.course.points.last()) else { return };
        let (radius, edge) = (self.ball_radius, Finish::Metal.of(lighter(color, 0.5)));
        let ring = Polyline::circle(self.end(), radius + 1.5);
        model.band(&ring, 1.2, [end.z - 1.2, end.z + 1.2], edge);
        model.wire(
            stop.points().iter().map(|point| point.extend(end.z + SIDES * radius)),
            1.4,
            edge,
        );
        let pad = [0.2, 0.8].map(|share| stop.points()[1].lerp(stop.points()[2], share));
        let heights = [end.z + 0.3 * radius, end.z + 1.4 * radius];
        model.wall(
            &Polyline::new(pad.into(), false),
            2.5,
            heights,
            Finish::Matte.of(NYLON).faded(color.alpha),
        );
    }
}
