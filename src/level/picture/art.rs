//! A level's pictures, paint and lettering, on the playfield or on what carries them.

use bevy::math::DVec2;

use crate::{
    format::ids::{FigureId, PartId},
    level::{
        Level,
        look::{Art, Paint, Print, Substrate},
    },
    media::drawing::{Ink, Lettering, Mark, Picture, Typeface, bounds},
    physics::Flipper,
};

/// The playfield with its art.
pub(super) fn playfield(level: &Level) -> Picture {
    let mut picture = Picture::new(DVec2::ZERO, level.size());
    picture.flood(&level.look().playfield);
    print_all(&mut picture, level, Substrate::Surface);
    picture
}

/// Prints the art on one sheet, but not any that something carries.
pub(super) fn print_all(picture: &mut Picture, level: &Level, sheet: Substrate) {
    on(level, sheet).for_each(|art| print(picture, level, art));
}

fn on(level: &Level, sheet: Substrate) -> impl Iterator<Item = &Art> {
    level.look().art.iter().filter(move |art| art.carriers.is_empty() && art.sheet == sheet)
}

/// The playfield with its art but not its words.
pub(super) fn wordless(level: &Level) -> Picture {
    let mut picture = Picture::new(DVec2::ZERO, level.size());
    picture.flood(&level.look().playfield);
    let shapes =
        on(level, Substrate::Surface).filter(|art| !matches!(art.print, Print::Lettering(..)));
    shapes.for_each(|art| print(&mut picture, level, art));
    picture
}

/// Each piece of art on a figure or a part, about the pivot of that.
pub(super) fn carried<'a>(
    level: &'a Level,
    id: &'a str,
) -> impl Iterator<Item = (Substrate, Picture)> + 'a {
    let is_on_it = move |art: &&Art| art.carriers.iter().any(|carrier| carrier.0 == id);
    level.look().art.iter().filter(is_on_it).map(|art| {
        let (pivot, angle) = pivot(level, &art.carriers[0]);
        (art.sheet, placed(placed(alone(level, art), -pivot, 0.0), DVec2::ZERO, -angle))
    })
}

pub(super) fn placed(picture: Picture, at: DVec2, angle: f64) -> Picture {
    let mut placed = Picture::blank();
    placed.place(picture, at, angle);
    placed
}

/// One piece of art by itself.
pub(super) fn alone(level: &Level, art: &Art) -> Picture {
    let mut picture = Picture::blank();
    print(&mut picture, level, art);
    picture
}

/// Where a figure or a part rests, and the way that it points if it is a flipper.
fn pivot(level: &Level, id: &FigureId) -> (DVec2, f64) {
    let figure = level.look().figures.iter().find(|figure| figure.id == *id);
    let part = || {
        let part = level.part(&PartId(id.0.clone()))?;
        Some((part.middle(), part.get::<Flipper>().map_or(0.0, |flipper| flipper.rest_angle)))
    };
    figure.map(|figure| (figure.at, 0.0)).or_else(part).unwrap_or_default()
}

fn print(picture: &mut Picture, level: &Level, art: &Art) {
    match &art.print {
        Print::Paint(shape) => paint(picture, shape),
        Print::Lettering(lettering, typeface) => letter(picture, level, lettering, typeface),
        &Print::Picture { ref file, at, size, angle } => {
            let image = level.media().picture(file).cloned();
            let marks =
                Vec::from_iter(image.map(|image| Mark::Image(image, -size / 2.0, size / 2.0)));
            picture.marks.push(Mark::Placed { at, angle, marks });
        }
    }
}

pub(super) fn letter(
    picture: &mut Picture,
    level: &Level,
    lettering: &Lettering,
    typeface: &Typeface,
) {
    picture.letter(lettering, typeface, typeface.file().and_then(|file| level.media().font(file)));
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
