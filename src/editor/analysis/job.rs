//! Work that is done on another thread, and again whenever what it depends on changes.

use std::{
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

/// `K` is what the work depends on. Only one runs at a time, so the changes meanwhile are skipped.
pub(super) struct Job<K, T> {
    running: Option<(K, JoinHandle<T>, Instant)>,
    /// The latest run to finish. If its thread could not start, or panicked, it has no result.
    done: Option<(K, Option<T>)>,
    ended: Option<(Instant, Duration)>,
    is_behind: bool,
}

/// How much of a core a job may have.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Effort {
    Full,
    /// It rests for twice as long as it worked, so that a drag stays smooth on two cores.
    Easy,
}

impl<K, T> Default for Job<K, T> {
    fn default() -> Self {
        Self { running: None, done: None, ended: None, is_behind: false }
    }
}

impl<K: PartialEq, T: Send + 'static> Job<K, T> {
    /// Starts the work if `key` has changed, and never blocks. With no key nothing is started.
    pub fn want(
        &mut self,
        key: Option<K>,
        effort: Effort,
        work: impl FnOnce() -> T + Send + 'static,
    ) {
        if let Some((key, thread, start)) =
            self.running.take_if(|(_, thread, _)| thread.is_finished())
        {
            self.done = Some((key, thread.join().ok()));
            self.ended = Some((Instant::now(), start.elapsed()));
        }
        let key = key.filter(|key| self.done.as_ref().is_none_or(|(done, _)| done != key));
        self.is_behind = key.is_some();
        let rests = effort == Effort::Easy
            && self.ended.is_some_and(|(end, took)| end.elapsed() < 2 * took);
        if let Some(key) = key.filter(|_| self.running.is_none() && !rests) {
            match thread::Builder::new().spawn(work) {
                Ok(thread) => self.running = Some((key, thread, Instant::now())),
                Err(_) => self.done = Some((key, None)),
            }
        }
    }

    pub fn latest(&self) -> Option<(&K, &T)> {
        self.done.as_ref().and_then(|(key, result)| Some((key, result.as_ref()?)))
    }

    /// Takes the latest result.
    pub fn take(&mut self) -> Option<T> {
        self.done.as_mut()?.1.take()
    }

    pub fn is_behind(&self) -> bool {
        self.is_behind
    }
}
