//! Work that is done again whenever what it depends on changes.

use std::time::Duration;

use web_time::Instant;

use super::{Work, backend::Task};

/// Work that depends on a key `K`. One run goes on at a time, and keys that come and go during it
/// are skipped.
pub(crate) struct Job<K, W: Work> {
    running: Option<(K, Task<W>, Instant)>,
    /// The key and the result of the last run that finished. A run that failed has no result.
    done: Option<(K, Option<W::Output>)>,
    ended: Option<(Instant, Duration)>,
    is_behind: bool,
}

/// How much of a core a job may have.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Effort {
    Full,
    /// After each run the job rests for twice as long as it worked, so that a drag stays smooth on
    /// two cores.
    Easy,
}

impl<K, W: Work> Default for Job<K, W> {
    fn default() -> Self {
        Self { running: None, done: None, ended: None, is_behind: false }
    }
}

impl<K: PartialEq, W: Work> Job<K, W> {
    /// Starts the work if `key` has changed, and never blocks. With no key nothing is started.
    pub fn want(&mut self, key: Option<K>, effort: Effort, work: impl FnOnce(&K) -> W) {
        if let Some((key, task, start)) = self.running.take_if(|(_, task, _)| task.is_finished()) {
            self.done = Some((key, task.output()));
            self.ended = Some((Instant::now(), start.elapsed()));
        }
        let key = key.filter(|key| self.done.as_ref().is_none_or(|(done, _)| done != key));
        self.is_behind = key.is_some();
        let rests = effort == Effort::Easy
            && self.ended.is_some_and(|(end, took)| end.elapsed() < 2 * took);
        if let Some(key) = key.filter(|_| self.running.is_none() && !rests) {
            let task = Task::spawn(work(&key));
            self.running = Some((key, task, Instant::now()));
        }
    }

    pub fn latest(&self) -> Option<(&K, &W::Output)> {
        self.done.as_ref().and_then(|(key, result)| Some((key, result.as_ref()?)))
    }

    /// Takes the latest result, with the key that it is for.
    pub fn take(&mut self) -> Option<(&K, W::Output)> {
        let (key, result) = self.done.as_mut()?;
        Some((key, result.take()?))
    }

    pub fn is_behind(&self) -> bool {
        self.is_behind
    }
}
