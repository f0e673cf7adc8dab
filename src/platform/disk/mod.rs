//! Files, on a disk or in a browser's storage. Both backends have the same functions.

#[cfg(not(target_family = "wasm"))]
mod atomic;
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
mod backend;
mod numbered;

use std::{io, path::Path, time::Duration};

pub(crate) use self::{backend::*, numbered::numbered_paths};

/// When a file was last written, as the time since 1970. It is zero where that is not known.
pub(crate) fn written_at(path: &Path) -> Duration {
    let modified = Stamp::of(path).and_then(|stamp| stamp.modified);
    modified.and_then(|time| time.duration_since(web_time::UNIX_EPOCH).ok()).unwrap_or_default()
}

/// The message for a failure to write `path`.
pub(crate) fn why_unwritable(path: &Path, error: &io::Error) -> String {
    let cause = match error.kind() {
        io::ErrorKind::NotFound => "its folder does not exist".into(),
        _ => error.to_string(),
    };
    format!("{} cannot be written: {cause}", path.display())
}
