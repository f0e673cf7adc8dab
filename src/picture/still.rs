//! Everything on a table that does not move.

use bevy::{
    color::{Alpha, Srgba},
    math::DVec2,
};

use super::shape::{Picture, darker, lighter, shifted};
use crate::{
    geometry::{Polyline, direction},
    level::{
        Level,
        parts::{Fill, Part, Shape},
    },
    physics::Wall,
};

/// A wall of no thickness is drawn this wide, in mm.
const HAIRLINE: f64 = 2.0;

const SHADOW: Srgba = Srgba::new(0.0, 0.0, 0.03, 0.2);
const STEEL: Srgba = Srgba::rgb(0.72, 0.76, 0.84);
const RUBBER: Srgba = Srgba::rgb(0.96, 0.94, 0.9);

/// The playfield, its paint, and the still parts with their shadows.
pub(crate) fn table(level: &Level) -> Picture {
    let size = level.size();
    let mut picture = Picture::new(DVec2::ZERO, size);
    let edge = Polyline::new(vec![DVec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)], true);
    picture.area(&[edge], &level.look().playfield);
    for paint in &level.look().paint {
        if let Some(fill) = &paint.fill {
            picture.area(&paint.lines, fill);
        }
        for line in paint.lines.iter().filter(|_| paint.thickness > 0.0) {
            picture.line(line, paint.thickness, paint.color);
        }
    }
    level.parts().iter().for_each(|part| underlay(&mut picture, part));
    // The first wall is usually the cabinet, which the others run into.
    let (walls, others): (Vec<_>, Vec<_>) =
        level.parts().iter().partition(|part| matches!(part.shape, Shape::Wall { .. }));
    walls.into_iter().rev().chain(others).for_each(|part| body(&mut picture, part));
    picture
}

/// The light and the shadow that a part throws on the playfield.
fn underlay(picture: &mut Picture, part: &Part) {
    let wall = match &part.shape {
        Shape::Wall { wall, .. } | Shape::Gate(wall) => wall,
        Shape::Bumper(scorer) => {
            picture.halo(
                scorer.wall.points()[0],
                scorer.wall.thickness * 1.15,
                0.35,
                part.color.with_alpha(0.45),
            );
            &scorer.wall
        }
        Shape::Slingshot(scorer) | Shape::Target(scorer) => {
            for spread in [8.0, 16.0, 24.0] {
                picture.line(
                    &scorer.wall.line,
                    scorer.wall.thickness + spread,
                    part.color.with_alpha(0.07),
                );
            }
            &scorer.wall
        }
        Shape::Flipper(_) | Shape::Plunger(_) => return,
    };
    let shadow = shifted(&wall.line, DVec2::new(1.5, 3.0));
    for spread in [0.5, 4.0] {
        picture.line(
            &shadow,
            width(wall) + spread,
            SHADOW.with_alpha(SHADOW.alpha * part.color.alpha),
        );
    }
}

fn body(picture: &mut Picture, part: &Part) {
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
            wall.points()
                .first()
                .into_iter()
                .chain(wall.points().last())
                .for_each(|&end| picture.dome(end, 3.5, color));
        }
        Shape::Target(scorer) => rail(picture, &scorer.wall, color),
        Shape::Slingshot(scorer) => {
            picture.area(
                std::slice::from_ref(&scorer.wall.line),
                &Fill(vec![lighter(color, 0.15), darker(color, 0.45)]),
            );
            rail(picture, &scorer.wall, RUBBER);
            scorer
                .wall
                .points()
                .iter()
                .for_each(|&post| picture.dome(post, width(&scorer.wall) * 0.4, color));
        }
        Shape::Bumper(scorer) => {
            bumper(picture, scorer.wall.points()[0], scorer.wall.thickness / 2.0, color)
        }
        Shape::Flipper(_) | Shape::Plunger(_) => {}
    }
}

/// A wall, rounded by a dark edge and a highlight.
fn rail(picture: &mut Picture, wall: &Wall, color: Srgba) {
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

fn bumper(picture: &mut Picture, centre: DVec2, radius: f64, color: Srgba) {
    picture.dome(centre, radius, STEEL);
    picture.disc(centre, radius * 0.88, darker(color, 0.7));
    picture.dome(centre, radius * 0.82, color);
    let star = (0..16).map(|corner| {
        let reach = if corner % 2 == 0 { 0.66 } else { 0.36 };
        centre + direction(f64::from(corner) * std::f64::consts::TAU / 16.0) * radius * reach
    });
    picture.area(
        &[Polyline::new(star.collect(), true)],
        &Fill(vec![Srgba::WHITE, lighter(color, 0.55)]),
    );
    picture.dome(centre, radius * 0.22, color);
}

fn width(wall: &Wall) -> f64 {
    wall.thickness.max(HAIRLINE)
}
