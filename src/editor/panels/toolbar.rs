//! The buttons along the top.

use bevy_egui::egui::{Align, Button, Label, Layout, RichText, Ui, vec2};

use super::{
    arranging,
    shortcuts::{on_this_keyboard, tools},
    switches,
};
use crate::editor::{
    state::{Dialog, Editor, Leaving},
    theme::{AMBER, DIM, ROOM},
    tools::{Command, Tool},
};
use crate::player::platform_request::RequestKind;

/// The width of the file's name and state. It is fixed, so that the buttons stay put as those
/// change.
const FILE_WIDTH: f32 = 150.0;

pub(super) fn show(ui: &mut Ui, editor: &mut Editor, switch_key: &str) {
    ui.add_space(3.0);
    ui.horizontal_top(|ui| {
        ui.spacing_mut().button_padding = (6.0, 3.0).into();
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            file(ui, editor, switch_key);
            // In a narrow window these take a second row.
            ui.vertical(|ui| ui.horizontal_wrapped(|ui| buttons(ui, editor)));
        });
    });
    ui.add_space(1.0);
}

/// Shows the Play button and the file's state, from the right.
fn file(ui: &mut Ui, editor: &mut Editor, switch_key: &str) {
    let play = Button::new(RichText::new(format!("Play  {switch_key}")).color(ROOM)).fill(AMBER);
    let play = ui.add(play).on_hover_text("Play it as it is here, with nothing saved");
    if play.clicked() {
        editor.leave(Leaving::Play);
    }
    let room = vec2(FILE_WIDTH, play.rect.height());
    ui.allocate_ui_with_layout(room, Layout::right_to_left(Align::Center), |ui| {
        ui.set_min_size(room);
        if editor.work.is_unsaved() {
            ui.colored_label(AMBER, "unsaved");
        }
        let path = editor.work.path();
        let name = RichText::new(path.file_name().unwrap_or_default().to_string_lossy()).color(DIM);
        ui.add(Label::new(name).truncate()).on_hover_text(path.display().to_string());
    });
}

fn buttons(ui: &mut Ui, editor: &mut Editor) {
    if ui.button("New…").on_hover_text("Start another table").clicked() {
        editor.dialog = Some(Dialog::Layouts);
    }
    if ui.button("Save").on_hover_text(on_this_keyboard("Ctrl+S")).clicked() {
        editor.save(None);
    }
    if ui.button("Save as…").on_hover_text(on_this_keyboard("Ctrl+Shift+S")).clicked() {
        editor.ask_for_name();
    }
    let requests = [
        (RequestKind::Share, "Share", "Get a link or a file to send to a friend"),
        (RequestKind::Download, "Download", "Save it as a file, outside the browser"),
        (RequestKind::ShowFiles, "Files…", "Open, download or delete your tables"),
    ];
    for (kind, name, help) in requests {
        let is_offered = kind == RequestKind::Share || cfg!(target_family = "wasm");
        if is_offered && ui.button(name).on_hover_text(help).clicked() {
            editor.ask_for(kind);
        }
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
            editor.shows_players_view = false;
        }
    }
    let smooth = Button::new("Smooth").selected(editor.tools.is_smooth);
    let smooth = ui.add_enabled(matches!(editor.tools.tool(), Tool::Pen(_)), smooth);
    editor.tools.is_smooth ^=
        smooth.on_hover_text("Draw the smooth curve through the points (Shift)").clicked();
    ui.separator();
    ui.menu_button("Arrange…", |ui| arranging::menu(ui, editor));
    let changes = [
        (Command::Duplicate, has_some, "Duplicate", "Ctrl+D"),
        (Command::Delete, has_some, "Delete", "The selected point, or else the selection (Delete)"),
    ];
    commands(ui, editor, &changes);
    if ui.button("Fit").on_hover_text("Show the whole table (F)").clicked() {
        editor.viewport.is_fitted = true;
    }
    switches::show(ui, editor);
    ui.toggle_value(&mut editor.shows_players_view, "Player's view")
        .on_hover_text("See the whole machine, with its lamps lit");
}

/// Shows a button for each command, given whether it is enabled, its name and its help.
fn commands(ui: &mut Ui, editor: &mut Editor, buttons: &[(Command, bool, &str, &str)]) {
    for &(command, is_possible, name, help) in buttons {
        if ui
            .add_enabled(is_possible, Button::new(name))
            .on_hover_text(on_this_keyboard(help))
            .clicked()
        {
            editor.execute(command);
        }
    }
    ui.separator();
}
