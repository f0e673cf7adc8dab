//! Files, on a disk or in a browser's storage. Both backends have the same functions.

#[cfg(not(target_family = "wasm"))]
mod atomic;
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
mod backend;
mod numbered;

use std::{io, path::Path};

pub(crate) use self::{backend::*, numbered::numbered_paths};

/// The message for a failure to write `path`.
pub(crate) fn why_unwritable(path: &Path, error: &io::Error) -> String {
    let cause = match error.kind() {
        io::ErrorKind::NotFound => "its folder does not exist".into(),
        _ => error.to_string(),
    };
    format!("{} cannot be written: {cause}", path.display())
}
