//! What is set flush in the playfield, and how each part looks when it is lit.

use bevy::{
    color::{Alpha, Srgba},
    math::DVec2,
};

use super::shape::{Ink, Mark, Picture, STEEL, darker, lighter, star};
use crate::{
    geometry::Polyline,
    level::parts::{Fill, Kicker, Lamp, LampShape, Part, Shape},
};

const RIM: Srgba = Srgba::new(0.01, 0.01, 0.03, 0.85);

/// How far the light of a hit spreads, in mm.
const SPREAD: f64 = 24.0;

pub(super) fn inset(picture: &mut Picture, part: &Part) {
    let color = part.color;
    match &part.shape {
        Shape::Lane { ends: [a, b], .. } => {
            let (middle, along) = (part.middle(), (b - a).perp().normalize_or_zero() * 17.0);
            picture.segment(middle - along, middle + along, 4.0, RIM);
            picture.segment(middle - along, middle + along, 1.5, STEEL);
        }
        Shape::Spinner { ends: [a, b] } => {
            picture.segment(*a, *b, 1.5, STEEL);
            [a, b].into_iter().for_each(|&end| picture.dome(end, 3.0, STEEL));
        }
        Shape::Saucer(saucer) => {
            let Kicker { at: centre, radius, .. } = saucer.kicker;
            picture.halo(centre, radius * 2.6, 0.4, color.with_alpha(0.3));
            picture.dome(centre, radius + 6.0, color);
            let stops =
                vec![(0.0, darker(STEEL, 0.7)), (0.7, darker(STEEL, 0.92)), (1.0, Srgba::BLACK)];
            picture.disc(
                centre,
                radius + 2.0,
                Ink::Glow { centre: centre + 3.0, radius: radius + 4.0, stops },
            );
        }
        Shape::Magnet(magnet) => {
            for share in [0.3, 0.42, 0.54] {
                let ring = Polyline::circle(magnet.at, magnet.radius * share);
                picture.line(&ring, 1.5, color.with_alpha(0.8 - share as f32));
            }
            picture.dome(magnet.at, magnet.radius * 0.18, darker(STEEL, 0.3));
        }
        Shape::Target { wall, drops: true } => picture.line(&wall.line, wall.thickness, RIM),
        _ => {}
    }
    if let Some(lamp) = lamp_of(part) {
        let outline = outline(&lamp);
        picture.line(&outline, 3.0, RIM);
        let stops = vec![(0.0, darker(color, 0.5)), (1.0, darker(color, 0.76))];
        picture.marks.push(Mark::Area(vec![outline.clone()], glow(&lamp, stops)));
        picture.line(&outline, 0.7, color.with_alpha(0.55));
        label(picture, &lamp, lighter(color, 0.4).with_alpha(0.8));
    }
}

/// A part's light, where the part is on the table. It also flashes when the part is hit.
pub(crate) fn light(part: &Part) -> Option<Picture> {
    let (color, bright) = (part.color, lighter(part.color, 0.55));
    if let Some(lamp) = lamp_of(part) {
        let (outline, reach) = (outline(&lamp), lamp.radius * 1.6 + 14.0);
        let mut picture = Picture::around([lamp.at].into_iter(), reach);
        picture.halo(lamp.at, reach, 0.15, color.with_alpha(0.6));
        let stops = vec![(0.0, lighter(color, 0.9)), (0.55, lighter(color, 0.3)), (1.0, color)];
        picture.marks.push(Mark::Area(vec![outline.clone()], glow(&lamp, stops)));
        picture.line(&outline, 1.0, bright);
        label(&mut picture, &lamp, darker(color, 0.85));
        return Some(picture);
    }
    let round = |centre: DVec2, core: f64, opacity: f32| {
        let mut picture = Picture::around([centre].into_iter(), core + SPREAD);
        picture.halo(
            centre,
            core + SPREAD,
            (core / (core + SPREAD)) as f32,
            bright.with_alpha(opacity),
        );
        picture
    };
    let long = |line: &Polyline, width: f64| {
        let mut picture = Picture::around(line.points.iter().copied(), width / 2.0 + SPREAD);
        for step in (0..8).rev() {
            picture.line(
                line,
                width + 1.4 * SPREAD * f64::from(step) / 8.0,
                lighter(color, 0.3).with_alpha(0.09),
            );
        }
        picture.line(line, width, lighter(color, 0.8));
        picture
    };
    match &part.shape {
        Shape::Saucer(saucer) => Some(round(saucer.kicker.at, saucer.kicker.radius, 0.7)),
        Shape::Magnet(magnet) => Some(round(magnet.at, magnet.radius * 0.3, 0.4)),
        Shape::Spinner { ends } => Some(long(&Polyline::new(ends.into(), false), 2.0)),
        Shape::Ramp(ramp) => Some(round(ramp.middle.up_to(20.0).halfway(), ramp.width * 0.4, 0.7)),
        _ => part.wall().filter(|_| part.score.is_some()).map(|wall| match wall.points() {
            [centre] => round(*centre, wall.thickness / 2.0, 0.85),
            _ => long(&wall.line, wall.thickness),
        }),
    }
}

/// A lamp, or the one that comes with a lane or a kickback.
fn lamp_of(part: &Part) -> Option<Lamp> {
    let plain = |shape, radius, direction| Lamp {
        at: part.middle(),
        shape,
        radius,
        direction,
        label: String::new(),
        shows: Vec::new(),
    };
    match &part.shape {
        Shape::Lamp(lamp) => Some(lamp.clone()),
        Shape::Lane { .. } => Some(plain(LampShape::Round, 6.5, DVec2::NEG_Y)),
        Shape::Kickback(it) => {
            Some(plain(LampShape::Arrow, 12.0, it.velocity.normalize_or(DVec2::NEG_Y)))
        }
        _ => None,
    }
}

fn outline(lamp: &Lamp) -> Polyline {
    let ahead = lamp.direction * lamp.radius;
    // Each corner is how far ahead it is, and how far to the right.
    let corners = |corners: &[[f64; 2]]| {
        Polyline::new(corners.iter().map(|&it| lamp.at + ahead.rotate(it.into())).collect(), true)
    };
    match lamp.shape {
        LampShape::Round => Polyline::circle(lamp.at, lamp.radius),
        LampShape::Star => star(lamp.at, ahead * 1.2, 5, 0.5),
        LampShape::Arrow => corners(&[[1.3, 0.0], [-0.9, 0.8], [-0.55, 0.0], [-0.9, -0.8]]),
        LampShape::Diamond => corners(&[[1.25, 0.0], [0.0, 0.9], [-1.25, 0.0], [0.0, -0.9]]),
        LampShape::Bar => corners(&[
            [0.26, -0.85],
            [0.26, 0.85],
            [0.0, 1.0],
            [-0.26, 0.85],
            [-0.26, -0.85],
            [0.0, -1.0],
        ]),
    }
}

fn glow(lamp: &Lamp, stops: Vec<(f32, Srgba)>) -> Ink {
    Ink::Glow { centre: lamp.at, radius: lamp.radius * 1.2, stops }
}

fn label(picture: &mut Picture, lamp: &Lamp, color: Srgba) {
    let letters = lamp.label.chars().count() as f64;
    let (tallest, room) = match lamp.shape {
        LampShape::Bar => (0.42, 2.6),
        LampShape::Round => (1.25, 2.5),
        _ => (0.8, 1.5),
    };
    if letters > 0.0 {
        let mut words = Picture::new(DVec2::ZERO, DVec2::ZERO);
        words.words(
            &lamp.label,
            DVec2::ZERO,
            lamp.radius * f64::min(tallest, room / letters),
            Fill(vec![color]),
            None,
        );
        picture.place(words, lamp.at, libm::atan2(lamp.direction.x, -lamp.direction.y));
    }
}
