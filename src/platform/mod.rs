//! What differs between a desktop and a browser: files, background work and the page.

pub(crate) mod background;
pub(crate) mod bytes;
pub(crate) mod disk;
#[cfg(target_family = "wasm")]
pub(crate) mod page;
