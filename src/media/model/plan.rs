//! A model as a flat drawing from above, with no light. It can be written as SVG.

use bevy::math::{DVec2, DVec3, DVec4};

use super::{
    posture::Posture,
    shapes::{Model, Solid},
};
use crate::{
    geometry::{Polyline, direction},
    media::drawing::{Fill, Picture, darker, lighter, shifted},
};

impl Model {
    /// The model moved and turned across the playfield as a posture says.
    pub fn in_plan(mut self, posture: &Posture) -> Self {
        let (at, angle) = (posture.at.truncate().as_dvec2(), f64::from(posture.angle));
        let moved = |point: DVec3| (at + direction(angle).rotate(point.truncate())).extend(point.z);
        for point in self.solids.iter_mut().flat_map(|solid| &mut solid.spine) {
            *point = moved(point.truncate()).extend(point.w);
        }
        for sheet in &mut self.sheets {
            (sheet.at, sheet.angle) = (moved(sheet.at), sheet.angle + angle);
        }
        self
    }

    /// Draws its solids and its level sheets, from the lowest to the highest.
    pub fn draw_plan(&self, picture: &mut Picture) {
        let sheets = self.sheets.iter().filter(|sheet| sheet.tilt == 0.0).map(|sheet| {
            let mut drawing = Picture::blank();
            match (sheet.at.truncate(), sheet.angle) {
                (DVec2::ZERO, 0.0) => drawing = sheet.picture.clone(),
                (at, angle) => drawing.place(sheet.picture.clone(), at, angle),
            }
            (sheet.at.z, drawing)
        });
        let solids = self.solids.iter().map(|solid| {
            let spine = solid.spine.iter().map(|point| point.z).fold(f64::MIN, f64::max);
            let section = solid.section.iter().map(|corner| corner[1]).fold(f64::MIN, f64::max);
            ((spine + section).max(0.1), solid.plan())
        });
        let mut drawings = Vec::from_iter(solids.chain(sheets));
        drawings.sort_by(|a, b| a.0.total_cmp(&b.0));
        drawings.into_iter().for_each(|(_, drawing)| picture.cover(Some(drawing)));
    }
}

impl Solid {
    fn plan(&self) -> Picture {
        let (mut picture, color) = (Picture::blank(), self.skin.color);
        let shares = self.section.iter().map(|corner| corner[0]);
        let (inner, outer) = (shares.clone().fold(1.0, f64::min), shares.fold(0.0, f64::max));
        let place = |point: &DVec4| point.truncate().truncate();
        let line = Polyline { points: self.spine.iter().map(place).collect(), closed: false };
        match self.spine[..] {
            [] => {}
            [only] if inner > 0.1 => {
                let ring = Polyline::circle(place(&only), only.w * inner.midpoint(outer));
                picture.line(&ring, only.w * (outer - inner), color);
            }
            [only] => picture.dome(place(&only), only.w * outer, color),
            [first, ..]
                if self.has_round_ends && self.spine.iter().all(|point| point.w == first.w) =>
            {
                let width = 2.0 * first.w * outer;
                let edge = (width * 0.18).min(2.0);
                picture.line(&line, width, darker(color, 0.45));
                picture.line(&shifted(&line, DVec2::splat(-edge * 0.4)), width - 2.0 * edge, color);
                let shine = shifted(&line, DVec2::splat(-width * 0.13));
                picture.line(&shine, (width * 0.2).min(3.0), lighter(color, 0.6));
            }
            [first, .., last] => {
                let unit = line.offset(1.0);
                let side = |sign: f64| {
                    let pairs = self.spine.iter().zip(&unit.points);
                    pairs.map(move |(point, beside)| {
                        place(point).lerp(*beside, sign * outer * point.w)
                    })
                };
                let outline = Polyline::new(side(1.0).chain(side(-1.0).rev()).collect(), true);
                picture.area(&[outline], &Fill(vec![color]));
                for end in [first, last].iter().filter(|_| self.has_round_ends) {
                    picture.disc(place(end), outer * end.w, color);
                }
            }
        }
        picture
    }
}
