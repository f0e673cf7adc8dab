//! The editor with no window.

mod arranging;
mod files;
mod mending;
mod reuse;
mod rig;
mod screen;
mod sentences;
mod shapes;
mod switch;
mod text;
mod tools;

use super::{
    schema::Kind,
    shapes::Keyed,
    text::{Item, Snapshot},
};
use crate::level::{BuiltIn, Level};

const HEAD: &str = "format = 1\nname = \"Test\"\nsize = [500, 1000]\n";
const STARTER: &str = BuiltIn::STARTER.text;

fn snapshot(text: impl AsRef<[u8]>) -> Snapshot {
    Snapshot::read(text.as_ref()).unwrap()
}

/// A table 500 mm wide with these parts.
fn table(parts: &str) -> Snapshot {
    snapshot(format!("{HEAD}{parts}"))
}

/// The text of its parts.
fn parts(snapshot: &Snapshot) -> &str {
    snapshot.text().strip_prefix(HEAD).unwrap()
}

fn kind(name: &str) -> Kind {
    Kind::named(name).unwrap()
}

fn named(snapshot: &Snapshot, name: &str) -> Item {
    snapshot.items().find(|&item| snapshot.name(item) == name).unwrap()
}

fn keys<'a>(snapshot: &'a Snapshot, name: &str) -> Keyed<'a> {
    Keyed::new(snapshot, named(snapshot, name)).unwrap()
}

#[track_caller]
fn level(snapshot: &Snapshot) -> Level {
    Level::parse(snapshot.text()).unwrap_or_else(|error| panic!("{error}\n{}", snapshot.text()))
}

/// The lines that differ between two texts of as many lines, as the second has them.
#[track_caller]
fn changed_lines<'a>(before: &str, after: &'a str) -> Vec<&'a str> {
    assert_eq!(before.lines().count(), after.lines().count());
    before.lines().zip(after.lines()).filter(|(old, new)| old != new).map(|(_, new)| new).collect()
}
