//! The panel on the right: the keys of the selection, those of the table, or the text itself.

use bevy_egui::egui::{Id, Label, RichText, ScrollArea, Ui};

use super::{debugger, form::Form, palette::gist, source};
use crate::editor::{
    schema::{Field, Role, SCHEMA},
    shapes::{rename, users},
    state::{Editor, Tab},
    text::{Item, Node, Refusal, Snapshot},
    theme::{DIM, prose},
};

/// The most users of the selected item that are listed.
const MOST_USERS: usize = 30;

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        for tab in [Tab::Selection, Tab::Table, Tab::Text, Tab::Rules] {
            if ui.selectable_value(&mut editor.tab, tab, format!("{tab:?}")).clicked() {
                let first = editor
                    .tools
                    .selection
                    .first()
                    .and_then(|pick| editor.snapshot().node(pick.item));
                editor.text_cursor = first.map(|node| node.span.start).filter(|_| tab == Tab::Text);
            }
        }
    });
    ui.separator();
    let (snapshot, items) = (editor.snapshot().clone(), editor.tools.items());
    let (fields, tables): (Vec<_>, Vec<&Node>) = match (editor.tab, &items[..]) {
        (Tab::Text, _) => return source::show(ui, editor),
        (Tab::Rules, _) => return debugger::show(ui, editor),
        _ if !snapshot.is_toml() => {
            return drop(ui.weak(Refusal::NotToml.to_string()));
        }
        (Tab::Table, _) => (SCHEMA.settings.iter().collect(), vec![snapshot.root()]),
        (Tab::Selection, []) => return drop(ui.weak("Select a part to see its keys here.")),
        (Tab::Selection, _) => {
            heading(ui, editor, &items);
            (
                shared_fields(&snapshot, &items),
                items.iter().filter_map(|&item| snapshot.node(item)).collect(),
            )
        }
    };
    let of = items.first().filter(|_| editor.tab == Tab::Selection).copied();
    let mut form = Form::new(&snapshot, tables, of);
    ScrollArea::vertical().id_salt(of).auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        form.show(ui, &fields, &[]);
    });
    // Each letter renames the id as it was before the typing, so no reference is lost on the way.
    let renamed =
        of.zip(form.new_id()).map(|(item, id)| rename(editor.work.document.settled(), item, id));
    if renamed.as_ref().is_some_and(Result::is_ok) {
        editor.work.note = None;
    }
    if let Some(outcome) = renamed.or(form.outcome()) {
        let outcome = outcome.map(|snapshot| editor.work.document.change(snapshot));
        editor.report(outcome);
    }
}

fn heading(ui: &mut Ui, editor: &mut Editor, items: &[Item]) {
    let (title, help) = match *items {
        [item] => (editor.snapshot().name(item), prose(item.kind.help())),
        _ => (
            format!("{} selected", items.len()),
            "These keys are set for all. The values are the first one's.".into(),
        ),
    };
    ui.add(Label::new(RichText::new(title).heading()).truncate());
    ui.label(RichText::new(help).small().color(DIM));
    if let [item] = *items {
        used_by(ui, editor, item);
    }
    ui.add_space(2.0);
}

/// Shows a link to each rule, bank or other item that names this one.
fn used_by(ui: &mut Ui, editor: &mut Editor, item: Item) {
    let (snapshot, id) = (editor.snapshot().clone(), Id::new("users"));
    let known = ui.data(|data| data.get_temp::<(Snapshot, Item, Vec<Item>)>(id));
    let known = known.filter(|(of, its, _)| *of == snapshot && *its == item);
    let users = known.map_or_else(|| users(&snapshot, item), |(.., users)| users);
    ui.data_mut(|data| data.insert_temp(id, (snapshot.clone(), item, users.clone())));
    if users.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.label(RichText::new("Used by").small().color(DIM));
        for &user in users.iter().take(MOST_USERS) {
            let link = ui.link(RichText::new(snapshot.name(user)).small());
            if link.on_hover_text(gist(&snapshot, user)).clicked() {
                editor.go_to(user);
            }
        }
    });
}

/// The fields to show, with the id first. Several items cannot share an id or a place.
fn shared_fields(snapshot: &Snapshot, items: &[Item]) -> Vec<&'static Field> {
    let is_own =
        |field: &Field| field.key == "id" || matches!(field.role, Some(Role::Place | Role::Path));
    let is_shared = |field: &&Field| {
        items.len() == 1
            || (!is_own(field) && items.iter().all(|item| item.kind.field(&field.key).is_some()))
    };
    let mut fields: Vec<_> = items[0].kind.fields().iter().filter(is_shared).collect();
    // A line has points or a path, and not both.
    let has = |key| snapshot.node(items[0]).is_some_and(|node| node.get(key).is_some());
    for (unused, given) in [("points", "path"), ("path", "points")] {
        fields.retain(|field| field.key != unused || has(unused) || !has(given));
    }
    fields.sort_by_key(|field| (field.key != "id", !is_own(field)));
    fields
}
