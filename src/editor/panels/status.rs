//! The line along the bottom: news or a hint, and where the pointer is.

use bevy_egui::egui::{Align, Label, Layout, RichText, Ui};

use super::shortcuts::on_this_keyboard;
use crate::editor::{
    files::Note,
    state::{Editor, Tab},
    theme::{DIM, GREEN, RED},
    tools::{Pointer, Tool},
};

pub(super) fn show(ui: &mut Ui, editor: &Editor, pointer: Option<Pointer>) {
    let (words, color) = match &editor.work.note {
        Some(Note::News(words)) => (words.clone(), GREEN),
        Some(Note::Trouble(words)) => (words.clone(), RED),
        None => (on_this_keyboard(hint(editor)), DIM),
    };
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if let Some(Pointer { at, .. }) = pointer {
                ui.colored_label(DIM, format!("{:.1}, {:.1} mm", at.x, at.y));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(words).color(color)).truncate());
            });
        });
    });
}

fn hint(editor: &Editor) -> &'static str {
    let tools = &editor.tools;
    match tools.tool() {
        _ if editor.tab == Tab::Rules => {
            "Click a part to hit it. The log shows what each rule made of that."
        }
        Tool::Select if tools.selection.is_empty() => {
            "Click a part, or drag round several. The wheel zooms, and the right or middle button pans."
        }
        Tool::Select => {
            "Drag it or its handles; Ctrl stops the snapping. Double-click its line to add a point, or a point to remove it. Shift adds to the selection."
        }
        Tool::Place(_) => "Click where it goes. With Shift you can place another.",
        Tool::Pen(_) if tools.is_drawing() => {
            "Click the next point; with Shift it curves there smoothly. Enter or a second click ends the line, and its first point closes it."
        }
        Tool::Pen(_) => "Click the first point.",
        Tool::Arc => "Click the two ends of the arc, and then a point on it.",
        Tool::Throw => {
            "Press where the ball starts, and drag the way that it goes. Its path stays as you edit."
        }
    }
}
