//! A model as triangles, with its art painted for the pixels that it will cover.

use bevy::math::{DQuat, DVec2, DVec4, IRect, Rect, UVec2, Vec2, Vec3};

use super::{
    eye::{Eye, Projection},
    shapes::{Model, Sheet, Skin},
    sweep::Fineness,
    texture::Texture,
};
use crate::media::drawing::Picture;

/// A mesh takes no more solids once it has this many vertices.
const MOST_VERTICES: usize = 2_500_000;
/// A model's sheets are painted smaller if they would have more texels than this in all.
const MOST_TEXELS: f64 = 24e6;
/// The most texels along one side of a sheet.
const LONGEST_SIDE: f64 = 8192.0;
/// Art in perspective lands between pixels, so it is painted this many times finer.
const FINER: f32 = 1.5;
/// The side of the tiles that a sheet is cut into, in texels, so that its bare parts cost nothing.
const TILE: u32 = 12;
/// The share by which things may shrink along an edge that is drawn straight.
const STRAIGHT: f32 = 0.02;

#[derive(Clone, Copy)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub texel: Vec2,
}

#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Triangle {
    pub corners: [u32; 3],
    pub surface: u32,
}

/// What the triangles of one solid or one sheet have in common.
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Surface {
    pub skin: Skin,
    /// A sheet's art, with its colours premultiplied.
    pub texture: Option<Texture>,
    /// The part of the playfield beyond which it is cut off.
    pub bounds: Option<Rect>,
    /// The height of its lowest point.
    pub bottom: f32,
}

#[derive(Default)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Mesh {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<Triangle>,
    pub surfaces: Vec<Surface>,
}

/// How a model will be seen.
#[derive(Clone, Copy)]
pub(super) struct Sight {
    pub projection: Projection,
    /// The pixels that are drawn, if the model stays where it is.
    pub area: Option<IRect>,
    pub bounds: Option<Rect>,
    /// The most texels of all its sheets, as a share of the usual most.
    pub share: f64,
}

impl Mesh {
    pub fn add(&mut self, model: &Model, sight: Sight) {
        let straight = match sight.projection.eye {
            Eye::Player { taper, .. } => STRAIGHT / taper,
            Eye::Parallel { .. } => f32::INFINITY,
        };
        let fineness = Fineness { pixel: 1.0 / sight.projection.pixels_per_mm, straight };
        let sheets = model.sheets.iter().map(|sheet| (sheet, canvas(sheet, sight)));
        let sheets = Vec::from_iter(sheets.filter(|(_, canvas)| canvas.texels.min_element() > 0.0));
        let texels: f64 = sheets.iter().map(|(_, canvas)| canvas.texels.element_product()).sum();
        let shrink = (sight.share * MOST_TEXELS / texels).sqrt().min(1.0);
        for (sheet, Canvas { min, max, texels }) in sheets {
            let size = (texels * shrink).round().clamp(DVec2::ONE, DVec2::splat(LONGEST_SIDE));
            let picture = Picture { min, max, marks: sheet.picture.marks.clone() };
            let texture = painted(&picture, size.as_uvec2(), sheet, &model.holes);
            let rows = ((max.y - min.y) as f32 / straight).ceil().clamp(1.0, 256.0) as u32;
            let (tiles, bottom) = (painted_tiles(&texture, rows), sheet.at.z as f32);
            let surface =
                Surface { skin: sheet.skin, texture: Some(texture), bounds: sight.bounds, bottom };
            self.surfaces.push(surface);
            self.lay(sheet, [min, max], &tiles, size);
        }
        for solid in model.solids.iter().filter(|solid| solid.skin.color.alpha > 0.0) {
            if self.vertices.len() < MOST_VERTICES {
                let spine = solid.spine.iter().map(|point| point.z).fold(f64::MAX, f64::min);
                let section = solid.section.iter().map(|corner| corner[1]).fold(f64::MAX, f64::min);
                let (skin, bottom) = (solid.skin, (spine + section) as f32);
                self.surfaces.push(Surface { skin, texture: None, bounds: sight.bounds, bottom });
                self.sweep(solid, fineness);
            }
        }
    }

    /// Adds two triangles to the surface that was added last.
    pub(super) fn quad(&mut self, [a, b, c, d]: [u32; 4]) {
        let surface = self.surfaces.len() as u32 - 1;
        self.triangles.extend([[a, b, c], [a, c, d]].map(|corners| Triangle { corners, surface }));
    }

    /// Adds the triangles of a sheet's `painted` tiles.
    fn lay(&mut self, sheet: &Sheet, [min, max]: [DVec2; 2], painted: &[Vec<bool>], texels: DVec2) {
        let turn = DQuat::from_rotation_z(sheet.angle) * DQuat::from_rotation_x(-sheet.tilt);
        for (row, tiles) in (0_u32..).zip(painted) {
            let (count, mut column) = (DVec2::new(tiles.len() as f64, painted.len() as f64), 0);
            for run in tiles.chunk_by(|a, b| a == b) {
                let (first, end) = (self.vertices.len() as u32, column + run.len() as u32);
                if run[0] {
                    let corners = [[column, row], [end, row], [end, row + 1], [column, row + 1]];
                    self.vertices.extend(corners.map(|corner| {
                        let share = UVec2::from(corner).as_dvec2() / count;
                        Vertex {
                            position: (sheet.at + turn * (min + (max - min) * share).extend(0.0))
                                .as_vec3(),
                            normal: turn.as_quat() * Vec3::Z,
                            texel: (share * texels).as_vec2(),
                        }
                    }));
                    self.quad([first, first + 1, first + 2, first + 3]);
                }
                column = end;
            }
        }
    }
}

/// Whether each tile of a texture has any paint in it or beside it, in at least so many `rows`.
fn painted_tiles(Texture { size, bytes }: &Texture, rows: u32) -> Vec<Vec<bool>> {
    let count = (size / TILE).max(UVec2::new(1, rows));
    let span = |tile: u32, axis: usize| {
        (tile * size[axis] / count[axis]).saturating_sub(1)
            ..((tile + 1) * size[axis] / count[axis] + 2).min(size[axis])
    };
    let has_paint = |x: u32, y: u32| bytes[4 * (y * size.x + x) as usize + 3] > 0;
    let tile = |column, row| span(row, 1).any(|y| span(column, 0).any(|x| has_paint(x, y)));
    (0..count.y).map(|row| (0..count.x).map(|column| tile(column, row)).collect()).collect()
}

/// The part of a sheet's picture that is painted, and its size in texels.
struct Canvas {
    min: DVec2,
    max: DVec2,
    texels: DVec2,
}

fn canvas(sheet: &Sheet, Sight { projection, area, bounds, .. }: Sight) -> Canvas {
    let (Projection { eye, pixels_per_mm }, origin) = (projection, sheet.at.truncate());
    let (mut min, mut max) = (sheet.picture.min, sheet.picture.max);
    let is_level = sheet.tilt == 0.0 && sheet.angle == 0.0;
    if let Some(bounds) = bounds.filter(|_| is_level) {
        (min, max) =
            (min.max(bounds.min.as_dvec2() - origin), max.min(bounds.max.as_dvec2() - origin));
    }
    let scale = f64::from(pixels_per_mm);
    let density = match area.filter(|_| is_level) {
        // From above, each texel is put on one pixel.
        Some(area) if eye == Eye::ABOVE => {
            min = ((min + origin) * scale).floor().max(area.min.as_dvec2()) / scale - origin;
            max = ((max + origin) * scale).ceil().min(area.max.as_dvec2()) / scale - origin;
            DVec2::ONE
        }
        Some(_) => {
            let size = eye.scale_at((origin.y + min.y.midpoint(max.y)) as f32);
            (Vec2::new(1.0, eye.foreshortening()) * size * FINER).as_dvec2()
        }
        None => DVec2::splat(f64::from(FINER * eye.foreshortening().sqrt())),
    };
    Canvas { min, max, texels: (max - min) * scale * density }
}

/// Paints a sheet's picture, and cuts out the holes that are at its height.
fn painted(picture: &Picture, size: UVec2, sheet: &Sheet, holes: &[DVec4]) -> Texture {
    let holes = holes.iter().filter(|hole| sheet.tilt == 0.0 && (hole.z - sheet.at.z).abs() < 0.5);
    let holes = holes.map(|hole| ((hole.truncate() - sheet.at).truncate(), hole.w));
    Texture { size, bytes: picture.paint_premultiplied(size, holes) }
}
