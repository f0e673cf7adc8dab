//! Where a level's text refers to an id, and renaming one everywhere.

use std::collections::{HashMap, HashSet};

use serde_json::Value as Json;

use super::Keyed;
use crate::{
    editor::{
        schema::{Kind, SCHEMA},
        text::{Item, Node, Patch, Refusal, Snapshot},
    },
    format::{literal::Literal, repeated::EACH},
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
    /// `add.hits = "-id"`
    Minus,
    /// `add.id = 1`, where the node is the number.
    Key,
    /// `say = "{id}"`
    Braces,
    /// Materials have ids of their own.
    Material,
}

/// The other items that refer to any of these, each once, in the order of the text.
pub(crate) fn users(snapshot: &Snapshot, items: &[Item]) -> Vec<Item> {
    let named = items.iter().filter_map(|&item| {
        let keys = Keyed::new(snapshot, item)?;
        let id = id_of(keys)?;
        Some(names(keys, id).into_iter().chain([id.into()]).map(move |name| (name, item.kind)))
    });
    let (kinds, own): (HashMap<_, _>, HashSet<_>) =
        (named.flatten().collect(), items.iter().collect());
    let uses = |&other: &Item| {
        let mut found = Vec::new();
        let schema = &SCHEMA.json["properties"][other.kind.name()]["items"];
        snapshot.node(other).into_iter().for_each(|node| walk(schema, node, &mut found));
        found.iter().any(|found| kinds.get(found.id).is_some_and(|&kind| found.can_name(kind)))
    };
    snapshot
        .items()
        .filter(|other| !kinds.is_empty() && !own.contains(other))
        .filter(uses)
        .collect()
}

/// Gives an item another id, and changes every reference to it, its twin and the parts of its row.
pub(crate) fn rename(snapshot: &Snapshot, item: Item, id: &str) -> Result<Snapshot, Refusal> {
    let keys = Keyed::new(snapshot, item).ok_or(Refusal::NotToml)?;
    // An id with braces is also written as it stands.
    let spellings = |id: &str| [names(keys, id), vec![id.into()]].concat();
    let (old, new) = (id_of(keys).map(spellings).unwrap_or_default(), spellings(id));
    let is_rival =
        |other: &Item| *other != item && is_material(other.kind) == is_material(item.kind);
    let rivals = snapshot.items().filter(is_rival).filter_map(|other| Keyed::new(snapshot, other));
    let taken: Vec<_> =
        rivals.filter_map(|keys| Some(names(keys, id_of(keys)?))).flatten().collect();
    if new.iter().any(|name| taken.contains(name)) {
        return Err(Refusal::IdTaken);
    }
    // The references to an id that is used twice stay with the other.
    let pairs = old.iter().zip(&new).filter(|(old, _)| !taken.contains(old));
    let mut changes = Vec::from_iter(pairs.map(|(old, new)| (item.kind, old.clone(), new.clone())));
    // The ids that `each` makes from it change too.
    for other in snapshot.items().filter_map(|other| Keyed::new(snapshot, other)) {
        let Some(pattern) = id_of(other).filter(|id| id.contains(EACH) && !is_material(item.kind))
        else {
            continue;
        };
        let words =
            old.iter().zip(&new).filter(|(old, _)| words_of(other).any(|word| word == *old));
        changes.extend(words.map(|(old, new)| {
            (other.item.kind, pattern.replace(EACH, old), pattern.replace(EACH, new))
        }));
    }
    let renamed = |found: &Reference| {
        changes
            .iter()
            .find(|(kind, old, _)| old == found.id && found.can_name(*kind))
            .map(|(.., new)| new)
    };
    let mut found = Vec::new();
    walk(&SCHEMA.json, snapshot.root(), &mut found);
    found.retain(|found| renamed(found).is_some());
    found.dedup_by(|a, b| std::ptr::eq(a.node, b.node) && a.form == b.form);
    Patch::make(snapshot, |patch| {
        patch.set(keys.node, &["id"], &id.into());
        for (reference, new) in found.iter().filter_map(|found| Some((found, renamed(found)?))) {
            match reference.form {
                Form::Value | Form::Material => patch.replace(reference.node, &new[..].into()),
                Form::Minus => patch.replace(reference.node, &Literal::Text(format!("-{new}"))),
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
            Form::Value | Form::Minus => !is_material(kind),
            Form::Key => {
                !is_material(kind)
                    && (!kind.is_placed()
                        || self.node.text().is_some_and(|text| text.starts_with('#')))
            }
            Form::Braces => !is_material(kind) && !kind.is_placed(),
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
    if id.contains(EACH) && words_of(keys).next().is_some() {
        return words_of(keys).map(|word| id.replace(EACH, word)).collect();
    }
    [id.to_owned()].into_iter().chain(twin).flat_map(with_row).collect()
}

/// The words of an item's `each`.
fn words_of<'a>(keys: Keyed<'a>) -> impl Iterator<Item = &'a str> {
    let each = keys.node.get("each").into_iter();
    each.flat_map(|each| each.items().iter().chain([each])).filter_map(Node::text)
}

/// Finds the references in a value that has this `schema`.
fn walk<'a>(schema: &Json, node: &'a Node, found: &mut Vec<Reference<'a>>) {
    let one = schema["anyOf"].get(0).or(schema.get("items")).unwrap_or(schema);
    node.items().iter().for_each(|item| walk(one, item, found));
    let mut add = |node, id, form| found.push(Reference { node, id, form });
    match (schema["x-role"].as_str().or(one["x-role"].as_str()), node.text()) {
        (Some("operand"), Some(id)) if id.starts_with('-') => add(node, &id[1..], Form::Minus),
        (Some("id" | "operand"), Some(id)) => add(node, id, Form::Value),
        (Some("material"), Some(id)) => add(node, id, Form::Material),
        (Some("message"), Some(words)) => {
            let ids = words.split('{').skip(1).filter_map(|piece| piece.split_once('}'));
            ids.for_each(|(id, _)| add(node, id, Form::Braces));
        }
        (Some("by-id"), _) => {
            node.members().iter().for_each(|(id, member)| add(member, id, Form::Key));
            node.members()
                .iter()
                .for_each(|(_, member)| walk(&one["additionalProperties"], member, found));
        }
        _ => {
            for (key, member) in node.members().iter().filter(|(key, _)| key != "id") {
                walk(&one["properties"][key], member, found);
            }
        }
    }
}
