//! Numbers, to drag or to type.

use bevy_egui::egui::{Button, DragValue, Event, ScrollArea, Ui};

use super::{Change, one_or_list};
use crate::{
    editor::{
        schema::{Field, Scale},
        theme::DIM,
    },
    format::literal::Literal,
};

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
    // A comma may separate thousands or decimals, so it is not guessed at.
    drag.custom_formatter(|number, _| Literal::Number(number).to_string()).custom_parser(
        move |typed| {
            typed
                .trim()
                .parse()
                .ok()
                .filter(|number: &f64| number.is_finite() && (!is_whole || number.fract() == 0.0))
        },
    )
}

pub(crate) fn number(
    ui: &mut Ui,
    scale: &Scale,
    value: Option<Literal>,
    field: &Field,
) -> Option<Change> {
    let is_given = value.is_some();
    let mut number = if let Some(Literal::Number(number)) = value {
        number
    } else {
        scale.limits.start().max(0.0)
    };
    let before = number;
    let row = ui.horizontal(|ui| {
        let mut drag = dragged(&mut number, scale);
        if !is_given {
            ui.visuals_mut().widgets.inactive.fg_stroke.color = DIM;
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
        && ui.input(|input| {
            input.events.iter().any(|event| matches!(event, Event::Text(text) if text == "0"))
        });
    (number != before && row.inner.changed() || is_typed)
        .then(|| Change::Set(if scale.is_whole { number.round() } else { number }.into()))
}

/// A list of numbers, such as a ramp's heights.
pub(super) fn numbers(ui: &mut Ui, scale: &Scale, mut all: Vec<Literal>) -> Option<Change> {
    let before = all.clone();
    ui.horizontal_wrapped(|ui| {
        for item in &mut all {
            if let Literal::Number(number) = item {
                ui.add(dragged(number, scale));
            }
        }
        if ui.button("+").on_hover_text("Add a number").clicked() {
            all.push(all.last().cloned().unwrap_or(50.into()));
        }
        if all.len() > 1 && ui.button("−").on_hover_text("Remove the last number").clicked() {
            all.pop();
        }
    });
    (all != before).then(|| one_or_list(all))
}

pub(super) fn pair(ui: &mut Ui, scale: &Scale, value: &Literal) -> Option<Literal> {
    let mut numbers = as_pair(value)?;
    let row = ui.horizontal(|ui| {
        let changes = numbers.each_mut().map(|number| ui.add(dragged(number, scale)).changed());
        ui.weak(&scale.unit);
        changes.contains(&true)
    });
    row.inner.then(|| numbers.into_iter().collect())
}

pub(super) fn pairs(ui: &mut Ui, scale: &Scale, mut items: Vec<Literal>) -> Option<Change> {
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
            change = Some(Change::Append(
                last.map(|coordinate| coordinate.round() + 20.0).into_iter().collect(),
            ));
        }
    });
    change
}

pub(super) fn as_pair(value: &Literal) -> Option<[f64; 2]> {
    let Literal::List(items) = value else { return None };
    if let [Literal::Number(x), Literal::Number(y)] = items[..] { Some([x, y]) } else { None }
}
