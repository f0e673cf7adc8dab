//! The shots of the selected flipper or part, and their windows.

use bevy::color::ColorToPacked;
use bevy_egui::egui::{
    Align2, Area, Color32, Frame, Id, Rect, RichText, ScrollArea, Shape, Stroke, Ui, vec2,
};

use super::pencil::TablePainter;
use crate::{
    editor::{
        analysis::Analysis,
        theme::{BRIGHT, DIM, ROOM},
    },
    level::picture::shots,
};

fn color(place: usize) -> Color32 {
    let [red, green, blue] = shots::color(place).to_u8_array_no_alpha();
    Color32::from_rgb(red, green, blue)
}

pub(super) fn draw(pencil: &TablePainter, analysis: &Analysis) {
    let Some(found) = analysis.shots() else { return };
    pencil.line(found.approach.points.iter().copied(), (2.0, BRIGHT));
    for (place, shot) in found.shots.iter().enumerate() {
        let back = Vec::from_iter(shot.back.points.iter().map(|&at| pencil.viewport.to_screen(at)));
        pencil.painter.extend(Shape::dashed_line(&back, Stroke::new(1.0, color(place)), 4.0, 4.0));
        pencil.line(shot.out.points.iter().copied(), (2.0, color(place)));
    }
    let mut labelled = Vec::new();
    for (place, shot) in found.shots.iter().enumerate() {
        // A label that would hide another goes back along its own path.
        let mut points = shot.out.points.iter().rev().map(|&at| pencil.viewport.to_screen(at));
        if let Some(point) =
            points.find(|&point| labelled.iter().all(|other: &Rect| !other.contains(point)))
        {
            labelled.push(Rect::from_center_size(point, vec2(84.0, 30.0)));
            pencil.label(
                point,
                Align2::CENTER_CENTER,
                format!("{} ms", shot.window_ms),
                color(place),
            );
        }
    }
}

/// Lists the shots in a corner of the canvas, with a choice of the flipper's feeds.
pub(super) fn list(ui: &Ui, canvas: Rect, analysis: &mut Analysis) {
    let (found, mut chosen) = (analysis.shots(), None);
    if found.is_none() && !analysis.is_finding_shots() {
        return;
    }
    let area = Area::new(Id::new("shots")).fixed_pos(canvas.left_top() + vec2(6.0, 22.0));
    area.show(ui.ctx(), |ui| {
        Frame::new().fill(ROOM.gamma_multiply(0.9)).inner_margin(5).corner_radius(4).show(
            ui,
            |ui| {
                ui.set_max_width(canvas.width() / 4.0);
                ui.spacing_mut().item_spacing.y = 1.0;
                let Some(found) = found else {
                    return drop(ui.colored_label(DIM, "Finding the shots…"));
                };
                ui.colored_label(
                    if analysis.is_finding_shots() { DIM } else { BRIGHT },
                    &found.title,
                );
                ui.horizontal_wrapped(|ui| {
                    for feed in &found.feeds {
                        if ui
                            .selectable_label(found.feed.as_ref() == Some(feed), feed.to_string())
                            .clicked()
                        {
                            chosen = Some(feed.clone());
                        }
                    }
                });
                ScrollArea::vertical().max_height(canvas.height() / 2.0).show(ui, |ui| {
                    for (place, shot) in found.shots.iter().enumerate() {
                        let words = RichText::new(format!("{}  {} ms", shot.name, shot.window_ms));
                        let label = ui.label(words.small().color(color(place)));
                        if !shot.outcome.is_empty() {
                            label.on_hover_text(&shot.outcome);
                        }
                    }
                });
            },
        );
    });
    if let Some(subject) = analysis.subject.as_mut().filter(|_| chosen.is_some()) {
        subject.feed = chosen;
    }
}
