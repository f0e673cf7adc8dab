//! The materials that every level has.

use bevy::color::Srgba;

use crate::physics::Surface;

/// A surface, and the colour of a part that names none.
#[derive(Clone, Copy, Debug)]
pub(super) struct Material {
    pub surface: Surface,
    pub color: Srgba,
}

const fn material(restitution: f64, falloff: f64, friction: f64, [r, g, b]: [u8; 3]) -> Material {
    let color = Srgba::rgb(r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0);
    Material { surface: Surface { restitution, falloff, friction }, color }
}

/// A wall that names no material.
pub(super) const PLAIN: Material = Material { surface: Surface::PLAIN, color: METAL.color };
const FLIPPER: Material =
    Material { surface: Surface::FLIPPER, color: Srgba::rgb(0.95, 0.27, 0.33) };
const METAL: Material = material(0.3, 0.0, 0.05, [176, 188, 208]);
const PLASTIC: Material = material(0.4, 0.1, 0.15, [84, 190, 235]);
const RUBBER: Material = material(0.8, 0.3, 0.6, [244, 240, 228]);
const TARGET: Material = material(0.35, 0.5, 0.2, [255, 204, 72]);
const WOOD: Material = material(0.3, 0.0, 0.3, [178, 126, 78]);

pub(super) const BUILT_IN: [(&str, Material); 6] = [
    ("flipper", FLIPPER),
    ("metal", METAL),
    ("plastic", PLASTIC),
    ("rubber", RUBBER),
    ("target", TARGET),
    ("wood", WOOD),
];
