//! Colour pickers.

use bevy::color::{ColorToPacked, Srgba};
use bevy_egui::egui::Ui;

use super::{Change, one_or_list};
use crate::format::literal::{Literal, read_color};

pub(super) fn color(ui: &mut Ui, value: Option<&Literal>) -> Option<Literal> {
    let mut rgba = value.and_then(as_color).map_or([70, 70, 90, 255], Srgba::to_u8_array);
    let is_picked = ui.color_edit_button_srgba_unmultiplied(&mut rgba).changed();
    is_picked.then(|| Srgba::from_u8_array(rgba).into())
}

pub(super) fn colors(ui: &mut Ui, mut colors: Vec<Literal>) -> Option<Change> {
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

fn as_color(value: &Literal) -> Option<Srgba> {
    if let Literal::Text(text) = value { read_color(text) } else { None }
}
