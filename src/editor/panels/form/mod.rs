//! The keys of a table, as the schema describes them. A rule reads as a sentence, and all else is rows.

mod ids;
mod lists;
mod rows;
mod sentence;

use bevy_egui::egui::{Button, CollapsingHeader, Id, Ui, UiBuilder, Vec2};

pub(super) use self::sentence::gist;
use crate::editor::{
    schema::{Field, Kind, Sort},
    shapes::Blank,
    text::{Address, Change, Item, Node, Snapshot},
    theme::prose,
};

/// The width of the button that removes a key.
const RESET: f32 = 22.0;

/// What the author has asked of a form.
pub(super) enum Wish {
    Change(Address, Change),
    /// To fill a blank by a click on the table.
    Pick(Blank),
    /// To fill a blank with a new item.
    Make(Blank, Kind),
    /// To see an item that is named.
    GoTo(Item),
    /// To choose the file that a key names.
    File(Address),
}

pub(super) struct Form<'a> {
    snapshot: &'a Snapshot,
    pub wish: Option<Wish>,
}

impl<'a> Form<'a> {
    pub fn new(snapshot: &'a Snapshot) -> Self {
        Self { snapshot, wish: None }
    }

    /// Shows these fields of the table at an address.
    pub fn table(&mut self, ui: &mut Ui, fields: &[&'static Field], at: &Address) {
        let (clauses, others): (Vec<_>, Vec<_>) =
            fields.iter().copied().partition(|field| field.is_clause());
        let (sentences, rows): (Vec<_>, Vec<_>) =
            others.into_iter().partition(|field| field.is_sentence());
        // Beside a sentence, only the keys that are used are in sight.
        let is_used = |field: &&Field| {
            sentences.is_empty() || field.is_required || self.node(&at.key(&field.key)).is_some()
        };
        let (mut used, unused): (Vec<_>, Vec<_>) = rows.into_iter().partition(is_used);
        for field in sentences {
            self.sentence(ui, &Vec::from_iter(field.inner()), &at.key(&field.key), &field.key);
        }
        if !clauses.is_empty() {
            self.sentence(ui, &clauses, at, "do");
        }
        used.sort_by_key(|field| matches!(field.sort, Sort::Tables(_)));
        used.into_iter().for_each(|field| self.field(ui, field, at));
        self.strays(ui, fields, at);
        if !unused.is_empty() {
            CollapsingHeader::new("More").id_salt(at).show_unindented(ui, |ui| {
                unused.into_iter().for_each(|field| self.field(ui, field, at));
            });
        }
    }

    fn field(&mut self, ui: &mut Ui, field: &'static Field, table: &Address) {
        let at = table.key(&field.key);
        // A box keeps the keyboard when its key comes into use, and so moves.
        ui.scope_builder(UiBuilder::new().id(Id::new(&at)), |ui| match &field.sort {
            Sort::Table(inner) => {
                let header = CollapsingHeader::new(&field.key).default_open(true);
                let shown =
                    header.show_unindented(ui, |ui| self.table(ui, &Vec::from_iter(inner), &at));
                shown.header_response.on_hover_text(prose(&field.help));
            }
            Sort::Tables(_) => self.list(ui, field, &at),
            _ => self.row(ui, field, &at),
        });
    }

    fn node(&self, at: &Address) -> Option<&'a Node> {
        at.find(self.snapshot)
    }

    fn change(&mut self, at: &Address, change: Option<Change>) {
        self.wish = change.map(|change| Wish::Change(at.clone(), change)).or(self.wish.take());
    }

    /// Shows some `contents` across the rest of a line, and then a button that removes what is at an
    /// address.
    fn removable(
        &mut self,
        ui: &mut Ui,
        gone: Option<&Address>,
        contents: impl FnOnce(&mut Self, &mut Ui),
    ) {
        let width = (ui.available_width() - RESET).max(40.0);
        ui.allocate_ui(Vec2::new(width, 20.0), |ui| {
            ui.set_width(width);
            contents(self, ui);
        });
        let button = ui.add_visible(gone.is_some(), Button::new("×").frame(false));
        if let Some(gone) = gone.filter(|_| button.on_hover_text("Remove this").clicked()) {
            self.change(gone, Some(Change::Unset));
        }
    }
}
