//! Draws on the canvas, in mm.

use bevy::math::DVec2;
use bevy_egui::egui::{Align2, Color32, FontId, Painter, Pos2, Shape, Stroke, Vec2};

use crate::{
    editor::{
        shapes::{Figure, Mirror},
        theme::ROOM,
        viewport::Viewport,
    },
    geometry::Polyline,
};

/// The points of a line that are nearer than this on screen are left out.
const FINEST: f32 = 2.0;

pub(super) struct TablePainter<'a> {
    pub painter: &'a Painter,
    pub viewport: Viewport,
}

impl TablePainter<'_> {
    pub fn line(&self, places: impl IntoIterator<Item = DVec2>, stroke: impl Into<Stroke>) {
        let mut points: Vec<Pos2> =
            places.into_iter().map(|place| self.viewport.to_screen(place)).collect();
        let last = points.last().copied();
        points.dedup_by(|next, kept| next.distance_sq(*kept) < FINEST * FINEST);
        points.extend(last.filter(|last| points.last() != Some(last)));
        self.painter.add(Shape::line(points, stroke.into()));
    }

    pub fn ring(&self, centre: DVec2, radius: f64, stroke: impl Into<Stroke>) {
        let radius = ((radius * self.viewport.scale()) as f32).max(2.0);
        self.painter.circle_stroke(self.viewport.to_screen(centre), radius, stroke);
    }

    /// Draws a figure's lines, and the edge of each of its dots. `side` is the mirror, for a twin.
    pub fn figure(&self, figure: &Figure, side: Option<Mirror>, stroke: impl Into<Stroke>) {
        let placed = |place: DVec2| side.map_or(place, |mirror| mirror.reflect(place));
        let ([a, b], stroke) = (figure.bounds.map(placed), stroke.into());
        if !self.viewport.rect([a.min(b), a.max(b)]).intersects(self.viewport.canvas) {
            return;
        }
        for Polyline { points, closed } in &figure.lines {
            match points[..] {
                [dot] => self.ring(placed(dot), figure.reach, stroke),
                _ => {
                    let again = points.first().filter(|_| *closed);
                    self.line(points.iter().chain(again).copied().map(placed), stroke)
                }
            }
        }
    }

    /// Draws words on a dark ground.
    pub fn label(&self, point: Pos2, anchor: Align2, words: String, color: Color32) {
        let galley = self.painter.layout_no_wrap(words, FontId::proportional(11.5), color);
        let rect = anchor.anchor_size(point, galley.size());
        self.painter.rect_filled(rect.expand2(Vec2::new(3.0, 0.0)), 3.0, ROOM.gamma_multiply(0.85));
        self.painter.galley(rect.min, galley, color);
    }
}
