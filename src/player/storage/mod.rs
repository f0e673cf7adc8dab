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

/// The time now, as text that sorts by age.
pub(crate) fn timestamp() -> String {
    let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    humantime::format_rfc3339_micros(std::time::UNIX_EPOCH + now).to_string()
}
