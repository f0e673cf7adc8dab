//! The current snapshot, with its undo and redo history.

use std::{ops::Range, sync::Arc};

use super::{
    snapshot::{Snapshot, difference},
    spelling::Spelling,
};

/// A number that differs after every change to a document, an undo included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Revision(u64);

pub(crate) struct Document {
    now: Snapshot,
    /// The snapshot from before the undo step that is being made, which may be many changes long.
    settled: Snapshot,
    revision: Revision,
    past: Vec<Step>,
    future: Vec<Step>,
}

/// What turns one snapshot into another.
struct Step {
    bytes: Range<usize>,
    text: String,
    spelling: Arc<Spelling>,
}

impl Step {
    fn between(from: &Snapshot, to: &Snapshot) -> Self {
        let (bytes, new) = difference(from.text(), to.text());
        Self { bytes, text: to.text()[new].into(), spelling: to.spelling().clone() }
    }

    fn take(self, from: &Snapshot) -> Snapshot {
        let mut text = from.text().to_owned();
        text.replace_range(self.bytes, &self.text);
        Snapshot::new(text, self.spelling)
    }
}

impl Document {
    pub fn new(snapshot: Snapshot) -> Self {
        let (past, future) = (Vec::new(), Vec::new());
        Self {
            settled: snapshot.clone(),
            now: snapshot,
            revision: Revision::default(),
            past,
            future,
        }
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.now
    }

    /// The snapshot from before the undo step that is being made.
    pub fn settled(&self) -> &Snapshot {
        &self.settled
    }

    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// Changes the text. All the changes until the next [`settle`](Self::settle) are undone as one.
    pub fn change(&mut self, snapshot: Snapshot) {
        if snapshot != self.now {
            self.now = snapshot;
            self.revision.0 += 1;
        }
    }

    pub fn settle(&mut self) {
        if self.now != self.settled {
            self.past.push(Step::between(&self.now, &self.settled));
            self.future.clear();
        }
        self.settled = self.now.clone();
    }

    /// Makes one change as an undo step of its own.
    pub fn step(&mut self, snapshot: Snapshot) {
        self.settle();
        self.change(snapshot);
        self.settle();
    }

    /// Drops the changes since the last step.
    pub fn cancel(&mut self) {
        self.change(self.settled.clone());
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty() || self.now != self.settled
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty() && self.now == self.settled
    }

    pub fn undo(&mut self) {
        self.settle();
        let back = self.past.pop().map(|step| self.go(step));
        self.future.extend(back);
    }

    pub fn redo(&mut self) {
        self.settle();
        let back = self.future.pop().map(|step| self.go(step));
        self.past.extend(back);
    }

    /// Applies a change, and returns its inverse.
    fn go(&mut self, step: Step) -> Step {
        let there = step.take(&self.now);
        let back = Step::between(&there, &self.now);
        self.settled = there.clone();
        self.change(there);
        back
    }
}
