//! The cabinet's sides, its bulbs and its apron.

use std::f64::consts::FRAC_PI_2;

use bevy::{
    color::{Alpha, Mix},
    math::{DVec2, DVec3},
};

use super::{APRON, APRON_HEIGHT, BULB_PITCH, Cabinet, OVERHEAD_SIDE, SIDE, SIDE_HEIGHT, Vantage};
use crate::{
    geometry::Polyline,
    level::{
        Level,
        picture::backglass::{cabinet_color, title},
    },
    media::{
        drawing::{Fill, Picture, STEEL, darker, lighter},
        model::{Finish, Model},
    },
    parts::kind::fittings::{CHROME, NYLON},
};

impl Cabinet {
    /// The places of the bulbs along the sides and the back.
    fn bulbs(&self) -> impl Iterator<Item = DVec3> + use<> {
        let (size, height) = (self.size, 0.86 * SIDE_HEIGHT * self.unit);
        let count = (size.y / (BULB_PITCH * self.unit)).round().clamp(1.0, 40.0);
        let along = (0..count as u32).map(move |bulb| (f64::from(bulb) + 0.5) / count * size.y);
        let sides = along.flat_map(move |y| [0.0, size.x].map(|x| DVec2::new(x, y)));
        sides
            .chain([0.3, 0.7].map(|share| DVec2::X * share * size.x))
            .map(move |at| at.extend(height))
    }

    /// Adds the general lighting that belongs to no part.
    pub fn light(&self, level: &Level, table: &mut Model) {
        let (color, radius) = (level.look().lighting, level.settings().ball_radius);
        let high =
            self.bulbs().map(|at| (at.with_z(3.6 * radius), color.with_alpha(0.6 * color.alpha)));
        table.bulbs.splice(0..0, high);
        for &at in &level.look().bulbs {
            table.bulbs.push((at.extend(radius / 2.0), color));
            table.band(
                &Polyline::dot(at),
                0.25 * radius,
                [0.0, 0.6 * radius],
                Finish::Backlit.of(lighter(color, 0.6)),
            );
        }
    }

    pub fn model(&self, level: &Level) -> Model {
        let (mut model, DVec2 { x: width, y: length }, unit) =
            (Model::default(), self.size, self.unit);
        let side = match self.vantage {
            Vantage::Playfield => return model,
            Vantage::Overhead => OVERHEAD_SIDE * unit,
            Vantage::Player => SIDE * unit,
        };
        let (height, front) = (SIDE_HEIGHT * unit, length + APRON * unit);
        let (paint, accent) = (cabinet_color(level), level.look().accent.with_alpha(1.0));
        let line = |a: [f64; 2], b: [f64; 2]| Polyline::new(vec![a.into(), b.into()], false);
        for x in [-side / 2.0, width + side / 2.0] {
            let along = line([x, 0.0], [x, front + side]);
            model.wall(
                &along,
                side / 2.0,
                [-height, height - unit],
                Finish::Metal.of(lighter(paint, 0.3)),
            );
            let rail = [[1.04, -3.0], [1.04, 1.0], [0.75, 3.4], [0.0, 4.2]]
                .map(|[out, up]| [out, height + up * unit]);
            model.sweep(
                &along,
                side / 2.0,
                &rail,
                Finish::Metal.of(darker(STEEL.mix(&accent, 0.15), 0.2)),
            );
        }
        if self.vantage == Vantage::Overhead {
            return model;
        }
        let mut back = Picture::new(DVec2::new(0.0, -height), DVec2::new(width, 0.0));
        back.flood(&Fill(vec![lighter(paint, 0.04), darker(paint, 0.5)]));
        let bulb = lighter(level.look().lighting, 0.6);
        for at in self.bulbs() {
            model.band(
                &Polyline::dot(at.truncate()),
                3.2 * unit,
                [at.z - 4.0 * unit, at.z + 4.0 * unit],
                Finish::Backlit.of(bulb),
            );
            if at.y == 0.0 {
                back.halo(
                    DVec2::new(at.x, -at.z),
                    70.0 * unit,
                    0.05,
                    level.look().lighting.with_alpha(0.5),
                );
            }
        }
        model.stand(back, DVec3::ZERO, [FRAC_PI_2, 0.0], Finish::Backlit);
        model.sheet(self.apron(level), APRON_HEIGHT * unit, Finish::Gloss);
        let lip = [0.0, width].map(|x| DVec3::new(x, length - 2.0 * unit, APRON_HEIGHT * unit));
        model.wire(lip, 1.6 * unit, CHROME);
        let bar = line([0.0, front + side], [width, front + side]);
        model.wall(&bar, 0.98 * side, [-2.0 * height, 0.5 * height], Finish::Matte.of(paint));
        let top = [[1.0, -24.0], [1.04, -14.0], [0.9, -4.0], [0.5, 3.0], [0.0, 5.0]];
        model.sweep(
            &bar,
            side,
            &top.map(|[out, up]| [out, 0.8 * height + up * unit]),
            Finish::Metal.of(darker(STEEL, 0.1)),
        );
        model
    }

    /// The plate in front of the playfield, with the table's name between two cards.
    fn apron(&self, level: &Level) -> Picture {
        let (unit, accent) = (self.unit, level.look().accent.with_alpha(1.0));
        let at = |x: f64, y: f64| DVec2::new(self.size.x / 2.0 + x * unit, self.size.y + y * unit);
        let mut apron = Picture::new(at(-260.0, -2.0), at(260.0, APRON + 8.0));
        apron.flood(&Fill(vec![lighter(cabinet_color(level), 0.08), cabinet_color(level)]));
        apron.segment(at(-260.0, 3.0), at(260.0, 3.0), 1.5 * unit, darker(accent, 0.25));
        for (side, words) in [(-1.0, "FREE PLAY"), (1.0, "TILT ENDS THE BALL")] {
            let middle = at(180.0 * side, 22.0);
            let half = DVec2::new(62.0, 12.0) * unit;
            apron.rectangle(middle - half, middle + half, &Fill(vec![darker(NYLON, 0.22)]));
            apron.words(words, middle, 11.0 * unit, Fill(vec![darker(NYLON, 0.88)]), None);
        }
        title(&mut apron, level, at(0.0, 22.0), DVec2::new(200.0, 26.0) * unit, Fill(vec![accent]));
        apron
    }
}
