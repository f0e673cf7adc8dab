//! Which part of the table is in view.

use bevy::math::DVec2;
use bevy_egui::egui::{Pos2, Rect, Vec2};

use super::analysis::Frame;

/// The limits of the zoom, in points to a mm.
const SCALES: [f64; 2] = [0.002, 100.0];

/// The room left round what is fitted, in points.
const MARGIN: f64 = 22.0;

#[derive(Clone, Copy)]
pub(super) struct Viewport {
    pub canvas: Rect,
    /// The place in the middle of the canvas.
    middle: DVec2,
    /// The points to a mm.
    scale: f64,
    /// Until the author pans or zooms, the whole table is kept in view.
    pub is_fitted: bool,
}

impl Default for Viewport {
    fn default() -> Self {
        Self { canvas: Rect::ZERO, middle: DVec2::ZERO, scale: 1.0, is_fitted: true }
    }
}

impl Viewport {
    pub fn scale(&self) -> f64 {
        self.scale
    }

    pub fn to_screen(self, place: DVec2) -> Pos2 {
        let offset = ((place - self.middle) * self.scale).as_vec2();
        self.canvas.center() + Vec2::new(offset.x, offset.y)
    }

    pub fn to_table(self, point: Pos2) -> DVec2 {
        self.middle + wide(point - self.canvas.center()) / self.scale
    }

    pub fn rect(&self, [min, max]: [DVec2; 2]) -> Rect {
        Rect::from_min_max(self.to_screen(min), self.to_screen(max))
    }

    pub fn in_view(&self) -> [DVec2; 2] {
        [self.canvas.min, self.canvas.max].map(|corner| self.to_table(corner))
    }

    pub fn fit(&mut self, size: DVec2) {
        let room = wide(self.canvas.size()) - 2.0 * MARGIN;
        (self.middle, self.scale) =
            (size / 2.0, (room / size).min_element().clamp(SCALES[0], SCALES[1]));
    }

    pub fn pan(&mut self, by: Vec2) {
        self.middle -= wide(by) / self.scale;
        self.is_fitted &= by == Vec2::ZERO;
    }

    /// Zooms, and keeps the place that is under `about` there.
    pub fn zoom(&mut self, factor: f64, about: Pos2) {
        let before = self.to_table(about);
        self.scale = (self.scale * factor).clamp(SCALES[0], SCALES[1]);
        self.middle += before - self.to_table(about);
        self.is_fitted &= factor == 1.0;
    }

    /// Brings a place into view, if it is not.
    pub fn reveal(&mut self, place: DVec2) {
        if !self.canvas.shrink(MARGIN as f32 - 1.0).contains(self.to_screen(place)) {
            (self.middle, self.is_fitted) = (place, false);
        }
    }

    /// The part of a table to paint: what is in view and a little more, in steps, so that a small
    /// pan needs no new painting. `density` is the pixels to a point, and `longest` is the most
    /// pixels along a side.
    pub fn frame(&self, size: DVec2, density: f64, longest: usize) -> Option<Frame> {
        let ([min, max], step) = (self.in_view(), 128.0 / self.scale);
        let min = ((min / step - 0.5).floor() * step).max(DVec2::ZERO);
        let max = ((max / step + 0.5).ceil() * step).min(size);
        let pixels_per_mm = (self.scale * density).min(longest as f64 / (max - min).max_element());
        min.cmplt(max).all().then_some(Frame { min, max, pixels_per_mm, is_players_view: false })
    }

    /// The frame for the player's view, which fills the canvas.
    pub fn players_frame(&self, density: f64, longest: usize) -> Option<Frame> {
        let max = wide(self.canvas.size());
        let pixels_per_mm = density.min(longest as f64 / max.max_element());
        (max.min_element() > 1.0).then_some(Frame {
            min: DVec2::ZERO,
            max,
            pixels_per_mm,
            is_players_view: true,
        })
    }
}

fn wide(Vec2 { x, y }: Vec2) -> DVec2 {
    DVec2::new(x.into(), y.into())
}
