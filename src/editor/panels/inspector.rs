//! The panel on the right: the keys of the selection, those of the table, or the text itself.

use bevy_egui::egui::{Id, Label, RichText, ScrollArea, Ui};

use super::{
    arranging, debugger, display,
    form::{Form, Wish, gist},
    source,
};
use crate::editor::{
    schema::{Field, Role, SCHEMA},
    shapes::{rename, users},
    state::{Editor, Preview, Tab},
    text::{Address, Change, Item, Refusal, Snapshot, change},
    theme::{DIM, prose},
};
use crate::format::literal::Literal;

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
    let (fields, at): (Vec<_>, Address) = match (editor.tab, &items[..]) {
        (Tab::Text, _) => return source::show(ui, editor),
        (Tab::Rules, _) => return debugger::show(ui, editor),
        _ if !snapshot.is_toml() => {
            return drop(ui.weak(Refusal::NotToml.to_string()));
        }
        (Tab::Table, _) => (SCHEMA.settings.iter().collect(), Address::default()),
        (Tab::Selection, []) => return drop(ui.weak("Select a part to see its keys here.")),
        (Tab::Selection, &[first, ..]) => {
            heading(ui, editor, &items);
            (shared_fields(&snapshot, &items), first.into())
        }
    };
    let mut form = Form::new(&snapshot);
    ScrollArea::vertical().id_salt(&at).auto_shrink(false).min_scrolled_height(0.0).show(
        ui,
        |ui| {
            form.table(ui, &fields, &at);
        },
    );
    // The text may have changed since the form was drawn from it.
    if let Some(wish) = form.wish.filter(|_| *editor.snapshot() == snapshot) {
        grant(editor, wish, if editor.tab == Tab::Selection { &items } else { &[] });
    }
}

/// Does what a form asks. A change to the first of the `items` is made to them all.
fn grant(editor: &mut Editor, wish: Wish, items: &[Item]) {
    let document = &mut editor.work.document;
    let outcome = match wish {
        // Each letter renames the id as it was before the typing, so no reference is lost on the way.
        Wish::Change(at, Change::Set(Literal::Text(id)))
            if let [item] = *items
                && at == Address::from(item).key("id") =>
        {
            rename(document.settled(), item, &id).inspect(|_| editor.work.note = None)
        }
        Wish::Change(at, what) => {
            let others = items.iter().skip(1).map(|&item| at.in_item(item));
            change(document.snapshot(), &Vec::from_iter(others.chain([at.clone()])), &what)
        }
        Wish::Make(blank, kind) => blank.fill_with_new(document.snapshot(), kind),
        Wish::Pick(blank) => {
            (editor.picking, editor.work.note, editor.shows_players_view) =
                (Some((blank, document.revision())), None, false);
            return;
        }
        Wish::GoTo(item) => return editor.go_to(item),
        Wish::File(at) => return editor.pick_file(at.item().map(|item| item.kind), Some(at)),
    };
    let selected = editor.tools.selection.clone();
    let outcome = outcome.map(|snapshot| editor.work.document.change(snapshot));
    // New items go after the old, so none has taken another's number.
    editor.tools.follow(editor.work.document.snapshot());
    editor.tools.selection = selected;
    editor.report(outcome);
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
        preview(ui, editor, item);
    }
    if items.iter().any(|item| item.kind.is_placed()) {
        arranging::strip(ui, editor);
    }
    ui.add_space(2.0);
}

/// Shows the button that plays a show, a piece of music or a clip.
fn preview(ui: &mut Ui, editor: &mut Editor, item: Item) {
    let is_playing = editor.preview.is_some() && item.kind.name() != "clip";
    if matches!(item.kind.name(), "show" | "music" | "clip")
        && ui.button(if is_playing { "Stop" } else { "Preview" }).clicked()
    {
        editor.preview =
            (!is_playing).then(|| Preview { item, since: ui.input(|input| input.time) });
        editor.shows_players_view &= item.kind.name() != "show";
    }
    if let Some(preview) = editor.preview {
        display::show(ui, editor, preview);
    }
}

/// Shows a link to each rule, bank or other item that names this one.
fn used_by(ui: &mut Ui, editor: &mut Editor, item: Item) {
    let (snapshot, id) = (editor.snapshot().clone(), Id::new("users"));
    let known = ui.data(|data| data.get_temp::<(Snapshot, Item, Vec<Item>)>(id));
    let known = known.filter(|(of, its, _)| *of == snapshot && *its == item);
    let users = known.map_or_else(|| users(&snapshot, &[item]), |(.., users)| users);
    ui.data_mut(|data| data.insert_temp(id, (snapshot.clone(), item, users.clone())));
    if users.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.label(RichText::new("Used by").small().color(DIM));
        for &user in users.iter().take(MOST_USERS) {
            let link = ui.link(RichText::new(snapshot.name(user)).small());
            if link
                .on_hover_text(gist(&snapshot, user).unwrap_or(user.kind.name().into()))
                .clicked()
            {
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
