//! The questions that keep an author's work from being lost.

use std::time::Duration;

use bevy_egui::egui::{Key, Modal, TextEdit, Ui};

use crate::editor::{
    files::Unsaved,
    state::{Dialog, Editor, Leaving},
    theme::RED,
};

pub(super) fn show(ui: &Ui, editor: &mut Editor) {
    if !editor.is_asking() {
        return;
    }
    let name = editor.work.path().file_name().unwrap_or_default().to_string_lossy().into_owned();
    let modal = Modal::new("question".into()).show(ui.ctx(), |ui| {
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
