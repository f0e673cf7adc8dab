//! What a model is made of: solids that are swept along a line, and flat sheets of art.

use std::f64::consts::PI;

use bevy::{
    color::Srgba,
    math::{DVec2, DVec3, DVec4},
};

use crate::{
    geometry::{Polyline, direction},
    media::drawing::Picture,
};

/// How a surface takes the light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Finish {
    /// Rubber, or print.
    Matte,
    /// Lacquer, or solid plastic.
    Gloss,
    Metal,
    /// Plastic that is seen through, and from both sides.
    Clear,
    /// Plastic that glows with the bulbs beneath it, and with its own part's light.
    Lens,
    /// Lit from behind, so that it always has its own colour.
    Backlit,
}

impl Finish {
    pub const fn of(self, color: Srgba) -> Skin {
        Skin { color, finish: self, part: None }
    }
}

#[derive(Clone, Copy)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Skin {
    pub color: Srgba,
    pub finish: Finish,
    /// The number of the part whose light shines through it.
    pub part: Option<usize>,
}

impl Skin {
    /// The same skin with this opacity.
    pub fn faded(self, alpha: f32) -> Self {
        Self { color: Srgba { alpha, ..self.color }, ..self }
    }
}

/// A section that is swept along both sides of a line. Round one point, that is a turned shape.
#[derive(Clone)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Solid {
    /// The points of the line, each with the solid's radius there as its `w`.
    pub spine: Vec<DVec4>,
    /// Each corner is a share of the radius, and a height above the spine. The surface faces outwards
    /// where the section climbs, and upwards where it runs in.
    pub section: Vec<[f64; 2]>,
    pub has_round_ends: bool,
    pub skin: Skin,
}

/// A picture on a flat sheet, which is cut to whatever is painted.
#[derive(Clone)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Sheet {
    pub picture: Picture,
    /// Where the picture's origin is.
    pub at: DVec3,
    /// How far it is stood up about its x axis, in radians.
    pub tilt: f64,
    /// How far it is then turned, in radians.
    pub angle: f64,
    pub skin: Skin,
}

#[derive(Clone, Default)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Model {
    pub solids: Vec<Solid>,
    pub sheets: Vec<Sheet>,
    /// The round holes in level sheets. The radius of each is its `w`.
    pub holes: Vec<DVec4>,
    /// The bulbs of the general lighting, each with its colour. The alpha of that is its brightness.
    pub bulbs: Vec<(DVec3, Srgba)>,
}

impl Model {
    pub fn is_empty(&self) -> bool {
        self.solids.is_empty() && self.sheets.is_empty()
    }

    /// Sweeps a section along a line on the floor.
    pub fn sweep(&mut self, line: &Polyline, radius: f64, section: &[[f64; 2]], skin: Skin) {
        let points = line.points.iter().chain(line.points.first().filter(|_| line.closed));
        let spine = points.map(|point| point.extend(0.0).extend(radius)).collect();
        self.solids.push(Solid { spine, section: section.into(), has_round_ends: true, skin });
    }

    /// Turns a section about a point, as a lathe would.
    pub fn turn(&mut self, at: DVec2, radius: f64, section: &[[f64; 2]], skin: Skin) {
        self.sweep(&Polyline::dot(at), radius, section, skin);
    }

    /// Adds upright sides between two heights, and a top with a rounded edge.
    pub fn wall(&mut self, line: &Polyline, radius: f64, heights: [f64; 2], skin: Skin) {
        self.sweep(line, radius, &Solid::block(radius, heights), skin);
    }

    pub fn pillar(&mut self, at: DVec2, radius: f64, heights: [f64; 2], skin: Skin) {
        self.wall(&Polyline::dot(at), radius, heights, skin);
    }

    /// Adds a band with an oval section, between two heights. Round one point it is a bead.
    pub fn band(&mut self, line: &Polyline, radius: f64, heights: [f64; 2], skin: Skin) {
        self.sweep(line, radius, &Solid::oval(heights), skin);
    }

    /// Adds a round wire.
    pub fn wire(&mut self, points: impl IntoIterator<Item = DVec3>, radius: f64, skin: Skin) {
        let spine = points.into_iter().map(|point| point.extend(radius)).collect();
        let section = Solid::oval([-radius, radius]);
        self.solids.push(Solid { spine, section, has_round_ends: true, skin });
    }

    /// Lays a picture level at a height.
    pub fn sheet(&mut self, picture: Picture, height: f64, finish: Finish) {
        self.stand(picture, DVec3::Z * height, [0.0; 2], finish);
    }

    /// Adds a picture whose origin is `at` a place, with this `tilt` and `angle`.
    pub fn stand(&mut self, picture: Picture, at: DVec3, [tilt, angle]: [f64; 2], finish: Finish) {
        if !picture.marks.is_empty() {
            self.sheets.push(Sheet { picture, at, tilt, angle, skin: finish.of(Srgba::WHITE) });
        }
    }

    /// Adds another model, raised by `height`. Its lenses glow with the light of this `part`.
    pub fn append(&mut self, mut other: Self, height: f64, part: Option<usize>) {
        for solid in &mut other.solids {
            solid.spine.iter_mut().for_each(|point| point.z += height);
            solid.skin.part = part;
        }
        for sheet in &mut other.sheets {
            (sheet.at.z, sheet.skin.part) = (sheet.at.z + height, part);
        }
        self.solids.append(&mut other.solids);
        self.sheets.append(&mut other.sheets);
        self.holes.extend(other.holes.iter().map(|hole| hole + DVec4::Z * height));
        self.bulbs.extend(other.bulbs.iter().map(|&(at, color)| (at + DVec3::Z * height, color)));
    }
}

impl Solid {
    /// The section of upright sides and a top with a rounded edge.
    pub fn block(radius: f64, [bottom, top]: [f64; 2]) -> Vec<[f64; 2]> {
        let edge = radius.min(2.5).min((top - bottom) / 2.0);
        let inset = |share: f64| 1.0 - share * edge / radius;
        let mut section = vec![
            [1.0, bottom],
            [1.0, top - edge],
            [inset(0.3), top - 0.3 * edge],
            [inset(1.0), top],
            [0.0, top],
        ];
        section.dedup();
        section
    }

    /// The section of an oval between two heights.
    pub fn oval([bottom, top]: [f64; 2]) -> Vec<[f64; 2]> {
        let corner = |step: u8| {
            let DVec2 { x, y } = direction(PI * (f64::from(step) / 5.0 - 0.5));
            [x, bottom.midpoint(top) + y * (top - bottom) / 2.0]
        };
        (0..=5).map(corner).collect()
    }
}
