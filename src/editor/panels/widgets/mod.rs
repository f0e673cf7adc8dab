//! A widget for each sort of value.

mod colors;
mod numbers;
mod words;

use bevy_egui::egui::{Checkbox, ComboBox, RichText, Ui};

use self::{
    colors::{color, colors},
    numbers::{as_pair, number, pair, pairs},
    words::{as_toml, names, text, typed},
};
use crate::{
    editor::{
        schema::{Field, Sort},
        theme::AMBER,
    },
    format::literal::Literal,
};

pub(super) enum Change {
    Set(Literal),
    Unset,
    /// Adds an item to a list.
    Append(Literal),
    /// Removes the item at this index from a list.
    Remove(usize),
}

pub(super) fn caption(ui: &mut Ui, words: &str) {
    ui.add_space(4.0);
    ui.label(RichText::new(words.to_uppercase()).small().color(AMBER));
}

/// Shows the widget for a field. A value of the wrong sort is shown as TOML, to be put right.
/// `defined` are the names that the level itself offers.
pub(super) fn value(
    ui: &mut Ui,
    field: &Field,
    value: Option<Literal>,
    defined: &[String],
) -> Option<Change> {
    use Literal::{Flag, List, Number, Text};
    let all = |items: &[Literal], test: fn(&Literal) -> bool| items.iter().all(test);
    let is_name = |literal: &Literal| matches!(literal, Text(name) if !name.contains(',') && name.trim() == name);
    match (&field.sort, value) {
        (Sort::Flag, value @ (None | Some(Flag(_)))) => {
            let mut flag = value == Some(Flag(true));
            let checkbox = Checkbox::without_text(&mut flag).indeterminate(value.is_none());
            ui.add(checkbox).changed().then_some(Change::Set(Flag(flag)))
        }
        (Sort::Number(scale), value @ (None | Some(Number(_)))) => number(ui, scale, value, field),
        (Sort::Pair(scale), Some(value)) if as_pair(&value).is_some() => {
            pair(ui, scale, &value).map(Change::Set)
        }
        (Sort::Pairs(scale), Some(List(items))) if all(&items, |item| as_pair(item).is_some()) => {
            pairs(ui, scale, items)
        }
        (Sort::Pairs(_), None) if field.key != "points" => ui
            .button("Add a point")
            .clicked()
            .then(|| Change::Append([0.0, 0.0].into_iter().collect())),
        (Sort::Color, value @ (None | Some(Text(_)))) => {
            ui.horizontal(|ui| {
                let picked = color(ui, value.as_ref()).map(Change::Set);
                picked.or(text(ui, field, value))
            })
            .inner
        }
        (Sort::Colors, value) => colors(ui, several(value)),
        (Sort::Choice(names), value) => choice(ui, names.iter(), value),
        (Sort::Text(usual), value) if !usual.is_empty() => choice(
            ui,
            usual.iter().chain(defined.iter().filter(|name| !usual.contains(name))),
            value,
        ),
        (Sort::Text(_), value @ (None | Some(Text(_)))) => text(ui, field, value),
        (Sort::Names(known), value) if all(&several(value.clone()), is_name) => {
            names(ui, known, several(value))
        }
        (sort, value) => {
            let shown = value.map(|value| value.to_string()).unwrap_or_default();
            let hint = if matches!(sort, Sort::Other) { "{ counter = 1 }" } else { "" };
            typed(ui, shown, hint, false, |typed| as_toml(typed).map(Change::Set))
        }
    }
}

fn choice<'a>(
    ui: &mut Ui,
    names: impl Iterator<Item = &'a String>,
    value: Option<Literal>,
) -> Option<Change> {
    let shown = match &value {
        Some(Literal::Text(name)) => name.clone(),
        other => other.as_ref().map_or("not set".into(), Literal::to_string),
    };
    let list =
        ComboBox::from_id_salt("choice").selected_text(&shown).truncate().show_ui(ui, |ui| {
            names.filter(|name| ui.selectable_label(**name == shown, *name).clicked()).last()
        });
    list.inner.flatten().map(|name| Change::Set(name[..].into()))
}

fn several(value: Option<Literal>) -> Vec<Literal> {
    if let Some(Literal::List(items)) = value { items } else { Vec::from_iter(value) }
}

fn one_or_list(mut items: Vec<Literal>) -> Change {
    match items.len() {
        0 => Change::Unset,
        1 => Change::Set(items.remove(0)),
        _ => Change::Set(Literal::List(items)),
    }
}
