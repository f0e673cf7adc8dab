//! A level's text, changed in place.
//!
//! An edit replaces only the bytes of the values that it changes, which the parser locates. So
//! all else stays as its author wrote it. A parsed document that is printed again, as toml_edit's
//! is, loses line ends and reorders dotted keys.

mod address;
mod change;
mod document;
mod patch;
mod snapshot;
mod spelling;
mod strings;
mod tree;

pub(super) use self::{
    address::{Address, Step},
    change::{Change, change},
    document::{Document, Revision},
    patch::Patch,
    snapshot::{Item, Refusal, Snapshot},
    tree::Node,
};
