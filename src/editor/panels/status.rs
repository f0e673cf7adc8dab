//! The line along the bottom: news or a hint, and where the pointer is.

use bevy_egui::egui::{Align, Label, Layout, RichText, TextWrapMode, Ui};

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
    // A note must be read whole, and a hint must not move the table.
    let wrapping =
        if editor.work.note.is_some() { TextWrapMode::Wrap } else { TextWrapMode::Truncate };
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if let Some(Pointer { at, .. }) = pointer {
                ui.colored_label(DIM, format!("{:.1}, {:.1} mm", at.x, at.y));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(words).color(color)).wrap_mode(wrapping));
            });
        });
    });
}

fn hint(editor: &Editor) -> &'static str {
    let tools = &editor.tools;
    match tools.tool() {
        _ if editor.picking.is_some() => "Click one of the outlined parts. Esc gives up.",
        _ if editor.shows_players_view => {
            "This is how the player sees it. The panels still change it."
        }
        _ if editor.analysis.shows_heat
            && editor.analysis.level().is_some_and(|level| !level.is_game) =>
        {
            "The heat map's autoplayer needs a plunger."
        }
        _ if editor.analysis.is_playing_games() => "The autoplayer is playing…",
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
            "Click the next point; Shift changes between straight and smooth. Enter or a second click ends the line, and its first point closes it."
        }
        Tool::Pen(_) => "Click the first point.",
        Tool::Arc => "Click the two ends of the arc, and then a point on it.",
        Tool::Throw => {
            "Press where the ball starts, and drag the way that it goes. Its path stays as you edit."
        }
    }
}
