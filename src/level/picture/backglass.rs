//! What the window shows round a table.

use bevy::{
    color::{Alpha, Mix, Srgba},
    math::DVec2,
};

use super::{
    art::carried,
    still::{figures, playfield},
};
use crate::{
    geometry::Polyline,
    level::Level,
    media::drawing::{Fill, Ink, Mark, Picture, darker, lighter},
    parts::Toy,
};

/// How many times wider than tall the wallpaper is.
pub(crate) const WALL_SHAPE: f32 = 1.5;

/// The dark colour of the table's cabinet and of its backglass's panel.
pub(crate) fn cabinet_color(level: &Level) -> Srgba {
    let Fill(colors) = &level.look().playfield;
    let tint = colors[colors.len() / 2].with_alpha(1.0);
    let brightest = tint.red.max(tint.green).max(tint.blue).max(0.2);
    Srgba::rgb(0.02, 0.02, 0.04).mix(&tint, 0.15 / brightest)
}

/// A strip of the playfield's art, in the proportions of `size`. It shows a `share` of the width,
/// and any toy that wears art there stands in its middle.
fn strip(level: &Level, size: DVec2, share: f64) -> Picture {
    let (mut art, table, look) = (playfield(level), level.size(), level.look());
    art.marks.retain(|mark| !matches!(mark, Mark::Words(_)));
    figures(&mut art, level);
    for (toy, _) in level.parts_of::<Toy>() {
        let at = toy.middle().with_x(look.middle_x);
        let is_central = (at.y - look.backglass_y).abs() < table.x / 10.0;
        carried(level, toy.id.as_str())
            .filter(|_| is_central)
            .into_iter()
            .for_each(|toy_art| art.place(toy_art, at, 0.0));
    }
    let half = size * (share * table.x / size.x).min(table.y / size.y) / 2.0;
    let middle = DVec2::new(look.middle_x, look.backglass_y).min(table - half).max(half);
    Picture { min: middle - half, max: middle + half, ..art }
}

/// The level's own picture, or else a strip of its art with its name, `shape` times as tall as it
/// is wide. It fades into the colour of the cabinet.
pub(crate) fn backglass(level: &Level, shape: f64) -> Picture {
    let (size, panel) = (DVec2::new(1.0, shape), cabinet_color(level));
    if let Some(image) =
        level.look().backglass.as_ref().and_then(|file| level.media().picture(file))
    {
        let half = size * (image.size() / size).min_element() / 2.0;
        let mut picture = Picture::new(image.size() / 2.0 - half, image.size() / 2.0 + half);
        picture.flood(&Fill(vec![panel]));
        picture.marks.push(Mark::Image(image.clone(), DVec2::ZERO, image.size()));
        return picture;
    }
    let mut picture = strip(level, size, 0.68);
    let lit = level.parts().iter().filter(|part| part.starts_lit());
    lit.for_each(|part| picture.cover(part.light()));
    picture
        .flood(&Fill([0.0, 0.0, 0.0, 0.1, 0.5, 1.0].map(|alpha| panel.with_alpha(alpha)).into()));
    let (half, middle) = ((picture.max - picture.min) / 2.0, picture.min.midpoint(picture.max));
    let name: String = level.name().chars().take(40).collect();
    let ems: f64 = name.chars().map(|letter| if letter < '\u{2e80}' { 0.64 } else { 1.0 }).sum();
    let (font, at) = (half.x * (1.8 / ems).min(0.3), middle + half * DVec2::new(0.0, 0.72));
    picture.words(&name, at, font, Fill(vec![Srgba::WHITE, level.look().accent]), Some(panel));
    picture
}

/// A wide strip of the art alone, for a row of the chooser.
pub(crate) fn banner(level: &Level, size: DVec2) -> Picture {
    let (mut picture, panel) = (strip(level, size, 0.8), cabinet_color(level));
    let width = picture.max.x - picture.min.x;
    // The art moves to the right, to leave room for the name.
    (picture.min.x, picture.max.x) = (picture.min.x - 0.18 * width, picture.max.x - 0.18 * width);
    let left = picture.min.with_y(picture.min.y.midpoint(picture.max.y));
    picture.halo(left, 0.7 * width, 0.3, panel);
    picture
}

/// The wall behind the machine: its own art, large and dim.
pub(crate) fn wallpaper(level: &Level) -> Picture {
    let (mut picture, dark) =
        (strip(level, DVec2::new(WALL_SHAPE.into(), 1.0), 1.0), cabinet_color(level));
    let (centre, radius) =
        (picture.min.midpoint(picture.max), picture.min.distance(picture.max) / 2.0);
    let stops =
        vec![(0.0, dark.with_alpha(0.4)), (0.6, dark.with_alpha(0.5)), (1.0, dark.with_alpha(0.8))];
    picture.disc(centre, 1.1 * radius, Ink::Glow { centre, radius, stops });
    picture
}

/// The top of one of the cabinet's side rails, which is `width` mm wide from x = 0.
pub(crate) fn rail(level: &Level, width: f64) -> Picture {
    let (length, metal) = (level.size().y, level.look().accent.with_alpha(1.0));
    let mut picture = Picture::new(DVec2::ZERO, DVec2::new(width, length));
    picture.flood(&Fill(vec![cabinet_color(level)]));
    let bands = [
        (0.5, 0.7, darker(metal, 0.72)),
        (0.45, 0.35, darker(metal, 0.45)),
        (0.38, 0.1, lighter(metal, 0.3)),
    ];
    for (place, share, color) in bands {
        let ends = [0.0, length].map(|y| DVec2::new(place * width, y));
        picture.line(&Polyline::new(ends.into(), false), share * width, color);
    }
    picture
}
