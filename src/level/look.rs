//! What a level holds besides its parts and its rules.

use bevy::{color::Srgba, math::DVec2};

use crate::{
    drawing::{Fill, Lettering},
    format::ids::{PartId, Span},
    geometry::Polyline,
    physics::Layer,
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LooseBall {
    pub id: PartId,
    pub span: Span,
    pub at: DVec2,
    pub layer: Layer,
    pub velocity: DVec2,
}

/// What is printed on the table.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Look {
    pub playfield: Fill,
    pub accent: Srgba,
    /// The middle of what the backglass shows.
    pub middle_x: f64,
    pub backglass_y: f64,
    pub paint: Vec<Paint>,
    pub lettering: Vec<Lettering>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Paint {
    pub lines: Vec<Polyline>,
    pub thickness: f64,
    pub color: Srgba,
    pub fill: Option<Fill>,
    pub radial: bool,
    pub above: bool,
}
