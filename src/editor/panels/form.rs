//! A row for each key of a table, as the schema describes it.

use bevy_egui::egui::{Align, Button, CollapsingHeader, Label, Layout, RichText, Ui};

use super::widgets::{self, Change};
use crate::{
    editor::{
        schema::{Field, Kind, Sort},
        shapes::Keyed,
        text::{Item, Node, Patch, Refusal, Snapshot},
        theme::{BRIGHT, DIM, prose},
    },
    format::literal::Literal,
};

/// The width of the keys' names.
const NAMES: f32 = 104.0;
/// The width of the button that removes a key.
const RESET: f32 = 24.0;

pub(super) struct Form<'a> {
    snapshot: &'a Snapshot,
    /// The tables being edited. The form shows the first one's values, and changes them all.
    tables: Vec<&'a Node>,
    first: Option<Item>,
    change: Option<(Vec<&'static str>, Change)>,
}

impl<'a> Form<'a> {
    pub fn new(snapshot: &'a Snapshot, tables: Vec<&'a Node>, first: Option<Item>) -> Self {
        Self { snapshot, tables, first, change: None }
    }

    /// Shows a row for each field. `outer` is the key of the table that the fields are in.
    pub fn show(&mut self, ui: &mut Ui, fields: &[&'static Field], outer: &[&'static str]) {
        for field in fields {
            let key = [outer, &[field.key.as_str()]].concat();
            if let Sort::Table(inner) = &field.sort {
                let header = CollapsingHeader::new(&field.key).default_open(true);
                let shown =
                    header.show_unindented(ui, |ui| self.show(ui, &Vec::from_iter(inner), &key));
                shown.header_response.on_hover_text(prose(&field.help));
            } else if let Some(change) = ui.push_id(&key, |ui| self.row(ui, field, &key)).inner {
                self.change = Some((key, change));
            }
        }
    }

    fn row(&self, ui: &mut Ui, field: &Field, key: &[&str]) -> Option<Change> {
        let given = self.tables.first().and_then(|table| table.find(key));
        let keys =
            self.first.and_then(|item| Keyed::new(self.snapshot, item)).filter(|_| key.len() == 1);
        let implied = || keys.and_then(|keys| keys.value(key[0])).or(field.default.clone());
        let value = given.map(Node::literal).or_else(implied);
        let row = ui.horizontal_top(|ui| {
            let name = RichText::new(&field.key).color(if given.is_some() { BRIGHT } else { DIM });
            let default =
                field.default.as_ref().map(|default| format!(" It is {default} unless given."));
            ui.allocate_ui_with_layout(
                (NAMES, 20.0).into(),
                Layout::left_to_right(Align::Center),
                |ui| {
                    ui.set_min_width(NAMES);
                    ui.add(Label::new(name))
                        .on_hover_text(prose(&field.help) + &default.unwrap_or_default());
                },
            );
            let width = (ui.available_width() - RESET).max(40.0);
            let typed = ui.allocate_ui((width, 20.0).into(), |ui| {
                ui.set_width(width);
                widgets::value(ui, field, value, &self.defined(&field.key))
            });
            let can_go = given.is_some() && !field.is_required;
            let reset = ui
                .add_visible(can_go, Button::new("×").frame(false))
                .on_hover_text("Remove this key");
            typed.inner.or(reset.clicked().then_some(Change::Unset))
        });
        // A flag that is set back to its default is removed from the text.
        row.inner.map(|change| match change {
            Change::Set(value @ Literal::Flag(_)) if field.default.as_ref() == Some(&value) => {
                Change::Unset
            }
            change => change,
        })
    }

    /// The ids of the items that a key can name: for `material`, those of the level's materials.
    fn defined(&self, key: &str) -> Vec<String> {
        let of_kind = |kind| {
            (0..self.snapshot.count(kind))
                .map(move |index| self.snapshot.name(Item { kind, index }))
        };
        Kind::named(key).into_iter().flat_map(of_kind).collect()
    }

    /// The id that has just been typed, if one has.
    pub fn new_id(&self) -> Option<&str> {
        match &self.change {
            Some((key, Change::Set(Literal::Text(id)))) if key[..] == ["id"] => Some(id),
            _ => None,
        }
    }

    /// The snapshot with what has been changed, if anything has.
    pub fn outcome(self) -> Option<Result<Snapshot, Refusal>> {
        let (key, change) = self.change?;
        Some(Patch::make(self.snapshot, |patch| {
            for table in self.tables {
                match (&change, table.find(&key)) {
                    (Change::Set(value), _) => patch.set(table, &key, value),
                    (Change::Unset, _) => patch.unset(table, &key),
                    (Change::Append(value), Some(list)) => {
                        patch.insert(list, list.items().len(), value)
                    }
                    (Change::Append(value), None) => {
                        patch.set(table, &key, &Literal::List(vec![value.clone()]))
                    }
                    (Change::Remove(index), list) => list
                        .and_then(|list| list.items().get(*index))
                        .into_iter()
                        .for_each(|node| patch.remove(node)),
                }
            }
        }))
    }
}
