//! The table, the grid and the centre line.

use bevy::math::DVec2;
use bevy_egui::egui::{
    Align2, Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, pos2,
};

use super::TablePainter;
use crate::{
    editor::{
        layers::Layer,
        shapes::table_size,
        state::Editor,
        theme::{CYAN, DIM},
        tools::grid_pitch,
    },
    format::literal::rounded,
};

pub(super) fn draw(pencil: &TablePainter, editor: &Editor) {
    let (TablePainter { painter, viewport }, size) = (pencil, table_size(editor.snapshot()));
    let (table, is_stale) = (viewport.rect([DVec2::ZERO, size]), editor.analysis.is_stale());

    if let Some((frame, texture)) =
        editor.painting.as_ref().filter(|(frame, _)| !frame.is_players_view)
    {
        let tint = if is_stale { Color32::from_gray(110) } else { Color32::WHITE };
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        painter.image(texture.id(), viewport.rect([frame.min, frame.max]), whole, tint);
    }
    painter.rect_stroke(table, 0.0, (1.0, DIM), StrokeKind::Outside);
    if editor.shows_grid && table.intersects(viewport.canvas) {
        grid(pencil, table.intersect(viewport.canvas));
    }
    let mirror = editor.tools.figures.mirror();
    let ends = [viewport.canvas.top(), viewport.canvas.bottom()]
        .map(|y| pos2(viewport.to_screen(DVec2::X * mirror.0).x, y));
    painter.extend(Shape::dashed_line(
        &ends,
        Stroke::new(1.0, CYAN.gamma_multiply(0.45)),
        7.0,
        6.0,
    ));

    // The painting is of the last valid level, and is cut off at the table's edge. What it leaves
    // out is outlined.
    for (pick, figure) in editor.tools.shown() {
        let [a, b] = figure.bounds.map(|corner| mirror.reflect_if(pick.is_twin, corner));
        let (min, max) = (a.min(b) + figure.reach, a.max(b) - figure.reach);
        let is_off = min.min_element() < 0.0 || max.cmpgt(size).any();
        if is_stale || (is_off && Layer::of(pick.item.kind) != Layer::Art) {
            pencil.figure(figure, pick.is_twin.then_some(mirror), (1.0, DIM));
        }
    }
}

/// Draws the machine as the player sees it, in the middle of the canvas.
pub(super) fn players_view(painter: &Painter, editor: &Editor) {
    if let Some((frame, texture)) =
        editor.painting.as_ref().filter(|(frame, _)| frame.is_players_view)
    {
        let size = texture.size_vec2() / frame.pixels_per_mm as f32;
        let (place, whole) = (
            Rect::from_center_size(editor.viewport.canvas.center(), size),
            Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
        );
        painter.image(texture.id(), place, whole, Color32::WHITE);
    }
}

fn grid(pencil: &TablePainter, area: Rect) {
    let TablePainter { painter, viewport } = pencil;
    let ((pitch, strong), [min, max]) = (grid_pitch(1.0 / viewport.scale()), viewport.in_view());
    // Whole pixels with hard edges, which are a third of the work of smooth lines.
    let (mut lines, mut labels) = (Mesh::default(), Vec::new());
    let thin = |middle: f32| middle.floor()..=middle.floor() + 1.0;
    for axis in 0..2 {
        for step in (min[axis] / pitch).ceil() as i64..=(max[axis] / pitch) as i64 {
            let (mm, is_strong) =
                (step as f64 * pitch, step % (strong / pitch).round() as i64 == 0);
            let point = viewport.to_screen(DVec2::splat(mm));
            let color = Color32::from_white_alpha(if is_strong { 40 } else { 14 });
            if axis == 0 && area.x_range().expand(0.5).contains(point.x) {
                lines.add_colored_rect(Rect::from_x_y_ranges(thin(point.x), area.y_range()), color);
                let place = pos2(point.x, (area.top() - 19.0).max(viewport.canvas.top()));
                labels.extend(is_strong.then_some((place, Align2::CENTER_TOP, mm)));
            } else if axis == 1 && area.y_range().expand(0.5).contains(point.y) {
                lines.add_colored_rect(Rect::from_x_y_ranges(area.x_range(), thin(point.y)), color);
                let place = pos2((area.left() - 6.0).max(viewport.canvas.left() + 36.0), point.y);
                labels.extend(is_strong.then_some((place, Align2::RIGHT_CENTER, mm)));
            }
        }
    }
    painter.add(lines);
    for (point, anchor, mm) in labels {
        pencil.label(point, anchor, rounded(mm, 1).to_string(), DIM);
    }
}
