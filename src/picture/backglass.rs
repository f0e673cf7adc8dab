//! What the window shows round a table.

use bevy::{
    color::{Alpha, Srgba},
    math::DVec2,
};

use super::still::playfield;
use crate::{
    drawing::{Fill, Mark, Picture},
    geometry::Polyline,
    level::Level,
};

/// A strip of the playfield's paint, `shape` times as tall as it is wide, that fades into `panel`
/// and has the table's name on it.
pub(crate) fn backglass(level: &Level, shape: f64, panel: Srgba) -> Picture {
    let (mut picture, size, look) = (playfield(level), level.size(), level.look());
    picture.marks.retain(|mark| !matches!(mark, Mark::Words(_)));
    level
        .parts()
        .iter()
        .filter(|part| part.starts_lit())
        .for_each(|part| picture.cover(part.light()));
    let half = DVec2::new(1.0, shape) * (0.34 * size.x).min(size.y / shape / 2.0);
    let middle = DVec2::new(look.middle_x, look.backglass_y).min(size - half).max(half);
    let (min, max) = (middle - half, middle + half);
    (picture.min, picture.max) = (min, max);
    let whole = Polyline::new(vec![min, max.with_y(min.y), max, min.with_y(max.y)], true);
    picture.area(&[whole], &Fill([0.0, 0.0, 0.1, 0.55, 1.0].map(|it| panel.with_alpha(it)).into()));

    let name: String = level.name().chars().take(40).collect();
    let ems: f64 = name.chars().map(|letter| if letter < '\u{2e80}' { 0.64 } else { 1.0 }).sum();
    let (font, at) = (half.x * (1.8 / ems).min(0.3), middle + half * DVec2::new(0.0, 0.7));
    let shine = Fill(vec![Srgba::WHITE, look.accent]);
    picture.words(&name, at, font, shine, Some(panel));
    picture
}

/// The light that the table throws on the room.
pub(crate) fn glow(level: &Level) -> Picture {
    let (size, Fill(colors)) = (level.size(), &level.look().playfield);
    let (centre, radius) = (size * DVec2::new(1.0, 0.5), 1.15 * size.max_element());
    let brightness = |color: &&Srgba| (255.0 * (color.red + color.green + color.blue)) as u32;
    let mut picture = Picture::around([centre].into_iter(), radius);
    let color = colors.iter().max_by_key(brightness).copied().unwrap_or_default();
    picture.halo(centre, radius, 0.3, color.with_alpha(0.4));
    picture
}
