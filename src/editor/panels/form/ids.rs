//! References, which are chosen from a list or picked on the table.

use std::sync::LazyLock;

use bevy_egui::egui::{RichText, Ui};

use super::{Form, Wish};
use crate::{
    editor::{
        panels::widgets::{self, first_value, scrolling},
        schema::{Field, Scale, Sort},
        shapes::{Blank, Filling},
        text::{Address, Change, Node},
        theme::{AMBER, CYAN},
    },
    format::literal::Literal,
};

static NUMBERS: LazyLock<[String; 1]> = LazyLock::new(|| ["number".into()]);

impl Form<'_> {
    /// The blank for one more id in the key at an address.
    pub(super) fn blank(&self, field: &'static Field, at: &Address) -> Blank {
        let form = match &field.sort {
            Sort::ById(sort) => Filling::NewKey(first_value(field, sort)),
            Sort::Ids => Filling::Another,
            _ => Filling::Only,
        };
        Blank { address: at.clone(), form, names: &field.names }
    }

    /// Shows a button for each id of a key, and one that adds another.
    pub(super) fn ids(&mut self, ui: &mut Ui, field: &'static Field, at: &Address) {
        let node = self.node(at);
        let count = node.map_or(0, |node| node.items().len());
        let places = Vec::from_iter((0..count).map(|index| at.index(index)));
        for place in places.iter().chain(Some(at).filter(|_| node.is_some() && count == 0)) {
            let blank = Blank { address: place.clone(), form: Filling::Only, names: &field.names };
            ui.menu_button(self.chip(place), |ui| {
                let id = self.node(place).and_then(Node::text);
                if let Some(item) =
                    self.snapshot.items().find(|&item| Some(&self.snapshot.name(item)[..]) == id)
                    && ui.button("Go to it").clicked()
                {
                    self.wish = Some(Wish::GoTo(item));
                }
                if count > 1 && ui.button("Take it out").clicked() {
                    self.change(place, Some(Change::Unset));
                }
                self.offer(ui, &blank);
            });
        }
        if node.is_none() || matches!(field.sort, Sort::Ids) {
            let menu = ui.menu_button("+", |ui| self.offer(ui, &self.blank(field, at)));
            menu.response.on_hover_text(if node.is_some() { "Add another" } else { "Choose" });
        }
    }

    /// Shows the button for an id that is a key, as in `add.hits = 1`.
    pub(super) fn key_chip(&mut self, ui: &mut Ui, field: &'static Field, at: &Address) {
        ui.menu_button(RichText::new(at.last_key().unwrap_or_default()).color(CYAN), |ui| {
            if !field.is_clause() && ui.button("Take it out").clicked() {
                self.change(&at.with_wrappers(self.snapshot), Some(Change::Unset));
            }
            self.offer(ui, &Blank { address: at.clone(), form: Filling::Key, names: &field.names });
        });
    }

    /// Shows a number, or the counter that stands for it.
    pub(super) fn operand(&mut self, ui: &mut Ui, field: &Field, scale: &Scale, at: &Address) {
        let blank = Blank { address: at.clone(), form: Filling::Only, names: &*NUMBERS };
        match self.node(at).map(Node::literal) {
            number @ (None | Some(Literal::Number(_))) => {
                let change = widgets::number(ui, scale, number, field);
                self.change(at, change);
                let menu = ui.menu_button("…", |ui| self.offer(ui, &blank));
                menu.response.on_hover_text("Use a counter's number");
            }
            _ => {
                ui.menu_button(self.chip(at), |ui| {
                    if ui.button("A fixed number").clicked() {
                        self.change(at, Some(Change::Set(1.into())));
                    }
                    self.offer(ui, &blank);
                });
            }
        }
    }

    fn chip(&self, at: &Address) -> RichText {
        let words = self
            .node(at)
            .map(|node| node.text().map_or_else(|| node.literal().to_string(), String::from));
        RichText::new(words.unwrap_or_default()).color(CYAN)
    }

    /// Fills a menu with the ways to fill a blank.
    pub(super) fn offer(&mut self, ui: &mut Ui, blank: &Blank) {
        if blank.is_on_table()
            && ui.button(RichText::new("Pick on the table").color(AMBER)).clicked()
        {
            self.wish = Some(Wish::Pick(blank.clone()));
        }
        if let Some(kind) = blank.makes()
            && ui.button(RichText::new(format!("A new {}", kind.name())).color(AMBER)).clicked()
        {
            self.wish = Some(Wish::Make(blank.clone(), kind));
        }
        let (choices, there) = (blank.choices(self.snapshot), self.node(&blank.address));
        let is_there = |id: &String| match blank.form {
            Filling::Key => self.node(&blank.address.parent().key(id)).is_some(),
            Filling::NewKey(_) => there.is_some_and(|table| table.get(id).is_some()),
            Filling::Only | Filling::Another => false,
        };
        let choices = Vec::from_iter(choices.into_iter().filter(|id| !is_there(id)));
        if choices.is_empty() {
            ui.weak(format!(
                "This table has no {} to name yet.",
                blank.names.first().map_or("item", |name| name)
            ));
        }
        scrolling(ui, |ui| {
            for id in choices.iter().filter(|id| ui.button(*id).clicked()) {
                let (at, change) = blank.change(self.snapshot, id);
                self.change(&at, Some(change));
            }
        });
    }
}
