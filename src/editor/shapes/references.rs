//! Where a level's text refers to an id, and renaming one everywhere.

use serde_json::Value as Json;

use super::Keyed;
use crate::{
    editor::{
        schema::{Kind, SCHEMA},
        text::{Item, Node, Patch, Refusal, Snapshot},
    },
    parts::kind::twin_name,
};

/// One place where an id is used.
struct Reference<'a> {
    node: &'a Node,
    id: &'a str,
    form: Form,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// `hit = "id"`
    Value,
    /// `add.id = 1`, where the node is the number.
    Key,
    /// `say = "{id}"`
    Braces,
    /// Materials have ids of their own.
    Material,
}

/// The items that refer to this one, each once, in the order of the text.
pub(crate) fn users(snapshot: &Snapshot, item: Item) -> Vec<Item> {
    let Some(names) = Keyed::new(snapshot, item).and_then(|keys| Some(names(keys, id_of(keys)?)))
    else {
        return Vec::new();
    };
    let uses = |&other: &Item| {
        let mut found = Vec::new();
        let schema = &SCHEMA.json["properties"][other.kind.name()]["items"];
        snapshot.node(other).into_iter().for_each(|node| walk(schema, node, &mut found));
        found
            .iter()
            .any(|found| found.can_name(item.kind) && names.iter().any(|name| name == found.id))
    };
    snapshot.items().filter(uses).collect()
}

/// Gives an item another id, and changes every reference to it, its twin and the parts of its row.
pub(crate) fn rename(snapshot: &Snapshot, item: Item, id: &str) -> Result<Snapshot, Refusal> {
    let keys = Keyed::new(snapshot, item).ok_or(Refusal::NotToml)?;
    let (old, new) = (id_of(keys).map(|old| names(keys, old)).unwrap_or_default(), names(keys, id));
    let is_rival =
        |other: &Item| *other != item && is_material(other.kind) == is_material(item.kind);
    let rivals = snapshot.items().filter(is_rival).filter_map(|other| Keyed::new(snapshot, other));
    let taken: Vec<_> =
        rivals.filter_map(|keys| Some(names(keys, id_of(keys)?))).flatten().collect();
    if new.iter().any(|name| taken.contains(name)) {
        return Err(Refusal::IdTaken);
    }
    // The references to an id that is used twice stay with the other.
    let renamed = |id: &str| {
        let place = old.iter().position(|old| old == id && !taken.contains(old))?;
        new.get(place)
    };
    let mut found = Vec::new();
    walk(&SCHEMA.json, snapshot.root(), &mut found);
    found.retain(|found| found.can_name(item.kind) && renamed(found.id).is_some());
    found.dedup_by(|a, b| std::ptr::eq(a.node, b.node));
    Patch::make(snapshot, |patch| {
        patch.set(keys.node, &["id"], &id.into());
        for (reference, new) in found.iter().filter_map(|found| Some((found, renamed(found.id)?))) {
            match reference.form {
                Form::Value | Form::Material => patch.replace(reference.node, &new[..].into()),
                Form::Key => patch.rename_key(reference.node, new),
                Form::Braces => {
                    let [old, new] = [reference.id, new].map(|id| format!("{{{id}}}"));
                    let words = reference.node.text().unwrap_or_default().replace(&old, &new);
                    patch.replace(reference.node, &words[..].into());
                }
            }
        }
    })
}

impl Reference<'_> {
    fn can_name(&self, kind: Kind) -> bool {
        match self.form {
            Form::Value => !is_material(kind),
            Form::Key | Form::Braces => !is_material(kind) && !kind.is_placed(),
            Form::Material => is_material(kind),
        }
    }
}

pub(super) fn is_material(kind: Kind) -> bool {
    kind.name() == "material"
}

pub(super) fn id_of<'a>(keys: Keyed<'a>) -> Option<&'a str> {
    keys.node.get("id")?.text()
}

/// Every id that an item would make if its own were `id`.
pub(super) fn names(keys: Keyed, id: &str) -> Vec<String> {
    let twin = keys.flag("mirror").then(|| twin_name(id).unwrap_or(format!("{id}-mirrored")));
    let count =
        keys.number("count").filter(|&count| count > 1.0).map_or(0, |count| count.min(99.0) as u32);
    let with_row = |id: String| {
        let row: Vec<_> = (1..=count).map(|place| format!("{id}-{place}")).collect();
        [id].into_iter().chain(row)
    };
    [id.to_owned()].into_iter().chain(twin).flat_map(with_row).collect()
}

/// Finds the references in a value that has this `schema`.
fn walk<'a>(schema: &Json, node: &'a Node, found: &mut Vec<Reference<'a>>) {
    let one = schema["anyOf"].get(0).or(schema.get("items")).unwrap_or(schema);
    node.items().iter().for_each(|item| walk(one, item, found));
    let mut add = |node, id, form| found.push(Reference { node, id, form });
    match (one["x-role"].as_str(), node.text()) {
        (Some("id"), Some(id)) => add(node, id, Form::Value),
        (Some("material"), Some(id)) => add(node, id, Form::Material),
        (Some("message"), Some(words)) => {
            let ids = words.split('{').skip(1).filter_map(|piece| piece.split_once('}'));
            ids.for_each(|(id, _)| add(node, id, Form::Braces));
        }
        (Some("by-id"), _) => {
            node.members().iter().for_each(|(id, member)| add(member, id, Form::Key))
        }
        _ => {
            for (key, member) in node.members().iter().filter(|(key, _)| key != "id") {
                walk(&one["properties"][key], member, found);
            }
        }
    }
}
