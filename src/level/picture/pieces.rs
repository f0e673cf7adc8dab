//! The things that move or sink, each as a model of its own, with the art that it carries.

use std::collections::HashSet;

use bevy::math::{DVec2, Vec3};

use super::{
    art,
    plastics::{INK, Plastics},
};
use crate::{
    level::{
        Level,
        look::{Figure, Substrate},
    },
    media::{
        drawing::Picture,
        model::{Finish, Model, Posture},
    },
    parts::{
        Toy,
        kind::{Motion, Moving},
    },
    physics::Flipper,
};

/// How far a standing figure is tilted up from the playfield, in radians.
const STANDING: f32 = 1.05;

#[derive(Clone, Copy)]
pub(crate) struct Piece {
    pub owner: Owner,
    pub rest: Posture,
    /// The height of the floor that it stands on.
    pub floor: f32,
}

#[derive(Clone, Copy)]
pub(crate) enum Owner {
    /// The part with this number. A piece with no motion only sinks with it.
    Part(usize, Option<Motion>),
    /// The figure with this number.
    Figure(usize),
}

impl Piece {
    /// Where it comes in the order of drawing, from -1 to 1. Those below 0 lie flat on the playfield,
    /// under its lights. The rest go from the lowest to the highest.
    pub fn order(&self) -> f32 {
        let Posture { at, tilt, .. } = self.rest;
        match self.owner {
            Owner::Figure(number) if at.z < 1.0 && tilt == 0.0 => number as f32 / 256.0 - 1.0,
            Owner::Figure(number) => (at.z + number as f32 / 256.0) / (at.z + 100.0),
            Owner::Part(..) => (at.z + 1.0) / (at.z + 100.0),
        }
    }
}

/// A part's moving piece. A toy is seen as its art alone, if it has any.
pub(super) fn of_part(
    level: &Level,
    number: usize,
    wears_art: bool,
    may_stand: bool,
) -> Option<(Piece, Model)> {
    let part = &level.parts()[number];
    let Moving { mut model, mut rest, motion } =
        part.kind.moving(part, level.settings().ball_radius)?;
    if let Some(toy) = part.get::<Toy>().filter(|_| wears_art) {
        model = Model::default();
        dress(&mut model, level, part.id.as_str(), (DVec2::ZERO, (-rest.angle).into()), 0.0);
        rest = match toy.stands && may_stand {
            true => standing(&model, rest),
            false => Posture { at: rest.at + Vec3::Z * 0.7 * part.height as f32, ..rest },
        };
    } else if part.is::<Flipper>() && wears_art {
        model.sheets.clear();
        dress(&mut model, level, part.id.as_str(), (DVec2::ZERO, 0.0), part.height + INK);
    }
    let floor = part.floor as f32;
    let rest = Posture { at: rest.at + Vec3::Z * floor, ..rest };
    Some((Piece { owner: Owner::Part(number, Some(motion)), rest, floor }, model))
}

pub(super) fn of_figure(
    level: &Level,
    number: usize,
    plastics: &Plastics,
    may_stand: bool,
) -> (Piece, Model) {
    let (Figure { id, at, height, stands, .. }, mut model) =
        (&level.look().figures[number], Model::default());
    dress(&mut model, level, &id.0, (DVec2::ZERO, 0.0), 0.0);
    let floor = plastics.over(*at).unwrap_or(0.0);
    let rest =
        Posture { at: at.extend(height.unwrap_or(floor + 2.0 * INK)).as_vec3(), ..Posture::STILL };
    let rest = if *stands && may_stand { standing(&model, rest) } else { rest };
    if rest.at.z < 1.0 && rest.tilt == 0.0 {
        model.sheets.iter_mut().for_each(|sheet| sheet.skin.finish = Finish::Matte);
    }
    (
        Piece { owner: Owner::Figure(number), rest, floor: (floor as f32).min(rest.at.z - 0.1) },
        model,
    )
}

/// The ids of the figures and the parts that carry art.
pub(super) fn carriers(level: &Level) -> HashSet<&str> {
    level.look().art.iter().flat_map(|art| &*art.carriers).map(|carrier| &carrier.0[..]).collect()
}

/// Puts the art that `id` carries on a model, moved and turned by `placing`. Art with no height of its
/// own goes on `top`.
pub(super) fn dress(model: &mut Model, level: &Level, id: &str, placing: (DVec2, f64), top: f64) {
    let mut sheets = Vec::<(f64, Picture)>::new();
    for (sheet, print) in art::carried(level, id) {
        let height = if let Substrate::Raised(height) = sheet { height } else { top };
        let print = art::placed(print, placing.0, placing.1);
        match sheets.iter_mut().find(|(own, _)| *own == height) {
            Some((_, sheet)) => sheet.cover(Some(print)),
            None => sheets.push((height, print)),
        }
    }
    for (height, sheet) in sheets {
        model.sheet(sheet.fitted(), height, Finish::Lens);
    }
}

/// The posture of art that stands on its lowest edge.
fn standing(art: &Model, rest: Posture) -> Posture {
    let foot = art.sheets.iter().map(|sheet| sheet.picture.max.y as f32).fold(0.0, f32::max);
    Posture { tilt: STANDING, foot, ..rest }
}
