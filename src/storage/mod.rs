//! Writing files, and the user's folders.

mod atomic;
mod home;
mod kept;

use std::time::SystemTime;

pub use self::home::Home;
pub(crate) use self::{
    atomic::{behind_links, why_unwritable, write_atomically},
    kept::Kept,
};

/// The time now, as text that sorts by age.
pub(crate) fn timestamp() -> String {
    humantime::format_rfc3339_micros(SystemTime::now().max(SystemTime::UNIX_EPOCH)).to_string()
}
