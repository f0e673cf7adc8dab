//! Layout by cutting strips off a rectangle.

use bevy::prelude::*;

/// Each `cut_` method takes a strip off one side, and returns it. No strip is larger than what is left.
pub(crate) trait Cut: Sized {
    fn cut_top(&mut self, height: f32) -> Self;
    fn cut_bottom(&mut self, height: f32) -> Self;
    fn cut_left(&mut self, width: f32) -> Self;
    fn cut_right(&mut self, width: f32) -> Self;
    /// What is left inside margins of these sizes.
    fn inset(self, x: f32, y: f32) -> Self;
    /// Columns of equal width, from the left.
    fn columns(self, count: usize) -> impl Iterator<Item = Self>;
    fn scaled(self, unit: f32) -> Self;
}

impl Cut for Rect {
    fn cut_top(&mut self, height: f32) -> Self {
        let min = self.min;
        self.min.y = (min.y + height).min(self.max.y);
        Self { min, max: self.max.with_y(self.min.y) }
    }

    fn cut_bottom(&mut self, height: f32) -> Self {
        let max = self.max;
        self.max.y = (max.y - height).max(self.min.y);
        Self { min: self.min.with_y(self.max.y), max }
    }

    fn cut_left(&mut self, width: f32) -> Self {
        let min = self.min;
        self.min.x = (min.x + width).min(self.max.x);
        Self { min, max: self.max.with_x(self.min.x) }
    }

    fn cut_right(&mut self, width: f32) -> Self {
        let max = self.max;
        self.max.x = (max.x - width).max(self.min.x);
        Self { min: self.min.with_x(self.max.x), max }
    }

    fn inset(self, x: f32, y: f32) -> Self {
        let margin = Vec2::new(x, y).min(self.half_size());
        Self { min: self.min + margin, max: self.max - margin }
    }

    fn columns(mut self, count: usize) -> impl Iterator<Item = Self> {
        let width = self.width() / count as f32;
        (0..count).map(move |_| self.cut_left(width))
    }

    fn scaled(self, unit: f32) -> Self {
        Self { min: self.min * unit, max: self.max * unit }
    }
}
