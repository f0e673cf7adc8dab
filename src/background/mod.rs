//! Work that must not stall a frame. It is done on a thread, or in a browser by a web worker.

mod job;
#[cfg_attr(target_family = "wasm", path = "worker.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "thread.rs")]
mod platform;

pub(crate) use self::{
    job::{Effort, Job},
    platform::*,
};

/// A request that holds all that it needs. Each kind is listed in `web/worker.rs`.
pub(crate) trait Work: Portable {
    type Output: Portable;

    fn run(self) -> Self::Output;
}
