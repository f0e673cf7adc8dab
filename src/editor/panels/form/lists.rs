//! Lists of tables: a mode's rules, an award's prizes, a show's patterns, and a test's steps.

use bevy_egui::egui::{Button, Frame, RichText, Ui};

use super::Form;
use crate::editor::{
    panels::widgets::{caption, scrolling},
    schema::Field,
    shapes::first_entry,
    text::{Address, Change},
    theme::{DIM, FAINT, prose},
};

/// The keys of a step that only go with `shoot`.
const OF_A_SHOT: [&str; 5] = ["flipper", "feed", "window_ms", "returns", "drains"];

impl Form<'_> {
    pub(super) fn list(&mut self, ui: &mut Ui, field: &'static Field, at: &Address) {
        let (count, fields) =
            (self.node(at).map_or(0, |list| list.items().len()), Vec::from_iter(field.inner()));
        let (is_test, noun) = (field.key == "steps", field.key.trim_end_matches('s'));
        caption(ui, &format!("{noun}s"));
        for own in (0..count).map(|index| at.index(index)) {
            let frame = Frame::new().stroke((1.0, FAINT)).corner_radius(4).inner_margin(3);
            frame.show(ui, |ui| {
                ui.horizontal_top(|ui| {
                    let raise = ui.add_visible(own != at.index(0), Button::new("^").frame(false));
                    self.change(
                        &own,
                        raise.on_hover_text("Move it up").clicked().then_some(Change::Raise),
                    );
                    match is_test {
                        true => drop(ui.vertical(|ui| self.step(ui, &fields, &own))),
                        false => self.removable(
                            ui,
                            Some(&own.with_wrappers(self.snapshot)),
                            |form, ui| {
                                ui.vertical(|ui| form.table(ui, &fields, &own));
                            },
                        ),
                    }
                });
            });
        }
        let add = RichText::new(format!("+ {noun}")).color(DIM);
        if is_test {
            ui.menu_button(add, |ui| self.offer_steps(ui, &fields, &at.index(count)));
        } else if let Some(first) = first_entry(self.snapshot, &field.key) {
            let is_added = ui.button(add).on_hover_text(prose(&field.help)).clicked();
            self.change(at, is_added.then_some(Change::Append(first)));
        }
    }

    /// Shows a step, which can gain only what goes with its kind.
    fn step(&mut self, ui: &mut Ui, fields: &[&'static Field], at: &Address) {
        let has = |key: &str| self.node(&at.key(key)).is_some();
        let tables =
            Vec::from_iter(fields.iter().filter(|field| field.is_sentence() && has(&field.key)));
        let (clauses, is_shot) = (
            Vec::from_iter(fields.iter().copied().filter(|field| field.is_clause())),
            has("shoot"),
        );
        let lines = self.clauses(ui, &clauses, at, "");
        for field in &tables {
            self.sentence(ui, &Vec::from_iter(field.inner()), &at.key(&field.key), &field.key);
        }
        if is_shot {
            let details = Vec::from_iter(
                clauses.into_iter().filter(|field| OF_A_SHOT.contains(&&field.key[..])),
            );
            ui.menu_button(RichText::new("+ demand").color(DIM), |ui| {
                self.offer_clauses(ui, &details, at)
            });
        } else if lines == 0 && tables.is_empty() {
            ui.horizontal(|ui| {
                self.removable(ui, Some(at), |_, ui| drop(ui.weak("This step is empty.")))
            });
        }
    }

    fn offer_steps(&mut self, ui: &mut Ui, fields: &[&'static Field], at: &Address) {
        let plain = fields
            .iter()
            .copied()
            .filter(|field| field.is_clause() && !OF_A_SHOT.contains(&&field.key[..]));
        self.offer_clauses(ui, &Vec::from_iter(plain), at);
        for field in fields.iter().filter(|field| field.is_sentence()) {
            ui.menu_button(format!("{} …", field.key), |ui| {
                scrolling(ui, |ui| {
                    self.offer_clauses(ui, &Vec::from_iter(field.inner()), &at.key(&field.key))
                });
            });
        }
    }
}
