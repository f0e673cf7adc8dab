//! A widget for each sort of value.

use bevy::color::{ColorToPacked, Srgba};
use bevy_egui::egui::{Button, Checkbox, ComboBox, DragValue, RichText, ScrollArea, TextEdit, Ui};

use crate::{
    editor::{
        schema::{Field, Role, Scale, Sort},
        text::Sheet,
        theme::{AMBER, RED},
    },
    level::literal::Literal,
};

/// A longer text is left to a text editor, in bytes.
const LONGEST_TEXT: usize = 20_000;

pub(super) enum Change {
    Set(Literal),
    Unset,
    /// These two are of a list.
    Append(Literal),
    Remove(usize),
}

pub(super) fn caption(ui: &mut Ui, words: &str) {
    ui.add_space(4.0);
    ui.label(RichText::new(words.to_uppercase()).small().color(AMBER));
}

/// A value of the wrong sort is shown as TOML, to be put right. `defined` are names that the level
/// itself offers.
pub(super) fn value(
    ui: &mut Ui,
    field: &Field,
    value: Option<Literal>,
    defined: &[String],
) -> Option<Change> {
    use Literal::{Flag, List, Number, Text};
    let all = |items: &[Literal], test: fn(&Literal) -> bool| items.iter().all(test);
    let is_name =
        |it: &Literal| matches!(it, Text(name) if !name.contains(',') && name.trim() == name);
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
        (Sort::Pairs(scale), Some(List(items))) if all(&items, |it| as_pair(it).is_some()) => {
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
        (Sort::Text(usual), value) if !usual.is_empty() => {
            choice(ui, usual.iter().chain(defined.iter().filter(|it| !usual.contains(it))), value)
        }
        (Sort::Text(_), value @ (None | Some(Text(_)))) => text(ui, field, value),
        (Sort::Names(known), value) if all(&several(value.clone()), is_name) => {
            names(ui, known, several(value))
        }
        (sort, value) => {
            let shown = value.map(|it| it.to_string()).unwrap_or_default();
            let hint = if matches!(sort, Sort::Other) { "{ counter = 1 }" } else { "" };
            typed(ui, shown, hint, false, |typed| as_toml(typed).map(Change::Set))
        }
    }
}

/// A box that keeps what is typed in it while that means nothing yet. Emptying it removes the key.
fn typed(
    ui: &mut Ui,
    shown: String,
    hint: &str,
    is_tall: bool,
    read: impl Fn(&str) -> Option<Change>,
) -> Option<Change> {
    if shown.len() > LONGEST_TEXT {
        ui.weak("It is too long to show here.");
        return None;
    }
    let id = ui.id().with("typed");
    let held = ui.memory(|it| it.has_focus(id)).then(|| ui.data(|it| it.get_temp::<String>(id)));
    let read = |text: &str| if text.is_empty() { Some(Change::Unset) } else { read(text) };
    let mut text = held.flatten().unwrap_or(shown);
    let color = read(&text).is_none().then_some(RED);
    let edit = if is_tall {
        TextEdit::multiline(&mut text).desired_rows(1)
    } else {
        TextEdit::singleline(&mut text)
    };
    let hint = RichText::new(hint).color(ui.visuals().widgets.active.bg_fill);
    let response =
        ui.add(edit.id(id).hint_text(hint).text_color_opt(color).desired_width(f32::INFINITY));
    ui.data_mut(|it| it.insert_temp(id, text.clone()));
    response.changed().then(|| read(&text)).flatten()
}

fn text(ui: &mut Ui, field: &Field, value: Option<Literal>) -> Option<Change> {
    let shown = if let Some(Literal::Text(text)) = value { text } else { String::new() };
    let is_tall = field.role == Some(Role::Path) || shown.contains('\n');
    let is_color = matches!(field.sort, Sort::Color);
    let read = |typed: &str| {
        (!is_color || as_color(&typed.into()).is_some()).then(|| Change::Set(typed.into()))
    };
    match typed(ui, shown, "", is_tall, read)? {
        Change::Unset if field.is_required => Some(Change::Set("".into())),
        change => Some(change),
    }
}

/// Names between commas.
fn names(ui: &mut Ui, known: &[String], names: Vec<Literal>) -> Option<Change> {
    let names: Vec<_> = names
        .iter()
        .filter_map(|it| if let Literal::Text(it) = it { Some(&it[..]) } else { None })
        .collect();
    let hint = if known.is_empty() { "id, id, …".into() } else { known.join(", ") };
    typed(ui, names.join(", "), &hint, false, |typed| {
        Some(one_or_list(
            typed
                .split(',')
                .map(str::trim)
                .filter(|it| !it.is_empty())
                .map(Literal::from)
                .collect(),
        ))
    })
}

fn dragged<'a>(number: &'a mut f64, scale: &Scale) -> DragValue<'a> {
    let speed = match *scale.limits.end() {
        most if most <= 10.0 && !scale.is_whole => 0.01,
        most if most <= 100.0 => 0.05 * number.abs().clamp(0.1, 1.0),
        _ if scale.unit == "mm" || scale.unit == "degrees" => 0.5,
        _ => (number.abs() / 200.0).max(0.2),
    };
    let drag = DragValue::new(number)
        .speed(speed)
        .range(scale.limits.clone())
        .clamp_existing_to_range(false);
    let is_whole = scale.is_whole;
    // A comma may part thousands or decimals, so it is not guessed at.
    drag.custom_formatter(|number, _| Literal::Number(number).to_string()).custom_parser(
        move |typed| {
            typed
                .trim()
                .parse()
                .ok()
                .filter(|it: &f64| it.is_finite() && (!is_whole || it.fract() == 0.0))
        },
    )
}

fn number(ui: &mut Ui, scale: &Scale, value: Option<Literal>, field: &Field) -> Option<Change> {
    let is_given = value.is_some();
    let mut number =
        if let Some(Literal::Number(it)) = value { it } else { scale.limits.start().max(0.0) };
    let before = number;
    let row = ui.horizontal(|ui| {
        let mut drag = dragged(&mut number, scale);
        if !is_given {
            drag = drag.custom_formatter(|_, _| {
                if field.is_required { "missing" } else { "not set" }.into()
            });
        }
        let response = ui.add(drag);
        ui.weak(&scale.unit);
        response
    });
    // Zero too can be typed into a key that is not set.
    let is_typed = !is_given
        && row.inner.has_focus()
        && ui.input(|it| {
            it.events
                .iter()
                .any(|it| matches!(it, bevy_egui::egui::Event::Text(text) if text == "0"))
        });
    (number != before && row.inner.changed() || is_typed)
        .then(|| Change::Set(if scale.is_whole { number.round() } else { number }.into()))
}

fn pair(ui: &mut Ui, scale: &Scale, value: &Literal) -> Option<Literal> {
    let mut numbers = as_pair(value)?;
    let row = ui.horizontal(|ui| {
        let changes = numbers.each_mut().map(|number| ui.add(dragged(number, scale)).changed());
        ui.weak(&scale.unit);
        changes.contains(&true)
    });
    row.inner.then(|| numbers.into_iter().collect())
}

fn pairs(ui: &mut Ui, scale: &Scale, mut items: Vec<Literal>) -> Option<Change> {
    let mut change = None;
    ui.vertical(|ui| {
        let tall = (24.0 * items.len() as f32).min(190.0);
        ScrollArea::vertical().max_height(tall).min_scrolled_height(tall).show_rows(
            ui,
            20.0,
            items.len(),
            |ui, rows| {
                for index in rows {
                    ui.horizontal(|ui| {
                        if let Some(moved) = pair(ui, scale, &items[index]) {
                            items[index] = moved;
                            change = Some(Change::Set(Literal::List(items.clone())));
                        }
                        if ui
                            .add(Button::new("−").small())
                            .on_hover_text("Remove this point")
                            .clicked()
                        {
                            change = Some(Change::Remove(index));
                        }
                    });
                }
            },
        );
        if ui.button("Add a point").clicked() {
            let last = items.last().and_then(as_pair).unwrap_or_default();
            change = Some(Change::Append(last.map(|it| it.round() + 20.0).into_iter().collect()));
        }
    });
    change
}

fn color(ui: &mut Ui, value: Option<&Literal>) -> Option<Literal> {
    let mut rgba = value.and_then(as_color).map_or([70, 70, 90, 255], Srgba::to_u8_array);
    let is_picked = ui.color_edit_button_srgba_unmultiplied(&mut rgba).changed();
    is_picked.then(|| Srgba::from_u8_array(rgba).into())
}

fn colors(ui: &mut Ui, mut colors: Vec<Literal>) -> Option<Change> {
    let before = colors.clone();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().interact_size.x = 26.0;
        for value in &mut colors {
            color(ui, Some(value)).into_iter().for_each(|picked| *value = picked);
        }
        if ui.button("+").on_hover_text("Add a colour").clicked() {
            colors.push(colors.last().cloned().unwrap_or("#3a2a66".into()));
        }
        if colors.len() > 1 && ui.button("−").on_hover_text("Remove the last colour").clicked() {
            colors.pop();
        }
    });
    (colors != before).then(|| one_or_list(colors))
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

fn as_pair(value: &Literal) -> Option<[f64; 2]> {
    let Literal::List(items) = value else { return None };
    if let [Literal::Number(x), Literal::Number(y)] = items[..] { Some([x, y]) } else { None }
}

fn as_color(value: &Literal) -> Option<Srgba> {
    let Literal::Text(text) = value else { return None };
    Srgba::hex(text.strip_prefix('#').filter(|it| it.bytes().all(|it| it.is_ascii_hexdigit()))?)
        .ok()
}

/// The braces of a table may be left out.
fn as_toml(typed: &str) -> Option<Literal> {
    [format!("value = {typed}"), format!("value = {{ {typed} }}")].iter().find_map(|text| {
        let sheet = Sheet::read(text.as_bytes()).ok().filter(Sheet::is_toml)?;
        Some(sheet.root().get("value")?.literal())
    })
}
