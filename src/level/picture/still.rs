//! A whole table, from the playfield up.

use bevy::math::DVec2;

use super::{art, ball::ball};
use crate::{
    level::Level,
    media::drawing::{Picture, bounds},
    parts::{Deck, PlainWall, Ramp, Toy, kind::Part},
    physics::Layer,
};

/// All that never changes and lies under the ball: the playfield, its art, its dark lamps, and the
/// fixed parts with their shadows.
pub(crate) fn table(level: &Level) -> Picture {
    let mut picture = playfield(level);
    fixed_parts(&mut picture, level, |layer| layer == Layer::Playfield);
    art::print_all(&mut picture, level, true);
    picture
}

/// A deck or a ramp, with all on it that never changes.
pub(crate) fn overhead(level: &Level, surface: &Part) -> Option<Picture> {
    let mut picture = surface.kind.overhead(surface)?;
    let is_on_it = |layer| is_layer_of(surface, layer);
    let walls = level.parts().iter().filter(|part| is_on_it(part.layers.on)).filter_map(Part::wall);
    let corners = walls
        .flat_map(|wall| <[_; 2]>::from(bounds(wall.points().iter().copied(), wall.thickness())));
    (picture.min, picture.max) = bounds(corners.chain([picture.min, picture.max]), 12.0);
    let floor = art::carried(level, surface.id.as_str());
    floor.into_iter().for_each(|art| picture.place(art, surface.middle(), 0.0));
    fixed_parts(&mut picture, level, is_on_it);
    Some(picture)
}

fn is_layer_of(surface: &Part, layer: Layer) -> bool {
    match (surface.layers.own, layer, surface.get::<Ramp>()) {
        (Layer::Ramp(first), Layer::Ramp(layer), Some(ramp)) => {
            layer >= first && usize::from(layer - first) < ramp.sections()
        }
        (own, ..) => own == layer,
    }
}

fn fixed_parts(picture: &mut Picture, level: &Level, is_wanted: impl Fn(Layer) -> bool) {
    let parts: Vec<_> = level.parts().iter().filter(|part| is_wanted(part.layers.on)).collect();
    // A toy that wears art seems to move by itself, so its slot is left out.
    let is_plain =
        |part: &Part| !part.is::<Toy>() || art::carried(level, part.id.as_str()).is_none();
    parts.iter().filter(|part| is_plain(part)).for_each(|part| part.kind.inset(part, picture));
    let fixed = || parts.iter().filter(|part| !level.rules().can_sink(part));
    fixed().for_each(|part| part.kind.shadow(part, picture));
    // The first wall is usually the cabinet, which the others run into.
    let (walls, others): (Vec<&Part>, Vec<_>) = fixed().partition(|part| part.is::<PlainWall>());
    walls.into_iter().rev().chain(others).for_each(|part| part.kind.body(part, picture));
}

/// The table with everything that the window lays over it, as a game starts.
pub(crate) fn at_rest(level: &Level) -> Picture {
    let mut picture = table(level);
    figures(&mut picture, level);
    changing_parts(&mut picture, level, |layer| layer == Layer::Playfield);
    for plunger in level.plungers().take(1) {
        picture.place(ball(level.settings().ball_radius), plunger.at, 0.0);
    }
    let decks = level.parts_of::<Deck>().map(|(part, _)| part);
    for surface in decks.chain(level.parts_of::<Ramp>().map(|(part, _)| part)) {
        picture.cover(overhead(level, surface));
        changing_parts(&mut picture, level, |layer| is_layer_of(surface, layer));
    }
    picture
}

fn changing_parts(picture: &mut Picture, level: &Level, is_wanted: impl Fn(Layer) -> bool) {
    let radius = level.settings().ball_radius;
    for part in level.parts().iter().filter(|part| is_wanted(part.layers.on)) {
        if part.starts_lit() {
            picture.cover(part.light());
        }
        if level.rules().can_sink(part) && part.on {
            picture.cover(part.raised());
        }
        if let Some(moving) = art::moving(level, part) {
            picture.place(moving.picture, moving.at, moving.angle);
        }
    }
    for loose in level.balls().iter().filter(|loose| is_wanted(loose.layer)) {
        picture.place(ball(radius), loose.at, 0.0);
    }
}

pub(super) fn playfield(level: &Level) -> Picture {
    let mut picture = Picture::new(DVec2::ZERO, level.size());
    picture.flood(&level.look().playfield);
    art::print_all(&mut picture, level, false);
    picture
}

/// The figures that are seen at rest.
pub(super) fn figures(picture: &mut Picture, level: &Level) {
    for figure in level.look().figures.iter().filter(|figure| !figure.is_hidden) {
        art::carried(level, &figure.id.0)
            .into_iter()
            .for_each(|art| picture.place(art, figure.at, 0.0));
    }
}

#[cfg(test)]
mod tests {
    use super::at_rest;
    use crate::{level::Level, media::drawing::Pixels};

    fn painted(parts: &str, pixels_per_mm: f64) -> Pixels {
        let text = format!(
            "format = 1\nname = ''\nsize = [100, 50]\n[look]\nplayfield = '#0000ff'\n{parts}"
        );
        at_rest(&Level::parse(text).unwrap()).paint(pixels_per_mm)
    }

    #[test]
    fn paint_lands_where_the_level_puts_it() {
        let pixels =
            painted("[[paint]]\npoints = [[80, 10]]\nthickness = 6\ncolor = '#ff0000'", 2.0);
        let at = |x: usize, y: usize| &pixels.rgba[4 * (200 * y + x)..][..4];
        assert_eq!(pixels.size.to_array(), [200, 100]);
        assert_eq!(at(160, 20), [255, 0, 0, 255]);
        assert_eq!(at(160, 80), [0, 0, 255, 255]);
    }

    #[test]
    fn the_largest_parts_can_be_painted_at_any_scale() {
        let parts = "[[wall]]\npoints = [[-1e5, -1e5], [1e5, 1e5], [1e5, -1e5]]\nthickness = 1e4\nfill = '#fff'";
        assert_eq!(painted(parts, 1e-9).size.to_array(), [1, 1]);
        assert_eq!(painted(parts, 10.0).size.to_array(), [1000, 500]);
    }
}
