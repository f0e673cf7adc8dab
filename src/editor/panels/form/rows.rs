//! A key as a row: its name, and the widget for its value.

use bevy_egui::egui::{Align, Label, Layout, RichText, Ui};

use super::{Form, Wish};
use crate::{
    editor::{
        panels::widgets,
        schema::{Field, Kind, Sort},
        shapes::Keyed,
        text::{Address, Change, Item, Node},
        theme::{BRIGHT, DIM, RED, prose},
    },
    format::literal::Literal,
};

/// The width of the keys' names.
const NAMES: f32 = 104.0;

impl Form<'_> {
    pub(super) fn row(&mut self, ui: &mut Ui, field: &'static Field, at: &Address) {
        let is_given = self.node(at).is_some();
        ui.horizontal_top(|ui| {
            let default =
                field.default.as_ref().map(|default| format!(" It is {default} unless given."));
            let help = prose(&field.help) + &default.unwrap_or_default();
            name(ui, RichText::new(&field.key).color(if is_given { BRIGHT } else { DIM }), &help);
            self.removable(ui, Some(at).filter(|_| is_given && !field.is_required), |form, ui| {
                match &field.sort {
                    Sort::Id | Sort::Ids => {
                        drop(ui.horizontal_wrapped(|ui| form.ids(ui, field, at)))
                    }
                    Sort::ById(sort) => form.by_id(ui, field, sort, at),
                    sort => form.value(ui, field, sort, at),
                }
            });
        });
    }

    /// Shows the keys that the table should not have, so that they can be removed.
    pub(super) fn strays(&mut self, ui: &mut Ui, fields: &[&Field], at: &Address) {
        let kind = at.item().filter(|_| at.0.len() == 2).map(|item| item.kind);
        let is_known = |key: &str| {
            fields.iter().any(|field| field.key == key)
                || kind.is_some_and(|kind| kind.field(key).is_some())
                || at.0.is_empty() && Kind::named(key).is_some()
        };
        for (key, _) in
            self.node(at).into_iter().flat_map(Node::members).filter(|(key, _)| !is_known(key))
        {
            ui.horizontal_top(|ui| {
                name(ui, RichText::new(key).color(RED), "There is no such key.");
                self.removable(ui, Some(&at.key(key)), |_, _| {});
            });
        }
    }

    fn by_id(&mut self, ui: &mut Ui, field: &'static Field, sort: &Sort, at: &Address) {
        ui.vertical(|ui| {
            for (id, _) in self.node(at).into_iter().flat_map(Node::members) {
                ui.push_id(id, |ui| {
                    ui.horizontal_wrapped(|ui| {
                        self.key_chip(ui, field, &at.key(id));
                        self.value(ui, field, sort, &at.key(id));
                    })
                });
            }
            ui.menu_button("+", |ui| self.offer(ui, &self.blank(field, at)));
        });
    }

    /// Shows the widget for the value at an address, which is of this `sort`.
    pub(super) fn value(&mut self, ui: &mut Ui, field: &'static Field, sort: &Sort, at: &Address) {
        let keys =
            at.item().filter(|_| at.0.len() == 3).and_then(|item| Keyed::new(self.snapshot, item));
        let implied = || keys.and_then(|keys| keys.value(&field.key)).or(field.default.clone());
        let value = self.node(at).map(Node::literal).or_else(implied);
        match sort {
            Sort::Operand(scale) => self.operand(ui, field, scale, at),
            Sort::File => {
                let name = self.node(at).and_then(Node::text).unwrap_or("Choose a file…");
                if ui.button(name).on_hover_text("Choose a file").clicked() {
                    self.wish = Some(Wish::File(at.clone()));
                }
            }
            _ => {
                // A flag that is set back to its default is removed from the text.
                let change = widgets::value(ui, field, sort, value, &self.defined(&field.key)).map(
                    |change| match change {
                        Change::Set(value @ Literal::Flag(_))
                            if field.default.as_ref() == Some(&value) =>
                        {
                            Change::Unset
                        }
                        change => change,
                    },
                );
                self.change(at, change);
            }
        }
    }

    /// The ids of the items that a key can name: for `material`, those of the level's materials.
    fn defined(&self, key: &str) -> Vec<String> {
        let of_kind = |kind| {
            (0..self.snapshot.count(kind))
                .map(move |index| self.snapshot.name(Item { kind, index }))
        };
        Kind::named(key).into_iter().flat_map(of_kind).collect()
    }
}

fn name(ui: &mut Ui, name: RichText, help: &str) {
    ui.allocate_ui_with_layout((NAMES, 20.0).into(), Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_width(NAMES);
        ui.add(Label::new(name)).on_hover_text(help);
    });
}
