//! The editor with no window.

mod bench;
mod files;
mod screen;
mod shapes;
mod switch;
mod text;

use super::{
    schema::Kind,
    shapes::Keyed,
    text::{Item, Sheet},
};
use crate::level::{BuiltIn, Level};

const HEAD: &str = "format = 1\nname = \"Test\"\nsize = [500, 1000]\n";
const STARTER: &str = BuiltIn::ALL[0].text;

fn sheet(text: impl AsRef<[u8]>) -> Sheet {
    Sheet::read(text.as_ref()).unwrap()
}

/// A table 500 mm wide with these parts.
fn table(parts: &str) -> Sheet {
    sheet(format!("{HEAD}{parts}"))
}

/// The text of its parts.
fn parts(sheet: &Sheet) -> &str {
    sheet.text().strip_prefix(HEAD).unwrap()
}

fn kind(name: &str) -> Kind {
    Kind::named(name).unwrap()
}

fn named(sheet: &Sheet, name: &str) -> Item {
    sheet.items().find(|&item| sheet.name(item) == name).unwrap()
}

fn keys<'a>(sheet: &'a Sheet, name: &str) -> Keyed<'a> {
    Keyed::new(sheet, named(sheet, name)).unwrap()
}

#[track_caller]
fn level(sheet: &Sheet) -> Level {
    Level::parse(sheet.text()).unwrap_or_else(|error| panic!("{error}\n{}", sheet.text()))
}

/// The lines that differ between two texts of as many lines, as the second has them.
#[track_caller]
fn changed_lines<'a>(before: &str, after: &'a str) -> Vec<&'a str> {
    assert_eq!(before.lines().count(), after.lines().count());
    before.lines().zip(after.lines()).filter(|(old, new)| old != new).map(|(_, new)| new).collect()
}
