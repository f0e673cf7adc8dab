//! A whole table, from the playfield up.

use bevy::math::DVec2;

use super::{
    insets, moving, ramp,
    shape::{Ink, Mark, Picture, bounds},
    solids,
};
use crate::{
    geometry::Polyline,
    level::{Level, parts::Shape},
};

/// All that never changes and lies under the ball: the playfield, its art, its dark lamps, and the
/// fixed parts with their shadows.
pub(crate) fn table(level: &Level) -> Picture {
    let mut picture = playfield(level);
    level.parts().iter().for_each(|part| insets::inset(&mut picture, part));

    let fixed = || level.parts().iter().filter(|part| !level.is_switched(part));
    fixed().for_each(|part| solids::underlay(&mut picture, part));
    // The first wall is usually the cabinet, which the others run into.
    let (walls, others): (Vec<_>, Vec<_>) =
        fixed().partition(|part| matches!(part.shape, Shape::Wall { .. }));
    walls.into_iter().rev().chain(others).for_each(|part| solids::body(&mut picture, part));
    art(&mut picture, level, true);
    picture
}

/// The table with everything that the window lays over it, as a game starts.
pub(crate) fn at_rest(level: &Level) -> Picture {
    let (mut picture, radius) = (table(level), level.settings().ball_radius);
    for part in level.parts() {
        if part.on == Some(true) {
            picture.cover(insets::light(part));
        }
        if level.is_switched(part) && part.on != Some(false) {
            picture.cover(solids::switched(part));
        }
        if let Some((drawn, at, angle)) = moving::moving_part(part, radius) {
            picture.place(drawn, at, angle);
        }
    }
    let served = level.plungers().take(1).map(|plunger| plunger.at);
    for at in level.balls().iter().map(|ball| ball.at).chain(served) {
        picture.place(moving::ball(radius), at, 0.0);
    }
    level.parts().iter().for_each(|part| picture.cover(ramp::ramp(part)));
    picture
}

pub(super) fn playfield(level: &Level) -> Picture {
    let size = level.size();
    let mut picture = Picture::new(DVec2::ZERO, size);
    let edge = Polyline::new(vec![DVec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)], true);
    picture.area(&[edge], &level.look().playfield);
    art(&mut picture, level, false);
    picture
}

fn art(picture: &mut Picture, level: &Level, above: bool) {
    for paint in level.look().paint.iter().filter(|paint| paint.above == above) {
        match &paint.fill {
            // Each line of a radial paint glows from its own middle.
            Some(fill) if paint.radial => paint.lines.iter().for_each(|line| {
                let (min, max) = bounds(line.points.iter().copied(), 0.0);
                let (centre, radius) = (min.midpoint(max), (max - min).max_element() / 2.0);
                let ink = Ink::Glow { centre, radius, stops: Ink::stops(fill) };
                picture.marks.push(Mark::Area(vec![line.clone()], ink));
            }),
            Some(fill) => picture.area(&paint.lines, fill),
            None => {}
        }
        for line in paint.lines.iter().filter(|_| paint.thickness > 0.0) {
            picture.line(line, paint.thickness, paint.color);
        }
    }
    let lettering = level.look().lettering.iter().filter(|it| it.above == above);
    picture.marks.extend(lettering.cloned().map(Mark::Words));
}
