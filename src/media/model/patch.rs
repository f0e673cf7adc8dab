//! Rectangles of pixels that are laid over each other to make the table's picture.

use bevy::math::{IRect, IVec2, Rect, Vec4};

use super::texture::{from_bytes, to_bytes};
use crate::media::drawing::Pixels;

#[derive(Clone)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Patch {
    /// Its pixels, counted from the origin of the picture plane.
    pub(super) area: IRect,
    pub(super) pixels_per_mm: f32,
    /// Rows of sRGB pixels with straight alpha.
    #[cfg_attr(target_family = "wasm", serde(with = "serde_bytes"))]
    pub(super) rgba: Vec<u8>,
    /// The height of what is seen in each pixel, if it is of a moving piece.
    pub(super) heights: Vec<f32>,
}

impl Patch {
    /// A patch with nothing in it yet.
    pub(super) fn new(area: IRect, pixels_per_mm: f32) -> Self {
        let area = if area.is_empty() { IRect::default() } else { area };
        let rgba = vec![0; 4 * area.size().element_product() as usize];
        Self { area, pixels_per_mm, rgba, heights: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.rgba.is_empty()
    }

    pub fn pixels_per_mm(&self) -> f32 {
        self.pixels_per_mm
    }

    /// Where it lies in the picture plane, in mm.
    pub fn place(&self) -> Rect {
        let Rect { min, max } = self.area.as_rect();
        Rect { min: min / self.pixels_per_mm, max: max / self.pixels_per_mm }
    }

    pub fn into_pixels(self) -> Pixels {
        Pixels { size: self.area.size().as_uvec2(), rgba: self.rgba }
    }

    /// The number of a pixel within it, if it has that pixel.
    #[inline]
    pub(super) fn index(&self, pixel: IVec2) -> Option<usize> {
        let (IVec2 { x, y }, size) = (pixel - self.area.min, self.area.size());
        (x >= 0 && y >= 0 && x < size.x && y < size.y).then(|| (y * size.x + x) as usize)
    }

    /// Sets a pixel from a premultiplied colour.
    #[inline]
    pub(super) fn set(&mut self, index: usize, color: Vec4) {
        self.rgba.as_chunks_mut().0[index] = to_bytes((color / color.w.max(1e-6)).with_w(color.w));
    }

    /// The premultiplied colour of a pixel.
    #[inline]
    pub(super) fn get(&self, index: usize) -> Vec4 {
        let color = from_bytes(self.rgba.as_chunks().0[index]);
        (color * color.w).with_w(color.w)
    }

    /// Lays another patch of the same scale over it.
    pub fn cover(&mut self, other: &Self) {
        for pixel in pixels_of(self.area.intersect(other.area)) {
            if let Some((own, others)) = self.index(pixel).zip(other.index(pixel)) {
                let over = other.get(others);
                self.set(own, over + self.get(own) * (1.0 - over.w));
            }
        }
    }

    /// The smallest patch that has all of its pixels which can be seen.
    pub(super) fn trimmed(self) -> Self {
        let seen = pixels_of(self.area).zip(self.rgba.as_chunks::<4>().0);
        let seen = seen.filter(|(_, color)| color[3] > 2);
        let area = seen.fold(IRect::EMPTY, |area, (pixel, _)| IRect {
            min: area.min.min(pixel),
            max: area.max.max(pixel + 1),
        });
        let mut trimmed = Self::new(area, self.pixels_per_mm);
        let width = 4 * trimmed.area.width() as usize;
        for (y, row) in (trimmed.area.min.y..).zip(trimmed.rgba.chunks_mut(width.max(1))) {
            let start = 4 * self.index(area.min.with_y(y)).unwrap_or_default();
            row.copy_from_slice(&self.rgba[start..][..width]);
        }
        trimmed
    }
}

/// The pixels of an area, row by row.
pub(super) fn pixels_of(area: IRect) -> impl Iterator<Item = IVec2> {
    (area.min.y..area.max.y)
        .flat_map(move |y| (area.min.x..area.max.x).map(move |x| IVec2::new(x, y)))
}

#[cfg(test)]
impl Patch {
    /// How much another patch would change a colour of this one, in at least a twentieth of its pixels.
    pub fn greatest_change(&self, other: &Self) -> f32 {
        let mut changes = Vec::from_iter(pixels_of(other.area).filter_map(|pixel| {
            let (over, under) = (other.get(other.index(pixel)?), self.get(self.index(pixel)?));
            Some((over - under * over.w).truncate().abs().max_element())
        }));
        changes.sort_by(|a, b| b.total_cmp(a));
        changes[changes.len() / 20]
    }
}
