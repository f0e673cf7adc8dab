//! An author's picture file: a bitmap, or an SVG drawing.

use base64::{Engine, engine::general_purpose::STANDARD};
use bevy::math::DVec2;
use resvg::tiny_skia::{Pixmap, Transform};

use super::{bitmap::Bitmap, vector::Vector};
use crate::platform::bytes::Bytes;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Image(Format);

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
enum Format {
    Bitmap(Bitmap),
    Vector(Vector),
}

impl Image {
    /// # Errors
    ///
    /// With the cause, written to follow the file's name.
    pub fn open(bytes: &Bytes) -> Result<Self, String> {
        let bitmap = Bitmap::open(bytes).map(|opened| opened.map(Format::Bitmap));
        let format =
            bitmap.or_else(|| Vector::open(bytes).map(|opened| opened.map(Format::Vector)));
        format.unwrap_or_else(|| Err(bytes.not_one_of("PNG, JPEG, WebP or UTF-8 SVG"))).map(Self)
    }

    /// Its size in its own pixels, once it is upright.
    pub fn size(&self) -> DVec2 {
        match &self.0 {
            Format::Bitmap(bitmap) => bitmap.size.as_dvec2().max(DVec2::ONE),
            Format::Vector(vector) => vector.size,
        }
    }

    /// The pixels that are decoded when it is painted.
    pub fn pixels(&self) -> u64 {
        match &self.0 {
            Format::Bitmap(bitmap) => bitmap.size.as_u64vec2().element_product(),
            Format::Vector(vector) => vector.pixels,
        }
    }

    /// Decodes it, to find anything that will not be painted.
    pub fn verify(&self) -> Result<(), String> {
        match &self.0 {
            Format::Bitmap(bitmap) => bitmap.verify(),
            Format::Vector(vector) => vector.verify(),
        }
    }

    pub(super) fn to_data_url(&self) -> String {
        let url =
            |kind: &str, bytes: &[u8]| format!("data:{kind};base64,{}", STANDARD.encode(bytes));
        match &self.0 {
            Format::Vector(vector) => url("image/svg+xml", &vector.bytes),
            Format::Bitmap(bitmap) => match bitmap.as_embeddable() {
                Some((bytes, kind)) => url(kind, bytes),
                None => url("image/png", &bitmap.to_png().unwrap_or_default()),
            },
        }
    }

    pub(super) fn paint(
        &self,
        onto: &mut Pixmap,
        min: DVec2,
        max: DVec2,
        transform: Transform,
    ) -> Option<()> {
        let (corner, scale) = (min.as_vec2(), ((max - min) / self.size()).as_vec2());
        let transform = transform.pre_translate(corner.x, corner.y).pre_scale(scale.x, scale.y);
        match &self.0 {
            Format::Bitmap(bitmap) => bitmap.paint(onto, transform),
            Format::Vector(vector) => vector.paint(onto, transform),
        }
    }
}
