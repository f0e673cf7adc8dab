//! Writing files, and the user's folders.

mod atomic;
mod home;
mod kept;

pub use self::home::Home;
pub(crate) use self::{
    atomic::{behind_links, why_unwritable, write_atomically},
    kept::Kept,
};
