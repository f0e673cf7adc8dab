//! The things that move, each drawn about its own origin.

use std::f64::consts::PI;

use bevy::{
    color::{Alpha, Srgba},
    math::DVec2,
};

use super::shape::{Ink, Picture, STEEL, darker, lighter};
use crate::{
    geometry::{Bat, Polyline, direction},
    level::parts::{Fill, Part, Shape},
};

/// From the centre of a waiting ball to the far end of its plunger, in ball radii.
const PLUNGER_LENGTH: f64 = 7.0;

/// A flipper, a plunger or a spinner, with where its origin rests and the angle that it rests at.
pub(crate) fn moving_part(part: &Part, ball_radius: f64) -> Option<(Picture, DVec2, f64)> {
    let angle = |way: DVec2| libm::atan2(way.y, way.x);
    Some(match &part.shape {
        Shape::Flipper(it) => (flipper(it.bat(), part.color), it.pivot, it.rest_angle),
        Shape::Plunger(it) => {
            let far_end = it.at - it.direction * PLUNGER_LENGTH * ball_radius;
            (plunger(ball_radius, part.color), far_end, angle(it.direction))
        }
        Shape::Spinner { ends: [a, b] } => {
            (spinner(a.distance(*b), part.color), part.middle(), angle((b - a).perp()))
        }
        _ => return None,
    })
}

/// A steel ball and its shadow.
pub(crate) fn ball(radius: f64) -> Picture {
    let mut picture = Picture::new(DVec2::splat(-1.7 * radius), DVec2::splat(1.7 * radius));
    picture.halo(
        DVec2::new(0.16, 0.3) * radius,
        radius * 1.35,
        0.6,
        Srgba::new(0.0, 0.0, 0.02, 0.55),
    );
    let steel = |shade: f32| Srgba::rgb(shade * 0.94, shade * 0.97, (shade * 1.06).min(1.0));
    // Dark towards the far side, with a rim of light thrown back by the playfield.
    let stops = vec![
        (0.0, steel(1.0)),
        (0.3, steel(0.88)),
        (0.62, steel(0.52)),
        (0.82, steel(0.33)),
        (1.0, steel(0.68)),
    ];
    picture.disc(
        DVec2::ZERO,
        radius,
        Ink::Glow { centre: DVec2::new(-0.26, -0.32) * radius, radius: radius * 1.42, stops },
    );
    picture.halo(DVec2::new(-0.33, -0.4) * radius, radius * 0.36, 0.45, Srgba::WHITE);
    picture
}

/// The streak behind a ball that moves along +x, one radius long.
#[cfg(feature = "window")]
pub(crate) fn trail(radius: f64) -> Picture {
    let mut picture = Picture::new(DVec2::splat(-radius), DVec2::new(0.0, radius));
    let taper =
        [[0.0, -0.92], [-1.0, -0.3], [-1.0, 0.3], [0.0, 0.92]].map(|it| DVec2::from(it) * radius);
    // A blend runs downwards, so it is drawn upright and then turned.
    let mut upright = Picture::new(DVec2::ZERO, DVec2::ZERO);
    let fade =
        Fill(vec![STEEL.with_alpha(0.0), STEEL.with_alpha(0.14), Srgba::WHITE.with_alpha(0.45)]);
    upright.area(&[Polyline::new(taper.map(DVec2::perp).into(), true)], &fade);
    picture.place(upright, DVec2::ZERO, -PI / 2.0);
    picture
}

/// A flipper that points along +x from its pivot: a white bat in a ring of rubber.
fn flipper(bat: Bat, color: Srgba) -> Picture {
    let half = bat.base_radius.max(bat.tip_radius) + 6.0;
    let mut picture = Picture::new(DVec2::splat(-half), DVec2::new(bat.length + half, half));
    let rubber = bat.base_radius.min(bat.tip_radius) * 0.4;
    let layers = [
        (3.5, Srgba::BLACK.with_alpha(0.12)),
        (1.8, Srgba::BLACK.with_alpha(0.2)),
        (0.0, color),
        (-rubber * 0.8, darker(color, 0.4)),
        (-rubber, Srgba::rgb(0.97, 0.96, 0.93)),
    ];
    for (growth, color) in layers {
        picture.area(&[outline(bat, growth)], &Fill(vec![color]));
    }
    picture.dome(DVec2::ZERO, bat.base_radius * 0.33, Srgba::rgb(0.6, 0.64, 0.72));
    picture
}

pub(super) fn outline(bat: Bat, growth: f64) -> Polyline {
    const STEPS: u32 = 32;
    let face = libm::acos(bat.face().x);
    let arc = |centre: DVec2, radius: f64, from: f64, to: f64| {
        (0..=STEPS).map(move |step| {
            centre
                + direction(from + (to - from) * f64::from(step) / f64::from(STEPS))
                    * (radius + growth)
        })
    };
    let tip = arc(DVec2::X * bat.length, bat.tip_radius, -face, face);
    Polyline::new(
        tip.chain(arc(DVec2::ZERO, bat.base_radius, face, 2.0 * PI - face)).collect(),
        true,
    )
}

/// A plunger that shoots along +x, with its far end at the origin.
fn plunger(ball_radius: f64, color: Srgba) -> Picture {
    let at = |x: f64, y: f64| DVec2::new(x + PLUNGER_LENGTH, y) * ball_radius;

    let mut picture = Picture::new(at(-PLUNGER_LENGTH, -1.0), at(-0.8, 1.0));
    picture.segment(
        at(-1.5, 0.0),
        at(-PLUNGER_LENGTH, 0.0),
        ball_radius * 0.4,
        darker(STEEL, 0.35),
    );
    let coils = (0..22)
        .map(|turn| at(-1.8 - 0.24 * f64::from(turn), if turn % 2 == 0 { 0.5 } else { -0.5 }));
    picture.line(&Polyline::new(coils.collect(), false), ball_radius * 0.12, lighter(STEEL, 0.3));
    picture.segment(at(-1.35, -0.5), at(-1.35, 0.5), ball_radius * 0.7, color);
    picture.segment(at(-1.2, -0.5), at(-1.2, 0.5), ball_radius * 0.14, lighter(color, 0.5));
    picture
}

/// A spinner's plate, on an axle along y.
fn spinner(axle: f64, color: Srgba) -> Picture {
    let corner = DVec2::new(8.0, axle * 0.38);
    let mut picture = Picture::new(-corner - 2.0, corner + 2.0);
    let corners = vec![-corner, corner.with_y(-corner.y), corner, corner.with_x(-corner.x)];
    let plate = [Polyline::new(corners, true)];
    picture.line(&plate[0], 2.0, STEEL);
    picture.area(&plate, &Fill(vec![lighter(color, 0.3), color, darker(color, 0.3)]));
    picture.dome(DVec2::ZERO, 4.5, Srgba::WHITE);
    picture
}
