//! The rails, bands, shadows and lights that several kinds of part are drawn with.

use bevy::{
    color::{Alpha, Srgba},
    math::DVec2,
};

use super::Part;
use crate::{
    geometry::Polyline,
    media::drawing::{Picture, darker, lighter, shifted},
    physics::Wall,
};

/// A wall of no thickness is drawn this wide, in mm.
pub(crate) const HAIRLINE: f64 = 2.0;

pub(crate) const SHADOW: Srgba = Srgba::new(0.0, 0.0, 0.03, 0.17);
/// The dark edge of a hole in the playfield.
pub(crate) const RIM: Srgba = Srgba::new(0.01, 0.01, 0.03, 0.85);

/// How far the light of a hit spreads, in mm.
const SPREAD: f64 = 24.0;

/// How wide a wall is drawn, in mm.
pub(crate) fn width(wall: &Wall) -> f64 {
    wall.thickness.max(HAIRLINE)
}

/// Draws a wall, rounded by a dark edge and a highlight.
pub(crate) fn rail(picture: &mut Picture, wall: &Wall, color: Srgba) {
    let width = width(wall);
    if let [post] = wall.points() {
        return picture.dome(*post, width / 2.0, color);
    }
    let edge = (width * 0.18).min(2.0);
    picture.line(&wall.line, width, darker(color, 0.45));
    picture.line(&shifted(&wall.line, DVec2::splat(-edge * 0.4)), width - 2.0 * edge, color);
    picture.line(
        &shifted(&wall.line, DVec2::splat(-width * 0.13)),
        (width * 0.2).min(3.0),
        lighter(color, 0.6),
    );
}

/// Draws rubber stretched round posts.
pub(crate) fn band(picture: &mut Picture, wall: &Wall, rubber: Srgba, posts: Srgba) {
    rail(picture, wall, rubber);
    for &post in wall.points() {
        picture.disc(post, width(wall) * 0.36, darker(posts, 0.6));
        picture.dome(post, width(wall) * 0.3, posts);
    }
}

/// Draws the shadow of a part's wall, if it has one.
pub(crate) fn wall_shadow(picture: &mut Picture, part: &Part) {
    if let Some(wall) = part.wall() {
        let shadow = shifted(&wall.line, DVec2::new(2.0, 3.5));
        let color = SHADOW.with_alpha(SHADOW.alpha * part.color.alpha);
        for spread in [0.5, 5.0] {
            picture.line(&shadow, width(wall) + spread, color);
        }
    }
}

/// Draws a faint wash of a part's colour round its wall, and then its shadow.
pub(crate) fn tinted_shadow(picture: &mut Picture, part: &Part, wall: &Wall) {
    for spread in [8.0, 16.0, 24.0] {
        picture.line(
            &wall.line,
            wall.thickness + spread,
            part.color.with_alpha(0.06 * part.color.alpha),
        );
    }
    wall_shadow(picture, part);
}

/// A light that is solid out to the radius `core`.
pub(crate) fn round_light(centre: DVec2, core: f64, color: Srgba, opacity: f32) -> Picture {
    let (reach, bright) = (core + SPREAD, lighter(color, 0.55).with_alpha(opacity));
    let mut picture = Picture::around([centre].into_iter(), reach);
    picture.halo(centre, reach, (core / reach) as f32, bright);
    picture
}

/// A light along a line.
pub(crate) fn long_light(line: &Polyline, width: f64, color: Srgba) -> Picture {
    let mut picture = Picture::around(line.points.iter().copied(), width / 2.0 + SPREAD);
    for step in (0..8).rev() {
        let spread = 1.4 * SPREAD * f64::from(step) / 8.0;
        picture.line(line, width + spread, lighter(color, 0.3).with_alpha(0.09));
    }
    picture.line(line, width, lighter(color, 0.8));
    picture
}
