//! A deep image of all that stands above the playfield: each pixel's layers, with their heights. The
//! eye is above the table, so of two things in one pixel the higher is the nearer.

use bevy::math::{IRect, IVec2, Vec4};

use super::texture::{from_bytes, to_bytes};

/// Fragments within this many mm of each other in height make one layer.
const TOGETHER: f32 = 1.5;

#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Depths {
    pub area: IRect,
    /// The number of each pixel's first layer, and at the end the number of layers.
    starts: Vec<u32>,
    /// Each layer's height, and the premultiplied colour of it with all that is above it.
    layers: Vec<(f32, [u8; 4])>,
}

impl Depths {
    pub fn new(area: IRect) -> Self {
        let mut starts = Vec::with_capacity(area.size().element_product() as usize + 1);
        starts.push(0);
        Self { area, starts, layers: Vec::new() }
    }

    /// Adds the next pixel, from the heights and the premultiplied colours of its fragments.
    #[inline]
    pub fn push(&mut self, fragments: impl Iterator<Item = (f32, Vec4)>) {
        let (start, mut sum) = (self.layers.len(), Vec4::ZERO);
        for (height, color) in fragments {
            sum += color;
            match self.layers[start..].last_mut() {
                Some((above, colors)) if *above - height < TOGETHER => *colors = to_bytes(sum),
                _ => self.layers.push((height, to_bytes(sum))),
            }
        }
        self.starts.push(self.layers.len() as u32);
    }

    /// The premultiplied colour of all that is above a height in a pixel.
    #[inline]
    pub fn in_front(&self, pixel: IVec2, height: f32) -> Vec4 {
        if pixel.cmplt(self.area.min).any() || pixel.cmpge(self.area.max).any() {
            return Vec4::ZERO;
        }
        let IVec2 { x, y } = pixel - self.area.min;
        let index = (y * self.area.width() + x) as usize;
        let layers = &self.layers[self.starts[index] as usize..self.starts[index + 1] as usize];
        let lowest = layers.iter().rfind(|(own, _)| *own > height);
        lowest.map_or(Vec4::ZERO, |&(_, color)| from_bytes(color))
    }
}
