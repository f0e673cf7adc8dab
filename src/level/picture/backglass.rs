//! The art of a table's backglass and of its row in the chooser.

use bevy::{
    color::{Alpha, Gray, Mix, Srgba},
    math::DVec2,
};

use super::art::{self, carried, wordless};
use crate::{
    level::{
        Level,
        look::{BACKGLASS, Substrate},
    },
    media::drawing::{Fill, Lettering, Mark, Picture},
    parts::{Toy, kind::Part},
};

/// The dark colour of the table's cabinet and of its backglass's panel.
pub(crate) fn cabinet_color(level: &Level) -> Srgba {
    let Fill(colors) = &level.look().playfield;
    let tint = colors[colors.len() / 2].with_alpha(1.0);
    let brightest = tint.red.max(tint.green).max(tint.blue).max(0.2);
    Srgba::rgb(0.02, 0.02, 0.04).mix(&tint, 0.15 / brightest)
}

/// The darker colour of the room that the machine stands in.
pub(crate) fn room_color(level: &Level) -> Srgba {
    cabinet_color(level).mix(&Srgba::gray(0.035), 0.6)
}

/// A strip of the playfield's art, in the proportions of `size`. It shows a `share` of the width,
/// and any toy that wears art there stands in its middle.
fn strip(level: &Level, size: DVec2, share: f64) -> Picture {
    let (mut art, table, look) = (wordless(level), level.size(), level.look());
    for figure in look.figures.iter().filter(|figure| !figure.is_hidden) {
        carried(level, &figure.id.0).for_each(|(_, print)| art.place(print, figure.at, 0.0));
    }
    for (toy, _) in level.parts_of::<Toy>() {
        let at = toy.middle().with_x(look.middle_x);
        let is_central = (at.y - look.backglass_y).abs() < table.x / 10.0;
        let prints = carried(level, toy.id.as_str()).filter(|_| is_central);
        prints.for_each(|(_, print)| art.place(print, at, 0.0));
    }
    let half = size * (share * table.x / size.x).min(table.y / size.y) / 2.0;
    let middle = DVec2::new(look.middle_x, look.backglass_y).min(table - half).max(half);
    Picture { min: middle - half, max: middle + half, ..art }
}

/// The level's own picture and art for its backglass, or else a strip of the playfield's with its name.
pub(crate) fn backglass(level: &Level) -> Picture {
    let (panel, mut glass) = (cabinet_color(level), Picture::new(DVec2::ZERO, BACKGLASS));
    glass.flood(&Fill(vec![panel]));
    let image = level.look().backglass.as_ref().and_then(|file| level.media().picture(file));
    if let Some(image) = image {
        let half = image.size() * (BACKGLASS / image.size()).max_element() / 2.0;
        glass.marks.push(Mark::Image(
            image.clone(),
            BACKGLASS / 2.0 - half,
            BACKGLASS / 2.0 + half,
        ));
    }
    art::print_all(&mut glass, level, Substrate::Backglass);
    if glass.marks.len() > 1 {
        return glass;
    }
    let mut picture = strip(level, BACKGLASS, 0.68);
    let lit = level.parts().iter().filter(|part| part.starts_lit()).filter_map(Part::light);
    lit.for_each(|glow| picture.cover(glow.face));
    picture
        .flood(&Fill([0.0, 0.0, 0.0, 0.1, 0.5, 1.0].map(|alpha| panel.with_alpha(alpha)).into()));
    let (size, middle) = (picture.max - picture.min, picture.min.midpoint(picture.max));
    let fill = Fill(vec![Srgba::WHITE, level.look().accent]);
    title(
        &mut picture,
        level,
        middle + size * DVec2::new(0.0, 0.36),
        size * DVec2::new(0.9, 0.2),
        fill,
    );
    picture
}

/// Letters the table's name as large as fits in a `room`.
pub(super) fn title(picture: &mut Picture, level: &Level, at: DVec2, room: DVec2, fill: Fill) {
    let name: String = level.name().chars().take(40).collect();
    let ems: f64 = name.chars().map(|letter| if letter < '\u{2e80}' { 0.64 } else { 1.0 }).sum();
    let (size, outline) = ((room.x / ems).min(room.y), Some(cabinet_color(level)));
    let lettering =
        Lettering { words: name, at, size, angle: 0.0, spacing: 0.0, italic: false, fill, outline };
    art::letter(picture, level, &lettering, &level.look().typeface);
}

/// A wide strip of the art alone, for a row of the chooser.
pub(crate) fn banner(level: &Level, size: DVec2) -> Picture {
    let (mut picture, panel) = (strip(level, size, 0.8), cabinet_color(level));
    let width = picture.max.x - picture.min.x;
    // The art moves to the right, to leave room for the name.
    (picture.min.x, picture.max.x) = (picture.min.x - 0.24 * width, picture.max.x - 0.24 * width);
    let left = picture.min.with_y(picture.min.y.midpoint(picture.max.y));
    picture.halo(left, 0.85 * width, 0.45, panel);
    picture
}
