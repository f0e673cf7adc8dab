//! What floats over the playfield, and the posts that hold it up. A post stands only where a ball
//! cannot go.

use bevy::math::{DVec2, DVec3};

use super::art;
use crate::{
    geometry::direction,
    level::{
        Level,
        look::{Print, Substrate},
    },
    media::{
        drawing::{Picture, bounds},
        model::{Finish, Model},
    },
    parts::{
        Deck, PlainWall, Ramp, Slingshot,
        kind::{
            Part,
            fittings::{self, CHROME},
        },
    },
    physics::{Flipper, Layer},
};

/// The most filled walls that are covered by plastics. The rest have their fills on the floor.
const MOST_COVERS: usize = 300;
/// The share of the table that one plastic may cover. A larger filled wall is the cabinet itself.
const LARGEST_COVER: f64 = 0.25;
/// The most points of walls that posts are looked for on.
const MOST_FOOTINGS: usize = 5000;
/// The most heights that art is raised to. Any more goes to the nearest of them.
const MOST_HEIGHTS: usize = 12;
const MOST_POSTS: usize = 200;
/// The least distance between the posts of one thing, in ball radii.
const POST_SPACING: f64 = 7.0;
/// How far art lies over what it is printed on, in mm.
pub(super) const INK: f64 = 0.3;

pub(super) struct Plastics<'a> {
    level: &'a Level,
    /// The numbers of the filled walls that enclose nothing, and so are covered.
    covers: Vec<usize>,
    /// The walls that a post can stand on.
    footings: Vec<&'a Part>,
}

impl<'a> Plastics<'a> {
    pub fn of(level: &'a Level) -> Self {
        let inside = |part: &Part| {
            part.get::<PlainWall>().map_or(part.middle(), |plain| plain.wall.points()[0])
        };
        let others = level.parts().iter().rev().map(|part| (part.layers.on, inside(part)));
        let balls = level.balls().iter().map(|ball| (ball.layer, ball.at));
        let contents = Vec::from_iter(balls.chain(others).take(20_000));
        let filled = level.parts().iter().enumerate().filter_map(|(number, part)| {
            let wall = part.get::<PlainWall>().filter(|wall| wall.is_filled())?;
            (wall.wall.line.closed
                && wall.wall.line.area().abs() < LARGEST_COVER * level.size().element_product())
            .then_some((number, part, &wall.wall))
        });
        let covers = filled.take(MOST_COVERS).filter(|(_, part, wall)| {
            let (min, max) = bounds(wall.points().iter().copied(), 0.0);
            // A target may be set into the wall's face.
            let is_inside = |at: DVec2| {
                let is_deep = || wall.line.nearest_segment(at).1 > level.settings().ball_radius;
                at.clamp(min, max) == at && wall.line.surrounds(at) && is_deep()
            };
            !contents.iter().any(|&(layer, at)| layer == part.layers.on && is_inside(at))
        });
        let mut points = 0;
        let is_footing = |part: &&Part| {
            (part.is::<PlainWall>() || part.is::<Slingshot>())
                && part.layers.on == Layer::Playfield
                && level.rules().is_fixed(part)
        };
        let footings = level.parts().iter().filter(is_footing).take_while(|part| {
            points += part.wall().map_or(0, |wall| wall.points().len());
            points < MOST_FOOTINGS
        });
        Self {
            level,
            covers: covers.map(|(number, ..)| number).collect(),
            footings: footings.collect(),
        }
    }

    pub fn is_cover(&self, part: usize) -> bool {
        self.covers.binary_search(&part).is_ok()
    }

    /// The height of the plastic over a place on the playfield, if there is one.
    pub fn over(&self, at: DVec2) -> Option<f64> {
        let covers = self.covers.iter().map(|&number| &self.level.parts()[number]);
        let mut covers = covers.filter(|part| part.layers.on == Layer::Playfield);
        let cover = covers.find(|part| part.wall().is_some_and(|wall| wall.line.surrounds(at)))?;
        Some(fittings::PLASTIC * cover.height)
    }

    /// Adds the art that is raised, and the posts of that, of the ramps and of the decks.
    pub fn raise(&self, model: &mut Model) {
        let (level, mut sheets) = (self.level, Vec::<(f64, Picture, Vec<DVec3>)>::new());
        // It is a little higher than the walls' own plastics, which are not cut.
        let usual = fittings::PLASTIC * fittings::WALL * level.settings().ball_radius + 3.0 * INK;
        model.holes.extend(controls(level).map(|(at, radius)| at.extend(usual).extend(radius)));
        for piece in level.look().art.iter().filter(|art| art.carriers.is_empty()) {
            let print = || art::alone(level, piece).fitted();
            let (print, height) = match piece.sheet {
                Substrate::Surface | Substrate::Backglass => continue,
                Substrate::Raised(height) => (print(), height),
                Substrate::Above => {
                    let print = print();
                    let height = self
                        .over(print.min.midpoint(print.max))
                        .map_or(usual, |top| usual.max(top + INK));
                    (print, height)
                }
            };
            if sheets.len() < MOST_HEIGHTS && sheets.iter().all(|sheet| sheet.0 != height) {
                sheets.push((height, Picture::blank(), Vec::new()));
            }
            let nearest = sheets
                .iter_mut()
                .min_by(|a, b| (a.0 - height).abs().total_cmp(&(b.0 - height).abs()));
            let Some((height, sheet, corners)) = nearest else { continue };
            sheet.cover(Some(print));
            if let Print::Paint(paint) = &piece.print {
                let points = paint
                    .lines
                    .iter()
                    .flat_map(|line| &line.points)
                    .filter(|_| paint.fill.is_some());
                corners.extend(points.take(64).map(|point| point.extend(*height)));
            }
        }
        let mut held = Vec::new();
        for (height, sheet, corners) in sheets {
            model.sheet(sheet.fitted(), height, Finish::Lens);
            held.push(corners);
        }
        let sides = level
            .parts_of::<Ramp>()
            .flat_map(|(_, ramp)| [-1.0, 1.0].map(|side| ramp.course.beside(side, 0.0)));
        let edges = level.parts_of::<Deck>().map(|(part, deck)| {
            Vec::from_iter(deck.edge.points.iter().map(|point| point.extend(part.height - 1.0)))
        });
        for places in held.into_iter().chain(sides).chain(edges).take(40) {
            self.hold_up(&places, model);
        }
    }

    /// Stands posts under those of some `places` that are over a wall.
    fn hold_up(&self, places: &[DVec3], model: &mut Model) {
        let (radius, mut posts) = (self.level.settings().ball_radius, Vec::<DVec2>::new());
        for place in places.iter().take(MOST_POSTS * 4).filter(|place| place.z > 1.8 * radius) {
            let at = place.truncate();
            let is_on = |part: &&Part| {
                part.wall().is_some_and(|wall| {
                    wall.line.nearest_segment(at).1 < fittings::radius(wall) + 1.0
                })
            };
            if posts.iter().all(|post| post.distance(at) > POST_SPACING * radius)
                && (self.footings.iter().any(is_on)
                    || self.over(at).is_some_and(|top| top + 2.0 < place.z))
            {
                posts.push(at);
                model.pillar(at, 0.16 * radius, [0.0, place.z], CHROME);
                fittings::nut(model, *place, 0.19 * radius, CHROME);
            }
        }
    }
}

/// Circles that cover each plunger's ball, and all that each flipper sweeps.
fn controls(level: &Level) -> impl Iterator<Item = (DVec2, f64)> {
    let balls = level.plungers().map(|plunger| (plunger.at, 1.5 * level.settings().ball_radius));
    let bats = level.parts_of::<Flipper>().flat_map(|(_, flipper)| {
        let middle = direction(flipper.rest_angle.midpoint(flipper.raised_angle));
        [0.2, 0.5, 0.8].map(|share| {
            let radius = flipper.base_radius + 0.5 * share * flipper.length;
            (flipper.pivot + middle * share * flipper.length, radius)
        })
    });
    balls.chain(bats).take(100)
}
