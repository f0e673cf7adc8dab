//! Tells a script where something is on the editor's screen.

use bevy::prelude::*;
use bevy_egui::egui::{Context, LayerId, Pos2, Shape};

use super::viewport::Viewport;
use crate::window::locate::Sought;

/// Answers from what has been drawn in this pass.
pub(super) fn answer(
    sought: &Sought,
    context: &Context,
    viewport: Viewport,
    commands: &mut Commands,
) {
    let in_window = |point: Pos2| Vec2::new(point.x, point.y) * context.zoom_factor();
    let layers = context.memory(|memory| {
        Vec::from_iter([LayerId::background()].into_iter().chain(memory.layer_ids()))
    });
    let shapes = context.graphics(|graphics| {
        let lists = layers.iter().filter_map(|&layer| graphics.get(layer));
        Vec::from_iter(lists.flat_map(|list| list.all_entries()).map(|entry| entry.shape.clone()))
    });
    // Of two texts that are alike, the one that is drawn last is on top.
    let texts = shapes.iter().rev().filter_map(|shape| {
        let Shape::Text(text) = shape else { return None };
        Some((text.galley.text(), in_window(text.pos + text.galley.rect.center().to_vec2())))
    });
    sought.answer(|place| in_window(viewport.to_screen(place)), texts, commands);
}
