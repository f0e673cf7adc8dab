//! Events, conditions and actions, read out as "When … if … do …".

use bevy_egui::egui::{Align, Label, Layout, RichText, Ui};

use super::Form;
use crate::{
    editor::{
        panels::widgets::{first_value, scrolling},
        schema::{Field, Sort, Word},
        text::{Address, Change, Item, Node, Snapshot},
        theme::{AMBER, DIM, prose},
    },
    format::{literal::Literal, numerals::grouped},
};

/// The width of the word that starts a line.
const LEAD: f32 = 44.0;

/// The words that start the first line and the later lines of the table that has this key, and what each
/// line is.
fn grammar(key: &str) -> [&str; 3] {
    match key {
        "when" => ["When", "or", "event"],
        "do" => ["do", "and", "action"],
        "if" | "expect" | "either" | "or" => [key, "and", "condition"],
        _ => ["", "", "detail"],
    }
}

impl Form<'_> {
    /// Shows the clauses that a table has, and a menu of the others.
    pub(super) fn sentence(
        &mut self,
        ui: &mut Ui,
        fields: &[&'static Field],
        at: &Address,
        key: &str,
    ) {
        let ([first, _, noun], count) = (grammar(key), self.clauses(ui, fields, at, key));
        ui.horizontal(|ui| {
            lead(ui, RichText::new(if count == 0 { first } else { "" }).color(DIM));
            ui.menu_button(RichText::new(format!("+ {noun}")).color(DIM), |ui| {
                scrolling(ui, |ui| self.offer_clauses(ui, fields, at));
            });
        });
    }

    /// Shows a line for each clause that a table has. Returns how many there are.
    pub(super) fn clauses(
        &mut self,
        ui: &mut Ui,
        fields: &[&'static Field],
        at: &Address,
        key: &str,
    ) -> usize {
        let ([first, later, _], mut lines) = (grammar(key), Vec::new());
        for (field, node) in
            fields.iter().filter_map(|&field| Some((field, self.node(&at.key(&field.key))?)))
        {
            let own = at.key(&field.key);
            match field.sort {
                Sort::ById(_) => {
                    lines.extend(node.members().iter().map(|(id, _)| (field, own.key(id))))
                }
                _ => lines.push((field, own)),
            }
        }
        lines.sort_by_key(|(field, _)| matches!(field.sort, Sort::Tables(_)));
        for (place, (field, at)) in lines.iter().enumerate() {
            ui.push_id(at, |ui| {
                ui.horizontal_top(|ui| {
                    lead(ui, RichText::new(if place == 0 { first } else { later }).color(AMBER));
                    self.removable(ui, Some(&at.with_wrappers(self.snapshot)), |form, ui| {
                        form.clause(ui, field, at)
                    });
                });
            });
        }
        lines.len()
    }

    fn clause(&mut self, ui: &mut Ui, field: &'static Field, at: &Address) {
        if let Sort::Tables(inner) = &field.sort {
            return drop(ui.vertical(|ui| self.alternatives(ui, &Vec::from_iter(inner), at)));
        }
        ui.horizontal_wrapped(|ui| {
            for word in &field.phrase {
                match (word, &field.sort) {
                    (Word::Plain(words), _) => {
                        drop(ui.label(words).on_hover_text(prose(&field.help)))
                    }
                    (Word::Ids, Sort::ById(_)) => self.key_chip(ui, field, at),
                    (Word::Ids, _) => self.ids(ui, field, at),
                    (Word::Value, Sort::ById(sort)) => self.value(ui, field, sort, at),
                    (Word::Value, sort) => self.value(ui, field, sort, at),
                }
            }
        });
    }

    fn alternatives(&mut self, ui: &mut Ui, fields: &[&'static Field], at: &Address) {
        let count = self.node(at).map_or(0, |list| list.items().len());
        for index in 0..count {
            self.sentence(ui, fields, &at.index(index), if index == 0 { "either" } else { "or" });
        }
        ui.menu_button(RichText::new("+ alternative").color(DIM), |ui| {
            scrolling(ui, |ui| self.offer_clauses(ui, fields, &at.index(count)));
        });
    }

    /// Fills a menu with the clauses that the table at an address could gain. Each comes whole, so none
    /// starts as an error.
    pub(super) fn offer_clauses(
        &mut self,
        ui: &mut Ui,
        fields: &[&'static Field],
        table: &Address,
    ) {
        let mut fields = fields.to_vec();
        fields.sort_by_key(|field| matches!(field.sort, Sort::Tables(_)));
        for field in fields {
            let (at, label) = (table.key(&field.key), words(field, "…", "…"));
            let given = self.node(&at);
            let response = match &field.sort {
                Sort::Ids | Sort::ById(_) => {
                    ui.menu_button(label, |ui| self.offer(ui, &self.blank(field, &at))).response
                }
                _ if given.is_some() => continue,
                Sort::Id => {
                    ui.menu_button(label, |ui| self.offer(ui, &self.blank(field, &at))).response
                }
                Sort::Tables(inner) => {
                    let offer =
                        |ui: &mut Ui| self.offer_clauses(ui, &Vec::from_iter(inner), &at.index(0));
                    ui.menu_button(label, offer).response
                }
                Sort::Choice(names) | Sort::Choices(names) => {
                    let offer = |ui: &mut Ui| {
                        let chosen = names.iter().filter(|name| ui.button(*name).clicked()).last();
                        self.change(&at, chosen.map(|name| Change::Set(name[..].into())));
                    };
                    ui.menu_button(label, offer).response
                }
                sort => {
                    let response = ui.button(label);
                    self.change(
                        &at,
                        response.clicked().then(|| Change::Set(first_value(field, sort))),
                    );
                    response
                }
            };
            response.on_hover_text(prose(&field.help));
        }
    }
}

fn lead(ui: &mut Ui, word: RichText) {
    ui.allocate_ui_with_layout((LEAD, 20.0).into(), Layout::right_to_left(Align::Center), |ui| {
        ui.set_min_width(LEAD);
        ui.add(Label::new(word));
    });
}

/// A key's phrase, with these words for its ids and its value.
fn words(field: &Field, ids: &str, value: &str) -> String {
    let words = field.phrase.iter().map(|word| match word {
        Word::Plain(words) => words,
        Word::Ids => ids,
        Word::Value if matches!(field.sort, Sort::Flag) && value != "false" => "",
        Word::Value => value,
    });
    Vec::from_iter(words).join(" ").trim_end().into()
}

/// A rule as one line of text. Any other item has none.
pub(crate) fn gist(snapshot: &Snapshot, item: Item) -> Option<String> {
    let node = snapshot.node(item)?;
    let tables = item.kind.fields().iter().filter(|field| field.is_sentence());
    let parts = tables.filter_map(|table| {
        let ([first, later, _], said) =
            (grammar(&table.key), said(table.inner(), node.get(&table.key)?));
        let first = if table.key == "do" { "" } else { first };
        Some(format!("{first} {}", said.join(&format!(" {later} "))).trim().to_owned())
    });
    Some(Vec::from_iter(parts).join(", ")).filter(|text| !text.is_empty())
}

/// Each clause of a table, in words.
fn said(fields: &[Field], table: &Node) -> Vec<String> {
    let given = fields.iter().filter_map(|field| Some((field, table.get(&field.key)?)));
    let clauses = given.flat_map(|(field, node)| match &field.sort {
        Sort::ById(_) => Vec::from_iter(
            node.members().iter().map(|(id, value)| words(field, id, &plain(&value.literal()))),
        ),
        Sort::Tables(inner) => {
            vec![
                Vec::from_iter(node.items().iter().map(|one| said(inner, one).join(" and ")))
                    .join(" or "),
            ]
        }
        _ => vec![words(field, &plain(&node.literal()), &plain(&node.literal()))],
    });
    clauses.collect()
}

fn plain(value: &Literal) -> String {
    match value {
        Literal::Text(text) => text.clone(),
        Literal::List(items) => Vec::from_iter(items.iter().map(plain)).join(", "),
        Literal::Number(number) if *number >= 0.0 && number.fract() == 0.0 => {
            grouped(*number as u64)
        }
        other => other.to_string(),
    }
}
