//! Work on a thread of its own.

use std::thread::{self, JoinHandle};

use super::Work;

/// A value that can be sent to another thread.
pub(crate) trait Portable: Send + 'static {}

impl<T: Send + 'static> Portable for T {}

pub(super) struct Task<W: Work>(Option<JoinHandle<W::Output>>);

impl<W: Work> Task<W> {
    pub fn spawn(work: W) -> Self {
        Self(thread::Builder::new().spawn(|| work.run()).ok())
    }

    pub fn is_finished(&self) -> bool {
        self.0.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// The result, or `None` if the work could not start or panicked.
    pub fn output(self) -> Option<W::Output> {
        self.0?.join().ok()
    }
}
