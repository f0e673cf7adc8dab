//! Work that must not stall a frame. It is done on a thread, or in a browser by a web worker.

#[cfg_attr(target_family = "wasm", path = "worker.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "thread.rs")]
mod backend;
mod job;

pub(crate) use self::{
    backend::*,
    job::{Effort, Job},
};

/// A piece of work that owns all of its input. Each implementation is listed in `web/worker.rs`.
pub(crate) trait Work: Portable {
    type Output: Portable;

    fn run(self) -> Self::Output;
}
