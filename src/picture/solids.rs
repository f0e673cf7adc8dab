//! The parts that stand up from the playfield.

use bevy::{
    color::{Alpha, Srgba},
    math::DVec2,
};

use super::shape::{Picture, STEEL, darker, lighter, shifted, star};
use crate::{
    level::parts::{Fill, Part, Shape},
    physics::Wall,
};

/// A wall of no thickness is drawn this wide, in mm.
const HAIRLINE: f64 = 2.0;

const SHADOW: Srgba = Srgba::new(0.0, 0.0, 0.03, 0.17);
const RUBBER: Srgba = Srgba::rgb(0.96, 0.94, 0.9);

/// A wall or a target that can go down, by itself.
pub(crate) fn switched(part: &Part) -> Option<Picture> {
    let wall = part.wall()?;
    let mut picture = Picture::around(wall.points().iter().copied(), width(wall) / 2.0 + 14.0);
    underlay(&mut picture, part);
    body(&mut picture, part);
    Some(picture)
}

/// The light and the shadow that a part throws on the playfield.
pub(super) fn underlay(picture: &mut Picture, part: &Part) {
    match &part.shape {
        Shape::Bumper { wall, .. } => {
            picture.halo(wall.points()[0], wall.thickness * 1.15, 0.35, part.color.with_alpha(0.45))
        }
        Shape::Slingshot { wall, .. } | Shape::Target { wall, .. } => {
            for spread in [8.0, 16.0, 24.0] {
                picture.line(&wall.line, wall.thickness + spread, part.color.with_alpha(0.06));
            }
        }
        Shape::Ramp(ramp) => {
            // Its shadow falls further from it as it climbs.
            let mut along = 0.0;
            let mut shadow = ramp.middle.clone();
            for (point, before) in shadow.points.iter_mut().skip(1).zip(&ramp.middle.points) {
                along += point.distance(*before);
                *point += DVec2::new(7.0, 12.0) * (along / 200.0).min(1.0);
            }
            for spread in [-8.0, 0.0, 8.0] {
                picture.line(&shadow, ramp.width + spread, SHADOW.with_alpha(0.12));
            }
            return;
        }
        _ => {}
    }
    if let Some(wall) = part.wall() {
        let shadow = shifted(&wall.line, DVec2::new(2.0, 3.5));
        for spread in [0.5, 5.0] {
            picture.line(
                &shadow,
                width(wall) + spread,
                SHADOW.with_alpha(SHADOW.alpha * part.color.alpha),
            );
        }
    }
}

pub(super) fn body(picture: &mut Picture, part: &Part) {
    let color = part.color;
    match &part.shape {
        Shape::Wall { wall, fill } => {
            if let Some(fill) = fill {
                picture.area(std::slice::from_ref(&wall.line), fill);
            }
            rail(picture, wall, color);
        }
        Shape::Gate(wall) => {
            picture.line(&wall.line, HAIRLINE, lighter(color, 0.4));
            let ends = wall.points().first().into_iter().chain(wall.points().last());
            ends.for_each(|&end| picture.dome(end, 3.5, color));
        }
        Shape::Target { wall, drops } => {
            rail(picture, wall, color);
            if *drops {
                picture.dome(part.middle(), width(wall) * 0.3, Srgba::WHITE);
            }
        }
        Shape::Rubber(wall) => band(picture, wall, color, STEEL),
        Shape::Slingshot { wall, .. } => {
            let plastic = Fill(vec![lighter(color, 0.15), darker(color, 0.5)]);
            picture.area(std::slice::from_ref(&wall.line), &plastic);
            picture.halo(part.middle(), 17.0, 0.1, lighter(color, 0.8).with_alpha(0.8));
            band(picture, wall, RUBBER, color);
        }
        Shape::Saucer(saucer) => saucer.park.iter().for_each(|&at| {
            picture.dome(at, 15.5, color);
            picture.disc(at, 13.5, darker(color, 0.9));
        }),
        Shape::Bumper { wall, .. } => {
            bumper(picture, wall.points()[0], wall.thickness / 2.0, color)
        }
        _ => {}
    }
}

/// A wall, rounded by a dark edge and a highlight.
pub(super) fn rail(picture: &mut Picture, wall: &Wall, color: Srgba) {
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

/// Rubber round posts.
fn band(picture: &mut Picture, wall: &Wall, rubber: Srgba, posts: Srgba) {
    rail(picture, wall, rubber);
    for &post in wall.points() {
        picture.disc(post, width(wall) * 0.36, darker(posts, 0.6));
        picture.dome(post, width(wall) * 0.3, posts);
    }
}

fn bumper(picture: &mut Picture, centre: DVec2, radius: f64, color: Srgba) {
    picture.dome(centre, radius, STEEL);
    picture.disc(centre, radius * 0.88, darker(color, 0.7));
    picture.dome(centre, radius * 0.82, color);
    let cap = star(centre, DVec2::NEG_Y * radius * 0.66, 8, 0.55);
    picture.area(&[cap], &Fill(vec![Srgba::WHITE, lighter(color, 0.55)]));
    picture.dome(centre, radius * 0.22, color);
}

fn width(wall: &Wall) -> f64 {
    wall.thickness.max(HAIRLINE)
}
