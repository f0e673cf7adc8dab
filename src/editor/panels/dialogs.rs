//! The questions that the editor asks. Most keep an author's work from being lost.

use std::time::Duration;

use bevy_egui::egui::{Align2, Button, Key, Label, Modal, RichText, TextEdit, Ui};

use super::form::gist;
use crate::editor::{
    files::{Layout, Unsaved},
    state::{Dialog, Editor, Leaving},
    text::Item,
    theme::{DIM, RED},
};

pub(super) fn show(ui: &Ui, editor: &mut Editor) {
    if !editor.is_asking() {
        return;
    }
    let name = editor.work.path().file_name().unwrap_or_default().to_string_lossy().into_owned();
    let mut modal = Modal::new("question".into());
    // The layout that is chosen is seen beside its question.
    if editor.dialog == Some(Dialog::Layouts) {
        modal.area = modal.area.anchor(Align2::RIGHT_CENTER, [-8.0, 0.0]);
        modal.backdrop_color = modal.backdrop_color.gamma_multiply(0.4);
    }
    let modal = modal.show(ui.ctx(), |ui| {
        ui.set_width(440.0_f32.min(ui.ctx().content_rect().width() - 40.0));
        ui.spacing_mut().item_spacing = (8.0, 10.0).into();
        ui.spacing_mut().button_padding = (10.0, 4.0).into();
        if let Some(offer) = editor.work.offer() {
            let age = humantime::format_duration(Duration::from_secs(60 * offer.age.as_secs().div_ceil(60).max(1)));
            let words = format!("The editor stopped with changes to {name} unsaved, up to {age} ago. Restoring them can be undone.");
            let answer = ask(ui, "Restore unsaved work?", &words, &["Restore", "Discard"]);
            answer.into_iter().for_each(|answer| editor.work.answer_offer(answer == 0));
        } else if editor.work.has_conflict() {
            let words = format!("Another program has saved {name}, and you have unsaved changes here. Undo brings back the one that you do not choose.");
            let answer = ask(ui, "The file has changed", &words, &["Keep mine", "Take the file's"]);
            answer.into_iter().for_each(|answer| editor.work.answer_conflict(answer == 0));
        } else {
            match editor.dialog.take() {
                Some(Dialog::Unsaved(leaving)) => unsaved(ui, editor, &name, leaving),
                Some(Dialog::SaveAs { name, trouble, then }) => save_as(ui, editor, name, trouble, then),
                Some(Dialog::Delete { users }) => delete(ui, editor, users),
                Some(Dialog::Layouts) => layouts(ui, editor),
                None => {}
            }
        }
    });
    if modal.should_close() {
        editor.dialog = None;
    }
}

/// Shows a question. Returns the index of the answer once one is chosen, and Enter chooses the
/// first.
fn ask(ui: &mut Ui, title: &str, words: &str, answers: &[&str]) -> Option<usize> {
    ui.heading(title);
    ui.label(words);
    buttons(ui, answers)
}

fn buttons(ui: &mut Ui, answers: &[&str]) -> Option<usize> {
    let row = ui.horizontal(|ui| {
        (0..answers.len()).filter(|&index| ui.button(answers[index]).clicked()).last()
    });
    row.inner.or(ui.input(|input| input.key_pressed(Key::Enter)).then_some(0))
}

fn unsaved(ui: &mut Ui, editor: &mut Editor, name: &str, leaving: Leaving) {
    let before = match &leaving {
        Leaving::Open(other) => format!("{other} is opened"),
        Leaving::New(_) => "starting another".into(),
        _ => "closing".into(),
    };
    let words = format!("{name} has changes that are not saved. Save them before {before}?");
    match ask(ui, "Save your work?", &words, &["Save", "Don't save", "Cancel"]) {
        Some(0) => editor.save(Some(leaving)),
        Some(1) => editor.leaving = Some(leaving),
        Some(_) => {}
        None => editor.dialog = Some(Dialog::Unsaved(leaving)),
    }
}

fn delete(ui: &mut Ui, editor: &mut Editor, users: Vec<Item>) {
    const LISTED: usize = 8;
    ui.heading("This is named elsewhere");
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for &user in users.iter().take(LISTED) {
            let named = || format!("The {} {}", user.kind.name(), editor.snapshot().name(user));
            ui.add(
                Label::new(
                    RichText::new(gist(editor.snapshot(), user).unwrap_or_else(named)).color(DIM),
                )
                .truncate(),
            );
        }
        if users.len() > LISTED {
            ui.colored_label(DIM, format!("and {} more", users.len() - LISTED));
        }
    });
    ui.label("Repairing takes its name out of these, and deletes those that have no sense without it. One undo brings all back.");
    match buttons(ui, &["Delete and repair", "Only delete", "Cancel"]) {
        Some(answer @ (0 | 1)) => editor.delete(answer == 0),
        Some(_) => {}
        None => editor.dialog = Some(Dialog::Delete { users }),
    }
}

/// A new table that has no work in it shows each layout as it is chosen.
fn layouts(ui: &mut Ui, editor: &mut Editor) {
    ui.heading("Start from a layout");
    let is_new = editor.work.is_untouched_layout();
    for layout in Layout::ALL {
        let is_shown = is_new && editor.snapshot().text() == layout.text;
        let row = ui.horizontal(|ui| {
            let button = ui.add_sized([90.0, 30.0], Button::new(layout.name).selected(is_shown));
            ui.add(Label::new(layout.help()).wrap());
            button.clicked()
        });
        match row.inner {
            true if is_new => editor.work.change_layout(layout),
            true => return editor.leave(Leaving::New(layout)),
            false => {}
        }
    }
    if buttons(ui, &[if is_new { "Start" } else { "Cancel" }]).is_none() {
        editor.dialog = Some(Dialog::Layouts);
    }
}

fn save_as(
    ui: &mut Ui,
    editor: &mut Editor,
    mut name: String,
    mut trouble: Option<Unsaved>,
    then: Option<Leaving>,
) {
    ui.heading("Save as");
    let response = ui.add(TextEdit::singleline(&mut name).desired_width(f32::INFINITY));
    if ui.memory(|memory| memory.focused().is_none()) && !response.lost_focus() {
        response.request_focus();
    }
    trouble.take_if(|_| response.changed());
    trouble.iter().for_each(|trouble| drop(ui.colored_label(RED, trouble.to_string())));
    let answers = &["Save", "Cancel", "Replace that file"]
        [..2 + usize::from(trouble == Some(Unsaved::Exists))];
    match buttons(ui, answers) {
        Some(1) => {}
        Some(answer) if !name.trim().is_empty() => editor.save_as(name, answer == 2, then),
        _ => editor.dialog = Some(Dialog::SaveAs { name, trouble, then }),
    }
}
