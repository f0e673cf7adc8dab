//! The buttons along the top.

use bevy_egui::egui::{Align, Button, Label, Layout, RichText, Ui};

use super::shortcuts::tools;
use crate::editor::{
    state::{Editor, Leaving},
    theme::{AMBER, DIM, ROOM},
    tools::Command,
};

pub(super) fn show(ui: &mut Ui, editor: &mut Editor, switch_key: &str) {
    ui.add_space(3.0);
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding = (8.0, 3.0).into();
        if ui.button("Save").on_hover_text("Ctrl+S").clicked() {
            editor.save(None);
        }
        if ui.button("Save as…").on_hover_text("Ctrl+Shift+S").clicked() {
            editor.ask_for_name();
        }
        ui.separator();
        let (document, has_some) = (&editor.work.document, !editor.tools.selection.is_empty());
        let history = [
            (Command::Undo, document.can_undo(), "Undo", "Ctrl+Z"),
            (Command::Redo, document.can_redo(), "Redo", "Ctrl+Shift+Z"),
        ];
        commands(ui, editor, &history);
        for (tool, key, name, help) in tools() {
            let button = Button::new(name).selected(editor.tools.tool() == tool);
            if ui.add(button).on_hover_text(format!("{help} ({})", key.name())).clicked() {
                editor.tools.take_up(tool);
            }
        }
        ui.separator();
        let arranging = [
            (Command::Duplicate, has_some, "Duplicate", "Ctrl+D"),
            (Command::Mirror, has_some, "Mirror", "Turn over in the centre line (M)"),
            (Command::MirroredCopy, has_some, "Mirror a copy", "Add a reflection (Shift+M)"),
            (
                Command::Delete,
                has_some,
                "Delete",
                "The selected point, or else the selection (Delete)",
            ),
        ];
        commands(ui, editor, &arranging);
        if ui.button("Fit").on_hover_text("Show the whole table (F)").clicked() {
            editor.viewport.is_fitted = true;
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let play =
                Button::new(RichText::new(format!("Play  {switch_key}")).color(ROOM)).fill(AMBER);
            if ui.add(play).on_hover_text("Play it as it is here, with nothing saved").clicked() {
                editor.leave(Leaving::Play);
            }
            if editor.work.is_unsaved() {
                ui.colored_label(AMBER, "unsaved");
            }
            let path = editor.work.path();
            let name =
                RichText::new(path.file_name().unwrap_or_default().to_string_lossy()).color(DIM);
            ui.add(Label::new(name).truncate()).on_hover_text(path.display().to_string());
        });
    });
    ui.add_space(1.0);
}

/// Shows a button for each command, given whether it is enabled, its name and its help.
fn commands(ui: &mut Ui, editor: &mut Editor, buttons: &[(Command, bool, &str, &str)]) {
    for &(command, is_possible, name, help) in buttons {
        if ui.add_enabled(is_possible, Button::new(name)).on_hover_text(help).clicked() {
            editor.execute(command);
        }
    }
    ui.separator();
}
