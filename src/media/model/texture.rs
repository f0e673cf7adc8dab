//! Grids of colours that are read between their cells.

use bevy::math::{UVec2, Vec2, Vec4};

/// Rows of four channels, each from 0 to 1.
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Texture {
    pub size: UVec2,
    #[cfg_attr(target_family = "wasm", serde(with = "serde_bytes"))]
    pub bytes: Vec<u8>,
}

impl Texture {
    pub fn of(size: UVec2, cells: impl Iterator<Item = Vec4>) -> Self {
        Self { size, bytes: cells.flat_map(to_bytes).collect() }
    }

    /// The bilinear blend of the cells round a point, which is measured in cells.
    #[inline]
    pub fn sample(&self, point: Vec2) -> Vec4 {
        let last = self.size - 1;
        let point = (point - 0.5).max(Vec2::ZERO).min(last.as_vec2());
        let low = point.as_uvec2();
        let (high, share) = ((low + 1).min(last), point - low.as_vec2());
        let cells = self.bytes.as_chunks().0;
        let row = |y: u32| {
            let cell = |x: u32| widened(cells[(y * self.size.x + x) as usize]);
            cell(low.x).lerp(cell(high.x), share.x)
        };
        row(low.y).lerp(row(high.y), share.y) * (1.0 / 255.0)
    }
}

#[inline]
fn widened([red, green, blue, alpha]: [u8; 4]) -> Vec4 {
    Vec4::new(red.into(), green.into(), blue.into(), alpha.into())
}

#[inline]
pub(super) fn from_bytes(bytes: [u8; 4]) -> Vec4 {
    widened(bytes) * (1.0 / 255.0)
}

#[inline]
pub(super) fn to_bytes(color: Vec4) -> [u8; 4] {
    let color = color * 255.0 + 0.5;
    [color.x as u8, color.y as u8, color.z as u8, color.w as u8]
}

/// Blurs rows of `columns` cells by two passes of a box that reaches `radius` cells each way.
pub(super) fn blur(cells: &mut [Vec4], columns: usize, radius: usize) {
    let (rows, mut line) = (cells.len() / columns, Vec::new());
    for (lines, length, across, along) in [(rows, columns, columns, 1), (columns, rows, 1, columns)]
    {
        for first in (0..lines).flat_map(|line| [line * across; 2]) {
            let cell = |place: usize| first + along * place;
            line.clear();
            line.extend(
                (0..=length + 2 * radius)
                    .map(|place| cells[cell(place.saturating_sub(radius).min(length - 1))]),
            );
            let mut sum: Vec4 = line[..=2 * radius].iter().sum();
            for place in 0..length {
                cells[cell(place)] = sum / (2 * radius + 1) as f32;
                sum += line[place + 2 * radius + 1] - line[place];
            }
        }
    }
}

/// A smooth step from 0 at `from` to 1 at `to`.
#[inline]
pub(super) fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
