//! A widget for each sort of value.

mod colors;
mod numbers;
mod words;

use bevy_egui::egui::{Checkbox, ComboBox, RichText, ScrollArea, TextWrapMode, Ui};

pub(super) use self::numbers::number;
use self::{
    colors::{color, colors},
    numbers::{as_pair, numbers, pair, pairs},
    words::{as_toml, text, texts, typed},
};
use crate::{
    editor::{
        schema::{Field, Sort},
        text::Change,
        theme::AMBER,
    },
    format::literal::Literal,
};

/// Shows a menu's contents, which may be longer than the window.
pub(super) fn scrolling(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
    let most = (ui.ctx().content_rect().height() - 90.0).max(60.0);
    ScrollArea::vertical().max_height(most).min_scrolled_height(most).show(ui, contents);
}

/// The value that a new clause starts with.
pub(super) fn first_value(field: &Field, sort: &Sort) -> Literal {
    match sort {
        Sort::Number(scale) | Sort::Operand(scale) => match &scale.unit[..] {
            "points" => 1000.into(),
            "seconds" => 5.into(),
            "ms" => 15.into(),
            _ if !scale.is_whole => 0.15.into(),
            _ => (1 + i32::from(field.key == "playfield")).into(),
        },
        Sort::Color => "#ff4040".into(),
        Sort::Flag => true.into(),
        _ => "Well shot".into(),
    }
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
    sort: &Sort,
    value: Option<Literal>,
    defined: &[String],
) -> Option<Change> {
    use Literal::{Flag, List, Number, Text};
    let all = |items: &[Literal], test: fn(&Literal) -> bool| items.iter().all(test);
    match (sort, value) {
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
                picked.or_else(|| (!field.is_clause()).then(|| text(ui, field, value)).flatten())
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
        (Sort::Numbers(scale), value)
            if all(&several(value.clone()), |item| matches!(item, Number(_))) =>
        {
            numbers(ui, scale, several(value))
        }
        (Sort::Choices(names), value) => choices(ui, names, several(value)),
        (Sort::Texts, value) if all(&several(value.clone()), |item| matches!(item, Text(_))) => {
            texts(ui, several(value))
        }
        (_, value) => {
            let shown = value.map(|value| value.to_string()).unwrap_or_default();
            typed(ui, shown, false, |typed| as_toml(typed).map(Change::Set))
        }
    }
}

/// A list in which any of some `names` can be ticked.
fn choices(ui: &mut Ui, names: &[String], mut chosen: Vec<Literal>) -> Option<Change> {
    let shown = Vec::from_iter(
        names.iter().filter(|name| chosen.contains(&name[..].into())).map(String::as_str),
    );
    let shown = if shown.is_empty() { "not set".into() } else { shown.join(", ") };
    let list =
        ComboBox::from_id_salt("choices").selected_text(shown).truncate().show_ui(ui, |ui| {
            let names = names.iter().map(|name| (name, Literal::from(&name[..])));
            names
                .filter(|(name, value)| ui.checkbox(&mut chosen.contains(value), *name).clicked())
                .last()
        });
    let (_, toggled) = list.inner??;
    if chosen.extract_if(.., |name| *name == toggled).count() == 0 {
        chosen.push(toggled);
    }
    Some(one_or_list(chosen))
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
