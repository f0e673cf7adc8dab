//! What a level holds besides its parts and its rules.

use std::sync::Arc;

use bevy::{color::Srgba, math::DVec2};

use crate::{
    format::{
        ids::{FigureId, PartId, Span},
        values::FileName,
    },
    geometry::Polyline,
    media::drawing::{Fill, Lettering, Typeface},
    physics::Layer,
};

/// The size of the backglass, as its art is drawn.
pub(crate) const BACKGLASS: DVec2 = DVec2::new(400.0, 300.0);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LooseBall {
    pub id: PartId,
    pub span: Span,
    pub at: DVec2,
    pub layer: Layer,
    pub velocity: DVec2,
}

/// What is printed on the table, and what stands round it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Look {
    pub playfield: Fill,
    pub accent: Srgba,
    /// The x of the middle of the strip that the backglass shows, if it has no picture.
    pub middle_x: f64,
    /// The y of the middle of that strip.
    pub backglass_y: f64,
    pub backglass: Option<FileName>,
    pub display: Scoreboard,
    /// The typeface of the table's name.
    pub typeface: Typeface,
    /// The colour of the bulbs along the cabinet's sides, and of the level's own.
    pub lighting: Srgba,
    pub bulbs: Vec<DVec2>,
    /// The art, in the order in which it is printed.
    pub art: Vec<Art>,
    pub figures: Vec<Figure>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scoreboard {
    Dots,
    Reels,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Art {
    pub print: Print,
    pub sheet: Substrate,
    /// The figures or parts that it is on. It lies where it is drawn on the first.
    pub carriers: Arc<[FigureId]>,
}

/// What a piece of art is printed on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Substrate {
    /// The playfield, or whatever carries the art.
    Surface,
    /// A plastic just over the walls.
    Above,
    /// A plastic at this height.
    Raised(f64),
    Backglass,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Print {
    Paint(Paint),
    Lettering(Lettering, Typeface),
    Picture { file: FileName, at: DVec2, size: DVec2, angle: f64 },
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Paint {
    pub lines: Vec<Polyline>,
    pub thickness: f64,
    pub color: Srgba,
    pub fill: Option<Fill>,
    pub radial: bool,
}

/// Art that moves. Its angles are in radians.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Figure {
    pub id: FigureId,
    pub at: DVec2,
    pub spin: f64,
    pub swing: f64,
    pub bob: DVec2,
    pub period: f64,
    pub is_hidden: bool,
    pub height: Option<f64>,
    pub stands: bool,
}
