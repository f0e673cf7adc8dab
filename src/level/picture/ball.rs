//! The ball in a plan, and its trail, each drawn about the ball's centre.

use std::f64::consts::PI;

use bevy::{
    color::{Alpha, Srgba},
    math::DVec2,
};

use crate::{
    geometry::Polyline,
    media::drawing::{Fill, Ink, Picture, STEEL},
};

/// A steel ball and its shadow.
pub(super) fn ball(radius: f64) -> Picture {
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
pub(crate) fn trail(radius: f64) -> Picture {
    let mut picture = Picture::new(DVec2::splat(-radius), DVec2::new(0.0, radius));
    let taper = [[0.0, -0.92], [-1.0, -0.3], [-1.0, 0.3], [0.0, 0.92]]
        .map(|corner| DVec2::from(corner) * radius);
    // A blend runs downwards, so it is drawn upright and then turned.
    let mut upright = Picture::new(DVec2::ZERO, DVec2::ZERO);
    let fade =
        Fill(vec![STEEL.with_alpha(0.0), STEEL.with_alpha(0.14), Srgba::WHITE.with_alpha(0.45)]);
    upright.area(&[Polyline::new(taper.map(DVec2::perp).into(), true)], &fade);
    picture.place(upright, DVec2::ZERO, -PI / 2.0);
    picture
}
