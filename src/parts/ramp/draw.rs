//! A ramp's picture: tinted plastic between two steel rails, or wire. The playfield shows through.

use super::Ramp;
use crate::parts::kind::prelude::*;

/// The distance between its ribs, in mm.
const RIB_PITCH: f64 = 46.0;
const MOST_RIBS: u32 = 200;

impl Draw for Ramp {
    /// The shadow falls further from the ramp as the ramp climbs.
    fn shadow(&self, part: &Part, picture: &mut Picture) {
        let (mut along, mut shadow) = (0.0, self.middle.clone());
        for (point, before) in shadow.points.iter_mut().skip(1).zip(&self.middle.points) {
            along += point.distance(*before);
            *point += DVec2::new(7.0, 12.0) * (along / 200.0).min(1.0);
        }
        let width = if self.is_wire { self.width * 0.3 } else { self.width };
        for spread in [-8.0, 0.0, 8.0] {
            picture.line(
                &shadow,
                width + spread,
                paint::SHADOW.with_alpha(0.12 * part.color.alpha),
            );
        }
    }

    fn light(&self, part: &Part) -> Option<Picture> {
        Some(paint::round_light(
            self.middle.up_to(20.0).halfway(),
            self.width * 0.4,
            part.color,
            0.7 * part.color.alpha,
        ))
    }

    fn colliders(&self) -> Vec<(Collider, Polyline)> {
        self.rails.iter().map(|rail| (Collider::Raised, rail.line.clone())).collect()
    }

    fn overhead(&self, part: &Part) -> Option<Picture> {
        let [left, right] = self.rails.each_ref().map(|rail| rail.points());
        let mut picture =
            Picture::around(left.iter().chain(right).copied(), 8.0 + self.ball_radius);
        if self.is_wire {
            self.wireform(part.color, &mut picture);
            self.hole(part.color, &mut picture);
            return Some(picture);
        }
        // The floor beside the first `mm` of the middle, over a `share` of the width.
        let track = |mm: f64, share: f64| {
            let [left, right] = [0, 1].map(|side| self.beside(side, share).up_to(mm).points);
            [Polyline::new(left.into_iter().chain(right.into_iter().rev()).collect(), true)]
        };
        let tint =
            |color: Srgba, opacity: f32| Fill(vec![color.with_alpha(opacity * part.color.alpha)]);
        picture.area(&track(f64::MAX, 1.0), &tint(darker(part.color, 0.25), 0.36));
        picture.area(&track(f64::MAX, 0.55), &tint(lighter(part.color, 0.3), 0.12));
        // The steel flap that lifts the ball, and the lip that it drops from.
        picture.area(&track(16.0, 1.0), &tint(STEEL, 0.75));
        picture.segment(
            left[left.len() - 1],
            right[right.len() - 1],
            2.0,
            lighter(part.color, 0.5),
        );

        let length = self.middle.length();
        for along in (1..MOST_RIBS)
            .map(|rib| f64::from(rib) * RIB_PITCH)
            .take_while(|&along| along < length - 10.0)
        {
            if let [.., before, at] = self.middle.up_to(along).points[..] {
                let ahead = (at - before).normalize_or_zero() * self.width * 0.2;
                let chevron =
                    vec![at - ahead + ahead.perp() * 1.3, at, at - ahead - ahead.perp() * 1.3];
                picture.line(
                    &Polyline::new(chevron, false),
                    2.2,
                    lighter(part.color, 0.65).with_alpha(0.55 * part.color.alpha),
                );
            }
        }
        for wall in &self.rails {
            picture.line(&wall.line, 8.0, part.color.with_alpha(0.22 * part.color.alpha));
            paint::rail(&mut picture, wall, lighter(part.color, 0.45));
        }
        self.hole(part.color, &mut picture);
        Some(picture)
    }
}

impl Ramp {
    /// The line that is a `share` of the way from its middle to the rail on one `side`.
    fn beside(&self, side: usize, share: f64) -> Polyline {
        let pairs = self.middle.points.iter().zip(self.rails[side].points());
        Polyline::new(pairs.map(|(middle, rail)| middle.lerp(*rail, share)).collect(), false)
    }

    /// Draws the hole and the rubber pad behind it, if it ends so.
    fn hole(&self, color: Srgba, picture: &mut Picture) {
        let Some(stop) = self.stop() else { return };
        picture.disc(self.end(), self.ball_radius + 1.0, paint::RIM.with_alpha(0.45 * color.alpha));
        picture.line(
            &Polyline::circle(self.end(), self.ball_radius + 1.5),
            2.2,
            lighter(color, 0.6),
        );
        paint::rail(picture, &stop, lighter(color, 0.45));
        picture.segment(
            stop.points()[1].lerp(stop.points()[2], 0.2),
            stop.points()[1].lerp(stop.points()[2], 0.8),
            5.0,
            Srgba::rgb(0.96, 0.94, 0.9),
        );
    }

    /// Two wires that the ball runs on, and two that guard it, joined by hoops.
    fn wireform(&self, color: Srgba, picture: &mut Picture) {
        let (length, half) = (self.middle.length(), self.width * 0.4);
        let hoops = (0..MOST_RIBS).map(|hoop| 1.0 + f64::from(hoop) * RIB_PITCH);
        for along in hoops.take_while(|&along| along < length - 20.0).chain([length]) {
            if let [.., before, at] = self.middle.up_to(along).points[..] {
                let across = (at - before).normalize_or_zero().perp() * half;
                picture.segment(at - across, at + across, 2.0, darker(color, 0.25));
            }
        }
        for (side, share) in [(0, 0.75), (0, 0.3), (1, 0.3), (1, 0.75)] {
            let wire = Wall::along(self.beside(side, share)).with_thickness(2.6);
            paint::rail(picture, &wire, lighter(color, 0.35));
        }
    }
}
