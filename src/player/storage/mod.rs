//! The user's folders, and the small files that are kept there.

mod backlog;
mod guard;
mod home;
mod kept;

use web_time::SystemTime;

pub use self::home::Home;
pub(crate) use self::{
    backlog::Backlog,
    guard::{FileKind, Guard},
    kept::Kept,
};

/// The time now. The standard clock does not work in a browser.
pub(crate) fn now() -> std::time::SystemTime {
    std::time::UNIX_EPOCH
        + SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default()
}

/// The time now, as text that sorts by age.
pub(crate) fn timestamp() -> String {
    humantime::format_rfc3339_micros(now()).to_string()
}
