//! Work in a web worker. That is another instance of this program with a memory of its own, so the
//! request and its output travel as bytes.

use std::{any::type_name, marker::PhantomData};

use serde::{Serialize, de::DeserializeOwned};

use super::Work;
use crate::platform::page;

/// A value that can be sent to a web worker.
pub(crate) trait Portable: Serialize + DeserializeOwned {}

impl<T: Serialize + DeserializeOwned> Portable for T {}

pub(super) struct Task<W>(u32, PhantomData<fn() -> W>);

impl<W: Work> Task<W> {
    pub fn spawn(work: W) -> Self {
        let request = postcard::to_stdvec(&work).unwrap_or_default();
        Self(page::start_task(type_name::<W>(), &request), PhantomData)
    }

    pub fn is_finished(&self) -> bool {
        page::is_task_finished(self.0)
    }

    /// The result, or `None` if the work could not start or panicked.
    pub fn output(self) -> Option<W::Output> {
        postcard::from_bytes(&page::end_task(self.0)?).ok()
    }
}

impl<W> Drop for Task<W> {
    fn drop(&mut self) {
        page::end_task(self.0);
    }
}

/// Does the work of a request, if `name` says that it is a `W`.
pub(crate) fn serve<W: Work>(name: &str, request: &[u8]) -> Option<Vec<u8>> {
    let work: W = (name == type_name::<W>()).then(|| postcard::from_bytes(request))?.ok()?;
    postcard::to_stdvec(&work.run()).ok()
}
