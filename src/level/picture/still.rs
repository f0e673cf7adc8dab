//! A whole table as a game starts: as a flat plan, or lit as the game shows it.

use bevy::math::{DVec2, Rect};

use super::{
    ball::ball,
    cabinet::{Cabinet, Vantage},
    pieces::{Owner, Piece},
    scene::Staging,
};
use crate::{
    level::Level,
    media::{
        drawing::{Picture, Pixels},
        model::{Bake, Baked, BallPlace, Finish, NearbyLight},
    },
    parts::{height_of, kind::Switching},
    physics::Layer,
    platform::background::Work,
};

/// Which lamps are lit.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Lit {
    AtTheStart,
    /// Every lamp that a rule can leave on, which flashers are not.
    All,
}

impl Staging {
    /// The table with only the pieces that are seen at the start, and the lamps that are `lit`.
    fn at_rest(level: &Level, vantage: Vantage, lit: Lit) -> Self {
        let Self { mut scene, lamps, pieces, parks } = Self::new(level, vantage);
        let is_seen = |piece: &Piece| match piece.owner {
            Owner::Part(number, _) => {
                let part = &level.parts()[number];
                part.on
                    || !matches!(part.kind.switching(), Switching::Sinks | Switching::DownWhenHit)
            }
            Owner::Figure(number) => !level.look().figures[number].is_hidden,
        };
        let pieces = pieces.into_iter().zip(scene.pieces).filter(|(piece, _)| is_seen(piece));
        let lamps = lamps.into_iter().zip(scene.glows).filter(|(lamp, glow)| {
            let starts_lit = level.parts()[lamp.part].starts_lit();
            !lamp.is_white && (starts_lit || lit == Lit::All && glow.face.is_some())
        });
        let ((pieces, models), (lamps, glows)) = (pieces.unzip(), lamps.unzip());
        (scene.pieces, scene.glows) = (models, glows);
        Self { scene, lamps, pieces, parks }
    }
}

/// The layer and the place of each ball at the start.
fn balls(level: &Level) -> impl Iterator<Item = (Layer, DVec2)> {
    let served = level.plungers().take(1).map(|plunger| (Layer::Playfield, plunger.at));
    served.chain(level.balls().iter().map(|ball| (ball.layer, ball.at)))
}

/// The table from above in its own flat colours, with no light or shadow.
pub(crate) fn plan(level: &Level, lit: Lit) -> Picture {
    let Staging { mut scene, pieces, .. } = Staging::at_rest(level, Vantage::Playfield, lit);
    for (piece, model) in pieces.iter().zip(scene.pieces) {
        scene.table.append(model.in_plan(&piece.rest), piece.rest.at.z.into(), None);
    }
    for glow in scene.glows {
        let face = glow.face.unwrap_or_else(Picture::blank);
        scene.table.sheet(face, glow.floor + 0.7, Finish::Backlit);
    }
    let mut picture = Picture::new(DVec2::ZERO, level.size());
    scene.table.draw_plan(&mut picture);
    balls(level).for_each(|(_, at)| picture.place(ball(level.settings().ball_radius), at, 0.0));
    picture
}

/// A `frame` of the picture that the game shows from a `vantage`.
pub(crate) fn still(
    level: &Level,
    vantage: Vantage,
    lit: Lit,
    frame: Rect,
    pixels_per_mm: f32,
) -> Pixels {
    let Staging { scene, pieces, .. } = Staging::at_rest(level, vantage, lit);
    let lights = Vec::from_iter(scene.glows.iter().map(NearbyLight::of));
    let (eye, radius) = (Cabinet::new(level, vantage).eye, scene.ball_radius);
    let Baked { mut backdrop, glows, compositor } = Bake { scene, eye, frame, pixels_per_mm }.run();
    let drawn = pieces.iter().enumerate().map(|(number, piece)| {
        (piece.order(), compositor.piece(number, &piece.rest, piece.floor, 0.0, f32::INFINITY))
    });
    let mut drawn = Vec::from_iter(drawn);
    drawn.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (flat, raised): (Vec<_>, Vec<_>) = drawn.iter().partition(|(order, _)| *order < 0.0);
    let [flat, raised] =
        [flat, raised].map(|all| Vec::from_iter(all.into_iter().map(|(_, patch)| patch)));
    flat.into_iter()
        .chain(&glows)
        .chain(raised.iter().copied())
        .for_each(|patch| backdrop.cover(patch));
    for (layer, at) in balls(level) {
        let floor = height_of(level.parts(), layer, at) as f32;
        let place = BallPlace { centre: at.as_vec2().extend(floor + radius), radius, floor };
        backdrop.cover(&compositor.ball(place, &lights, 1.0, &raised));
    }
    backdrop.into_pixels()
}

#[cfg(test)]
mod tests {
    use bevy::math::Vec2;

    use super::*;
    use crate::{level::BuiltIn, physics::Wall};

    fn painted(parts: &str, pixels_per_mm: f64) -> Pixels {
        let text = format!(
            "format = 1\nname = ''\nsize = [100, 50]\n[look]\nplayfield = '#0000ff'\n{parts}"
        );
        plan(&Level::parse(text).unwrap(), Lit::AtTheStart).paint(pixels_per_mm)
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
    fn a_ball_stands_out_everywhere_on_every_table() {
        for table in BuiltIn::ALL {
            let level = Level::parse(table.text).unwrap();
            let (cabinet, radius) =
                (Cabinet::new(&level, Vantage::Player), level.settings().ball_radius as f32);
            let scene = Staging::at_rest(&level, Vantage::Player, Lit::AtTheStart).scene;
            let baked =
                Bake { scene, eye: cabinet.eye, frame: cabinet.whole(), pixels_per_mm: 0.8 }.run();
            let places =
                (0..400).map(|n| Vec2::new((n % 20) as f32 + 0.5, (n / 20) as f32 + 0.5) / 20.0);
            let walls = Vec::from_iter(level.parts().iter().filter_map(|part| part.wall()));
            let is_free = |at: &Vec2| {
                let gap =
                    |wall: &Wall| wall.line.nearest_segment(at.as_dvec2()).1 - wall.thickness / 2.0;
                walls.iter().all(|wall| gap(wall) >= radius.into())
            };
            for at in places.map(|share| share * level.size().as_vec2()).filter(is_free) {
                let ball = BallPlace { centre: at.extend(radius), radius, floor: 0.0 };
                let change =
                    baked.backdrop.greatest_change(&baked.compositor.ball(ball, &[], 1.0, &[]));
                assert!(change > 0.2, "{} at {at}: {change}", table.name);
            }
        }
    }

    #[test]
    fn the_largest_parts_can_be_painted_at_any_scale() {
        let parts = "[[wall]]\npoints = [[-1e5, -1e5], [1e5, 1e5], [1e5, -1e5]]\nthickness = 1e4\nfill = '#fff'";
        assert_eq!(painted(parts, 1e-9).size.to_array(), [1, 1]);
        assert_eq!(painted(parts, 10.0).size.to_array(), [1000, 500]);
    }
}
