//! The light of one part, and what it adds to the picture.

use bevy::{
    color::{ColorToComponents, Srgba},
    math::{DVec2, DVec3, IRect, IVec2, Vec2, Vec3, Vec3A, Vec3Swizzles, Vec4},
};

use super::{
    eye::Projection,
    lighting::Lighting,
    patch::Patch,
    raster::Fragment,
    shading::{albedo, exposed, glowing},
    shadows::Shadows,
    shapes::Finish,
    texture::Texture,
};
use crate::media::drawing::Picture;

/// A glare reaches this many times as far as the lamp that makes it.
const GLARE: f32 = 2.6;
/// The opacity below which a light is not drawn.
const FAINTEST: f32 = 0.025;
/// The most texels along one side of a face.
const LARGEST_FACE: f64 = 1024.0;

/// A lamp when it is lit.
#[derive(Clone)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Glow {
    pub at: DVec3,
    /// The radius of the lamp itself.
    pub radius: f64,
    /// Walls within this distance throw no shadows, as it stands higher than they do.
    pub clearance: f64,
    pub color: Srgba,
    /// How far its light reaches.
    pub reach: f64,
    /// Its light beside it, where the general lighting is about 1.
    pub power: f32,
    /// How an insert looks while it is lit. It lies on the `floor`.
    pub face: Option<Picture>,
    pub floor: f64,
    /// The number of the part whose lenses it shines through.
    pub part: Option<usize>,
}

impl Glow {
    pub fn new(at: DVec3, radius: f64, color: Srgba) -> Self {
        let reach = 2.5 * radius + 34.0;
        Self {
            at,
            radius,
            clearance: 1.3 * radius,
            color,
            reach,
            power: 2.0,
            face: None,
            floor: 0.0,
            part: None,
        }
    }

    pub fn raised(self, height: f64) -> Self {
        Self { at: self.at + DVec3::Z * height, floor: self.floor + height, ..self }
    }
}

/// A light whose patch is being drawn.
pub(super) struct Shining<'a> {
    glow: &'a Glow,
    at: Vec3A,
    reach: f32,
    light: Vec3A,
    shadows: Shadows,
    /// The face's texture, its corner, and its texels for each mm.
    face: Option<(Texture, Vec2, Vec2)>,
    /// The middle of the glare, and its radii, in pixels.
    glare: [Vec2; 2],
    pub patch: Patch,
}

impl Glow {
    /// The pixels that it can light, if it reaches so far.
    pub(super) fn area(&self, projection: Projection, reach: f32) -> IRect {
        let (at, floor) = (self.at.as_vec3(), self.floor as f32);
        let corners = [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]];
        let corners = corners.map(|corner| (at.xy() + Vec2::from(corner) * reach).extend(floor));
        projection.covering(corners.into_iter().chain([at + Vec3::Z * reach]), 1.0)
    }

    pub(super) fn shine(
        &self,
        projection: Projection,
        lighting: &Lighting,
        reach: f32,
        area: IRect,
    ) -> Shining<'_> {
        let (at, color) = (self.at.as_vec3(), Vec3A::from(self.color.to_vec3()));
        let scale = projection.pixels_per_mm * projection.eye.scale_at(at.y);
        let flattening = if self.face.is_some() { projection.eye.foreshortening() } else { 1.0 };
        let face = self.face.as_ref().filter(|_| !area.is_empty()).map(|face| {
            let extent = face.max - face.min;
            let size = extent * DVec2::new(1.0, flattening.into()) * f64::from(1.5 * scale);
            let size = size.ceil().clamp(DVec2::ONE, DVec2::splat(LARGEST_FACE));
            let bytes = face.paint_premultiplied(size.as_uvec2(), std::iter::empty());
            (
                Texture { size: size.as_uvec2(), bytes },
                face.min.as_vec2(),
                (size / extent).as_vec2(),
            )
        });
        let glare = (GLARE * self.radius as f32).min(0.7 * reach) * scale;
        Shining {
            glow: self,
            at: at.into(),
            reach,
            light: color * color * self.power * self.color.alpha,
            shadows: lighting.shadows(at.into(), [self.clearance as f32, reach]),
            face,
            glare: [projection.pixel(at), Vec2::new(1.0, flattening.sqrt()) * glare],
            patch: Patch::new(area, projection.pixels_per_mm),
        }
    }
}

impl Shining<'_> {
    /// Draws one pixel, given its fragments, the light that each has without this lamp, and the colour
    /// that they make.
    #[inline]
    pub fn draw(
        &mut self,
        pixel: IVec2,
        fragments: &[Fragment],
        unlit: &[Vec3A],
        base: Vec4,
        lighting: &Lighting,
    ) {
        let Some(index) = self.patch.index(pixel) else { return };
        let (mut color, mut own) = (Vec3A::ZERO, 0.0);
        for (fragment, &unlit) in fragments.iter().zip(unlit) {
            let skin = fragment.surface.skin;
            let is_lens = skin.finish == Finish::Lens && skin.part == self.glow.part;
            let light =
                if is_lens { glowing(fragment) } else { unlit + self.spill(fragment, lighting) };
            let face = self.face_at(fragment.position);
            color += (exposed(light) * (1.0 - face.w) + Vec3A::from_vec4(face)) * fragment.weight;
            own += fragment.weight * if is_lens { 1.0 } else { face.w };
        }
        let near =
            (1.0 - ((pixel.as_vec2() + 0.5 - self.glare[0]) / self.glare[1]).length()).max(0.0);
        let glare = Vec3A::from(self.glow.color.to_vec3()) * self.glow.color.alpha * near * near;
        color += (1.0 - color) * glare * (1.0 - own);

        // A sprite cannot add light, so this is the faintest colour that blends to the lit one. A lamp's
        // own face is solid, so that it stays bright when the table under it is dimmed.
        let base = Vec3A::from_vec4(base);
        let needed = ((color - base) / (1.0 - base).max(Vec3A::splat(0.4))).max_element();
        let opacity = needed.max(own).min(1.0);
        if opacity > FAINTEST {
            // The faint edge of its light is taken off, which halves the pixels that a GPU must fill.
            let kept = (opacity - FAINTEST) / (1.0 - FAINTEST) / opacity;
            self.patch.set(index, (color - base * (1.0 - opacity)).extend(opacity) * kept);
        }
    }

    /// The light that it adds to a fragment.
    #[inline]
    fn spill(&self, fragment: &Fragment, lighting: &Lighting) -> Vec3A {
        let offset = fragment.position - self.at;
        let distance = offset.length();
        let near = 1.0 - distance / self.reach;
        if near <= 0.0 || fragment.surface.skin.finish == Finish::Backlit {
            return Vec3A::ZERO;
        }
        let facing = (0.5 - 0.6 * fragment.normal.dot(offset) / distance.max(1e-3)).max(0.1);
        let shadow = 1.0 - self.shadows.light_at(offset.xy());
        let passed = 1.0 - shadow * lighting.is_among_walls(fragment.position.z);
        self.light * (albedo(fragment) + 0.1) * (near * near * near * facing * passed)
    }

    /// The premultiplied colour of its face at a point.
    #[inline]
    fn face_at(&self, point: Vec3A) -> Vec4 {
        match &self.face {
            Some((texture, corner, scale)) if (point.z - self.glow.floor as f32).abs() < 1.0 => {
                let texel = (point.xy() - *corner) * *scale;
                let is_on_it =
                    texel.cmpge(Vec2::ZERO).all() && texel.cmple(texture.size.as_vec2()).all();
                if is_on_it { texture.sample(texel) } else { Vec4::ZERO }
            }
            _ => Vec4::ZERO,
        }
    }
}
