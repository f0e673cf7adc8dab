//! Writing files, and the user's folders.

mod atomic;
mod home;
mod kept;

pub use self::home::Home;
pub(crate) use self::{atomic::write_atomically, kept::Kept};
