//! A level as a scene: its floor, its parts, its lights and its moving pieces.

use std::collections::HashSet;

use bevy::{
    color::Srgba,
    math::{DVec2, DVec3},
};

use super::{
    art,
    cabinet::{Cabinet, Vantage},
    pieces::{self, Owner, Piece},
    plastics::{INK, Plastics},
};
use crate::{
    level::Level,
    media::{
        drawing::{Picture, darker},
        model::{Finish, Model, Posture, Scene},
    },
    parts::{
        BEZEL, Deck, PlainWall, Rubber, Saucer, Toy,
        kind::{Part, fittings},
    },
    physics::Layer,
};

/// The most points of walls that are given height. Any more are drawn flat on the playfield.
const MOST_POINTS: usize = 60_000;
/// The points that a wall's two round ends count as.
const ENDS: usize = 20;
/// The most parts with a light.
const MOST_LAMPS: usize = 4000;

/// A scene, and what each of its lights and pieces belongs to.
pub(crate) struct Staging {
    pub scene: Scene,
    /// One for each of the scene's glows.
    pub lamps: Vec<LampId>,
    /// One for each of the scene's pieces.
    pub pieces: Vec<Piece>,
    /// Where locked balls rest: for each its saucer's number, its place in the lock, and its lowest point.
    pub parks: Vec<(usize, u32, DVec3)>,
}

#[derive(Clone, Copy)]
pub(crate) struct LampId {
    pub part: usize,
    /// Whether it is a white copy of the part's light, for a show or a rule to colour.
    pub is_white: bool,
}

/// What a part's look depends on, besides the part.
struct Setting<'a> {
    level: &'a Level,
    plastics: &'a Plastics<'a>,
    carriers: HashSet<&'a str>,
    /// Whether art may stand up, which from above would hide it.
    may_stand: bool,
}

impl Staging {
    pub fn new(level: &Level, vantage: Vantage) -> Self {
        let (cabinet, plastics) = (Cabinet::new(level, vantage), Plastics::of(level));
        let scene = Scene {
            size: level.size().as_vec2(),
            ball_radius: level.settings().ball_radius as f32,
            table: Model::default(),
            cabinet: cabinet.model(level),
            background: cabinet.background(level),
            glows: Vec::new(),
            pieces: Vec::new(),
        };
        let mut staging = Self { scene, lamps: Vec::new(), pieces: Vec::new(), parks: Vec::new() };
        let (mut floor, may_stand) = (art::playfield(level), vantage == Vantage::Player);
        for (number, part) in level.parts().iter().enumerate() {
            let wall = part.get::<PlainWall>().filter(|_| part.layers.on == Layer::Playfield);
            wall.filter(|_| !plastics.is_cover(number)).inspect(|wall| wall.print_fill(&mut floor));
        }
        let setting =
            Setting { level, plastics: &plastics, carriers: pieces::carriers(level), may_stand };
        let mut points = 0;
        for (number, part) in level.parts().iter().enumerate() {
            let plain = part.wall().filter(|_| part.is::<PlainWall>() || part.is::<Rubber>());
            points += plain.map_or(0, |wall| wall.points().len() + ENDS);
            match plain.filter(|_| points > MOST_POINTS) {
                Some(wall) => floor.line(&wall.line, 2.0 * fittings::radius(wall), part.color),
                None => staging.add_part(number, &setting, &mut floor),
            }
        }
        for number in 0..level.look().figures.len() {
            staging.add_piece(pieces::of_figure(level, number, &plastics, may_stand));
        }
        let table = &mut staging.scene.table;
        plastics.raise(table);
        cabinet.light(level, table);
        table.sheet(floor, 0.0, Finish::Matte);
        table.sheets.rotate_right(1);
        staging
    }

    fn add_part(&mut self, number: usize, setting: &Setting, floor: &mut Picture) {
        let Setting { level, plastics, carriers, may_stand } = setting;
        let (part, mut body, mut inset) =
            (&level.parts()[number], Model::default(), Picture::blank());
        let wears_art = carriers.contains(part.id.as_str());
        // A toy that wears art seems to move by itself, so its slot is left out.
        if !(wears_art && part.is::<Toy>()) {
            part.kind.inset(part, &mut inset);
        }
        part.kind.body(part, &mut body);
        match part.get::<PlainWall>() {
            Some(wall) if plastics.is_cover(number) => wall.cover(part, &mut body),
            Some(wall) if part.layers.on != Layer::Playfield => wall.print_fill(&mut inset),
            _ => {}
        }
        if wears_art && part.kind.wears_art_on_top() {
            let tops = body.solids.iter().flat_map(|solid| &solid.section).map(|corner| corner[1]);
            let top = if part.is::<Deck>() { part.height } else { tops.fold(0.0, f64::max) };
            body.sheets.retain(|_| part.is::<Deck>());
            pieces::dress(
                &mut body,
                level,
                part.id.as_str(),
                (part.middle(), 0.0),
                top + INK / 2.0,
            );
        }
        match part.layers.on == Layer::Playfield {
            true => floor.cover(Some(inset)),
            false => body.sheet(inset.fitted(), INK, Finish::Matte),
        }
        if level.rules().can_sink(part) && part.kind.sinks() {
            let rest = Posture { at: DVec3::Z.as_vec3() * part.floor as f32, ..Posture::STILL };
            self.add_piece((
                Piece { owner: Owner::Part(number, None), rest, floor: rest.at.z },
                body,
            ));
        } else {
            self.scene.table.append(body, part.floor, Some(number));
        }
        pieces::of_part(level, number, wears_art, *may_stand)
            .into_iter()
            .for_each(|piece| self.add_piece(piece));
        self.add_lamps(level, number);
        for (place, &at) in (0..).zip(part.get::<Saucer>().iter().flat_map(|saucer| &saucer.park)) {
            let height = plastics.over(at).unwrap_or(part.floor);
            self.parks.push((number, place, at.extend(height)));
            self.scene.table.append(
                dish(at, 0.85 * level.settings().ball_radius, part),
                height,
                None,
            );
        }
    }

    fn add_piece(&mut self, (piece, model): (Piece, Model)) {
        if !model.is_empty() {
            self.pieces.push(piece);
            self.scene.pieces.push(model);
        }
    }

    fn add_lamps(&mut self, level: &Level, number: usize) {
        let part = &level.parts()[number];
        let Some(own) = part.light().filter(|_| self.lamps.len() < MOST_LAMPS) else { return };
        let patterns = level.shows().0.iter().flat_map(|show| &show.lights);
        let mut colored = patterns.filter(|lights| lights.color.is_some());
        let is_colored = level.rules().colored.contains(&part.id)
            || colored.any(|lights| lights.lamps.is_empty() || lights.lamps.contains(&part.id));
        let white =
            is_colored.then(|| Part { color: Srgba::WHITE, ..part.clone() }.light()).flatten();
        for (mut glow, is_white) in [(own, false)].into_iter().chain(white.map(|glow| (glow, true)))
        {
            glow.part = Some(number);
            self.scene.glows.push(glow);
            self.lamps.push(LampId { part: number, is_white });
        }
    }
}

/// The dish that a locked ball is shown in.
fn dish(at: DVec2, radius: f64, saucer: &Part) -> Model {
    let mut dish = Model::default();
    dish.turn(at, radius, &BEZEL, Finish::Metal.of(saucer.color));
    dish.pillar(at, radius, [0.0, 0.5], Finish::Matte.of(darker(saucer.color, 0.9)));
    dish
}
