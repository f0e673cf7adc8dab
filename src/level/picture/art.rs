//! A level's pictures, paint and lettering, on the playfield or on what carries them.

use bevy::math::DVec2;

use crate::{
    format::ids::{FigureId, PartId},
    level::{
        Level,
        look::{Art, Paint, Print},
    },
    media::drawing::{Ink, Mark, Picture, bounds},
    parts::kind::{Moving, Part},
};

/// Prints what is on the playfield itself: under the walls, or `above` them.
pub(super) fn print_all(picture: &mut Picture, level: &Level, above: bool) {
    let own = level.look().art.iter().filter(|art| art.carriers.is_empty() && art.above == above);
    own.for_each(|art| print(picture, level, art));
}

/// The art on a figure, a toy or a deck, about its pivot, if it has any.
pub(crate) fn carried(level: &Level, id: &str) -> Option<Picture> {
    let (mut picture, mut corners) = (Picture::new(DVec2::ZERO, DVec2::ZERO), Vec::new());
    for art in
        level.look().art.iter().filter(|art| art.carriers.iter().any(|carrier| carrier.0 == id))
    {
        let mut own = Picture::new(DVec2::ZERO, DVec2::ZERO);
        print(&mut own, level, art);
        let (pivot, (min, max)) = (pivot(level, &art.carriers[0]), extent(&art.print));
        picture.place(own, -pivot, 0.0);
        corners.extend([min - pivot, max - pivot].into_iter().filter(|_| min.cmple(max).all()));
    }
    (picture.min, picture.max) = bounds(corners.iter().copied(), 2.0);
    (!corners.is_empty()).then_some(picture)
}

/// A part's moving piece, which wears the art that is on the part in place of its own look.
pub(crate) fn moving(level: &Level, part: &Part) -> Option<Moving> {
    let moving = part.kind.moving(part, level.settings().ball_radius)?;
    let Some(art) = carried(level, part.id.as_str()) else { return Some(moving) };
    let turn = crate::geometry::direction(-moving.angle);
    let corners = [art.min, art.max, art.min.with_x(art.max.x), art.max.with_x(art.min.x)];
    let mut picture = Picture::around(corners.into_iter().map(|corner| turn.rotate(corner)), 0.0);
    picture.place(art, DVec2::ZERO, -moving.angle);
    Some(Moving { picture, ..moving })
}

fn pivot(level: &Level, id: &FigureId) -> DVec2 {
    let figure =
        level.look().figures.iter().find(|figure| figure.id == *id).map(|figure| figure.at);
    figure.or_else(|| level.part(&PartId(id.0.clone())).map(Part::middle)).unwrap_or_default()
}

/// Corners that a print lies within.
fn extent(print: &Print) -> (DVec2, DVec2) {
    match print {
        Print::Paint(paint) => {
            bounds(paint.lines.iter().flat_map(|line| &line.points).copied(), paint.thickness / 2.0)
        }
        Print::Lettering(lettering) => {
            let letters = lettering.words.chars().count() as f64 + 1.0;
            bounds([lettering.at].into_iter(), letters * (lettering.size + lettering.spacing) / 2.0)
        }
        Print::Picture { at, size, .. } => bounds([*at].into_iter(), size.length() / 2.0),
    }
}

fn print(picture: &mut Picture, level: &Level, art: &Art) {
    match &art.print {
        Print::Paint(shape) => paint(picture, shape),
        Print::Lettering(lettering) => picture.marks.push(Mark::Words(lettering.clone())),
        &Print::Picture { ref file, at, size, angle } => {
            let image = level.media().picture(file).cloned();
            let marks =
                Vec::from_iter(image.map(|image| Mark::Image(image, -size / 2.0, size / 2.0)));
            picture.marks.push(Mark::Placed { at, angle, marks });
        }
    }
}

fn paint(picture: &mut Picture, paint: &Paint) {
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
