//! Draws moving pieces into a baked picture: lit as it is, and behind whatever is in front of them.

use bevy::math::{IRect, IVec2, Vec3, Vec3A, Vec3Swizzles, Vec4};

use super::{
    depths::Depths,
    eye::{Eye, Projection},
    lighting::{FLUSH, Lighting, SHADOW_LEAN},
    mesh::{Mesh, Vertex},
    patch::{Patch, pixels_of},
    posture::Posture,
    raster::{Posed, rasterise},
    shading::{exposed, glowing},
    shapes::Finish,
    texture::{blur, smoothstep},
};

/// How dark the shadow of a piece is.
const SHADOW: f32 = 0.42;
/// How far the edge of that shadow is blurred, in ball radii.
const SOFTNESS: f32 = 0.1;

#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Compositor {
    pub(super) projection: Projection,
    pub(super) depths: Depths,
    pub(super) lighting: Lighting,
    pub(super) pieces: Vec<Mesh>,
}

impl Compositor {
    pub fn eye(&self) -> Eye {
        self.projection.eye
    }

    pub fn pixels_per_mm(&self) -> f32 {
        self.projection.pixels_per_mm
    }

    /// Draws the scene's piece with this number, and its shadow on a `floor` that hides all below it. Its
    /// lenses are `lit` by a share. A large piece is drawn coarsely, in at most so many `pixels`.
    pub fn piece(
        &self,
        number: usize,
        posture: &Posture,
        floor: f32,
        lit: f32,
        pixels: f32,
    ) -> Patch {
        let mesh = &self.pieces[number];
        let vertices = posture.apply(&mesh.vertices);
        let is_raised = vertices.iter().any(|vertex| vertex.position.z > floor + 2.0 * FLUSH);
        let fallen = vertices.iter().filter(|_| is_raised).map(|vertex| {
            let place = vertex.position.xy() + SHADOW_LEAN * (vertex.position.z - floor).max(0.0);
            Vertex { position: place.extend(floor), normal: Vec3::Z, ..*vertex }
        });
        let fallen = Vec::from_iter(fallen);
        let soft = SOFTNESS * self.lighting.ball_radius * self.pixels_per_mm();
        let points = vertices.iter().chain(&fallen).map(|vertex| vertex.position);
        let points = points.map(|point| point.with_z(point.z.max(floor)));
        let area = self.projection.covering(points, 2.0 * soft + 1.0).intersect(self.depths.area);

        let step = (area.size().as_vec2().element_product() / pixels).sqrt().ceil().max(1.0) as i32;
        let pixels_per_mm = self.pixels_per_mm() / step as f32;
        let projection = Projection { pixels_per_mm, ..self.projection };
        let area = padded(IRect { min: area.min / step, max: area.max / step });
        let mut patch = Patch::new(area, pixels_per_mm);
        let posed = |vertices| Posed { mesh, vertices, is_drawn: &|_| true };

        let mut shadow = Vec::new();
        if is_raised && !patch.is_empty() {
            rasterise(&posed(&fallen), projection, area, &mut |_, fragments| {
                shadow
                    .push(Vec4::W * fragments.iter().map(|fragment| fragment.weight).sum::<f32>());
            });
            blur(&mut shadow, area.width() as usize, (soft / step as f32).round() as usize);
        }
        let mut index = 0;
        patch.heights = vec![f32::MIN; patch.rgba.len() / 4];
        rasterise(&posed(&vertices), projection, area, &mut |pixel, fragments| {
            let (pixel, mut color) = (pixel * step + step / 2, Vec4::ZERO);
            for fragment in fragments.iter().filter(|fragment| fragment.position.z >= floor) {
                let mut light = self.lighting.shade(fragment);
                if fragment.surface.skin.finish == Finish::Lens {
                    light = light.lerp(glowing(fragment), lit);
                }
                let front = self.depths.in_front(pixel, fragment.position.z);
                color += behind(front, exposed(light)) * fragment.weight;
            }
            if color.w > 0.5 {
                patch.heights[index] = fragments[0].position.z;
            }
            if let Some(shadow) = shadow.get(index).filter(|shadow| shadow.w > 0.01) {
                color += *shadow * (1.0 - color.w) * SHADOW * self.open_floor(pixel, floor);
            }
            if color.w > 0.0 {
                patch.set(index, color);
            }
            index += 1;
        });
        patch
    }

    /// The share of a pixel in which a floor at this height is seen.
    #[inline]
    pub(super) fn open_floor(&self, pixel: IVec2, floor: f32) -> f32 {
        1.0 - self.depths.in_front(pixel, floor + 3.0 * FLUSH).w
    }
}

/// The premultiplied colour of something with `front` before it. Where it is wholly hidden it is clear,
/// so that the lights on what hides it still show.
#[inline]
pub(super) fn behind(front: Vec4, color: Vec3A) -> Vec4 {
    (front + color.extend(1.0) * (1.0 - front.w)) * smoothstep(1.0, 0.8, front.w)
}

/// An area whose sides are multiples of 8, so that a texture can be used again as a piece moves.
pub(super) fn padded(area: IRect) -> IRect {
    IRect { max: area.min + (area.size() + 7) / 8 * 8, ..area }
}

impl Patch {
    /// Thins its pixels wherever one of the `pieces` is nearer than they are. It is drawn after them.
    pub(super) fn yield_to(&mut self, piece: &Self) {
        let scale = piece.pixels_per_mm / self.pixels_per_mm;
        if self.place().intersect(piece.place()).is_empty() {
            return;
        }
        for (index, pixel) in pixels_of(self.area).enumerate() {
            let theirs = piece.index(((pixel.as_vec2() + 0.5) * scale).floor().as_ivec2());
            if let Some(theirs) =
                theirs.filter(|&theirs| piece.heights[theirs] > self.heights[index])
            {
                let color = self.get(index) * (1.0 - piece.get(theirs).w);
                self.set(index, color);
            }
        }
    }
}
