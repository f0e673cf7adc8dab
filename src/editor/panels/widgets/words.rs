//! Boxes to type in.

use bevy_egui::egui::{TextEdit, TextStyle, Ui};

use super::{Change, one_or_list};
use crate::{
    editor::{
        schema::{Field, Role, Sort},
        text::Snapshot,
        theme::RED,
    },
    format::literal::{Literal, read_color},
};

/// The longest text that a box takes, in bytes.
const LONGEST_TEXT: usize = 20_000;

/// A text box that keeps what is typed even while `read` refuses it. Emptying it removes the key.
pub(super) fn typed(
    ui: &mut Ui,
    shown: String,
    is_tall: bool,
    read: impl Fn(&str) -> Option<Change>,
) -> Option<Change> {
    if shown.len() > LONGEST_TEXT {
        ui.weak("It is too long to show here.");
        return None;
    }
    let id = ui.id().with("typed");
    let held = ui
        .memory(|memory| memory.has_focus(id))
        .then(|| ui.data(|data| data.get_temp::<String>(id)));
    let read = |text: &str| if text.is_empty() { Some(Change::Unset) } else { read(text) };
    let mut text = held.flatten().unwrap_or(shown);
    let color = read(&text).is_none().then_some(RED);
    let edit = if is_tall {
        TextEdit::multiline(&mut text).desired_rows(1)
    } else {
        TextEdit::singleline(&mut text)
    };
    let response = ui.add(edit.id(id).text_color_opt(color).desired_width(f32::INFINITY));
    ui.data_mut(|data| data.insert_temp(id, text.clone()));
    response.changed().then(|| read(&text)).flatten()
}

pub(super) fn text(ui: &mut Ui, field: &Field, value: Option<Literal>) -> Option<Change> {
    let shown = if let Some(Literal::Text(text)) = value { text } else { String::new() };
    let is_tall = field.role == Some(Role::Path) || shown.contains('\n');
    let is_color = matches!(field.sort, Sort::Color);
    let read =
        |typed: &str| (!is_color || read_color(typed).is_some()).then(|| Change::Set(typed.into()));
    match typed(ui, shown, is_tall, read)? {
        Change::Unset if field.is_required || field.is_clause() => Some(Change::Set("".into())),
        change => Some(change),
    }
}

/// A box for each of some texts, such as a show's frames.
pub(super) fn texts(ui: &mut Ui, mut all: Vec<Literal>) -> Option<Change> {
    let before = all.clone();
    ui.vertical(|ui| {
        ui.style_mut().override_text_style = Some(TextStyle::Monospace);
        for (index, item) in before.iter().enumerate() {
            let shown = if let Literal::Text(text) = item { text.clone() } else { String::new() };
            match ui
                .push_id(index, |ui| typed(ui, shown, true, |text| Some(Change::Set(text.into()))))
                .inner
            {
                Some(Change::Set(text)) => all[index] = text,
                Some(_) => drop(all.remove(index)),
                None => {}
            }
        }
        if ui.button("+").on_hover_text("Add another").clicked() {
            all.push(all.last().cloned().unwrap_or(".#.\n###\n.#.".into()));
        }
    });
    (all != before).then(|| one_or_list(all))
}

/// Parses a TOML value. The braces of a table may be left out.
pub(super) fn as_toml(typed: &str) -> Option<Literal> {
    [format!("value = {typed}"), format!("value = {{ {typed} }}")].iter().find_map(|text| {
        let snapshot = Snapshot::read(text.as_bytes()).ok().filter(Snapshot::is_toml)?;
        Some(snapshot.root().get("value")?.literal())
    })
}
