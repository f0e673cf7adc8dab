//! A grid of dots, and its conversion to the pixels of a glowing display.

use bevy::color::Srgba;

/// The brightness of a dot that is drawn as `+`.
const DIM: f32 = 0.4;
/// The brightness of a dot that is off.
const OFF: f32 = 0.1;

/// Each dot's brightness from 0 to 1, in rows from the top.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Dots {
    pub columns: i32,
    pub rows: i32,
    levels: Vec<f32>,
}

impl Dots {
    pub fn new(columns: i32, rows: i32) -> Self {
        Self { columns, rows, levels: vec![0.0; (columns * rows) as usize] }
    }

    pub fn from_fn(columns: i32, rows: i32, level: impl Fn(i32, i32) -> f32) -> Self {
        let levels =
            (0..columns * rows).map(|index| level(index % columns, index / columns)).collect();
        Self { columns, rows, levels }
    }

    /// Reads dots from rows of text, in which `#` is lit, `+` is dim and anything else is dark.
    pub fn drawn(text: &str) -> Self {
        let rows = Vec::from_iter(text.lines().map(|line| Vec::from_iter(line.chars())));
        let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
        Self::from_fn(columns as i32, rows.len() as i32, |x, y| {
            match rows[y as usize].get(x as usize) {
                Some('#') => 1.0,
                Some('+') => DIM,
                _ => 0.0,
            }
        })
    }

    /// The same picture at twice the size.
    pub fn doubled(&self) -> Self {
        Self::from_fn(2 * self.columns, 2 * self.rows, |x, y| self.get(x / 2, y / 2))
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        ((0..self.columns).contains(&x) && (0..self.rows).contains(&y))
            .then(|| (y * self.columns + x) as usize)
    }

    /// A dot's brightness. Dots outside the grid are dark.
    pub fn get(&self, x: i32, y: i32) -> f32 {
        self.index(x, y).map_or(0.0, |index| self.levels[index])
    }

    pub fn set(&mut self, x: i32, y: i32, level: f32) {
        self.index(x, y).into_iter().for_each(|index| self.levels[index] = level);
    }

    /// Draws the lit dots of `other` inside a dark outline, with its corner at `left` and `top`.
    pub fn stamp(&mut self, other: &Self, left: i32, top: i32, brightness: f32) {
        let all = (0..other.rows).flat_map(|y| (0..other.columns).map(move |x| (x, y)));
        let lit = all.filter(|&(x, y)| other.get(x, y) > 0.0);
        for (x, y) in lit.clone() {
            (0..9).for_each(|near| self.set(left + x + near % 3 - 1, top + y + near / 3 - 1, 0.0));
        }
        lit.for_each(|(x, y)| self.set(left + x, top + y, brightness * other.get(x, y)));
    }

    /// The grid as opaque sRGB pixels, with `pitch` of them across each dot. With a pitch of three
    /// or more there are gaps between the dots.
    pub fn pixels(&self, pitch: usize, color: Srgba) -> Vec<u8> {
        let lens = |pixel: usize| {
            let [x, y] =
                [pixel % pitch, pixel / pitch].map(|along| along as f32 + 1.0 - pitch as f32 / 2.0);
            let edge = 0.45 * pitch as f32 - (x * x + y * y).sqrt();
            if pitch < 3 { 1.0 } else { (edge + 0.5).clamp(0.35, 1.0) }
        };
        const SHADES: usize = 16;
        let shade = |step: usize| {
            let level = OFF + (1.0 - OFF) * step as f32 / (SHADES - 1) as f32;
            let pixel = |share: f32| {
                let channel = |value: f32| (255.0 * level * share * value.clamp(0.0, 1.0)) as u8;
                [channel(color.red), channel(color.green), channel(color.blue), 255]
            };
            Vec::from_iter((0..pitch * pitch).map(lens).flat_map(pixel))
        };
        let (shades, mut pixels) = (Vec::from_iter((0..SHADES).map(shade)), Vec::new());
        for row in self.levels.chunks(self.columns.max(1) as usize) {
            for line in 0..pitch {
                for level in row {
                    let shade = &shades[((level * SHADES as f32) as usize).min(SHADES - 1)];
                    pixels.extend_from_slice(&shade[4 * pitch * line..][..4 * pitch]);
                }
            }
        }
        pixels
    }
}
