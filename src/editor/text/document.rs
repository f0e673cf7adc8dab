//! A sheet with its past and its future.

use std::{ops::Range, sync::Arc};

use super::{
    sheet::{Sheet, difference},
    spelling::Spelling,
};

/// It differs after every change to a document, an undo included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Revision(u64);

pub(crate) struct Document {
    now: Sheet,
    /// As it was before the step that is being made, which may be many changes long.
    settled: Sheet,
    revision: Revision,
    past: Vec<Step>,
    future: Vec<Step>,
}

/// What turns one sheet into another.
struct Step {
    bytes: Range<usize>,
    text: String,
    spelling: Arc<Spelling>,
}

impl Step {
    fn between(from: &Sheet, to: &Sheet) -> Self {
        let (bytes, new) = difference(from.text(), to.text());
        Self { bytes, text: to.text()[new].into(), spelling: to.spelling().clone() }
    }

    fn take(self, from: &Sheet) -> Sheet {
        let mut text = from.text().to_owned();
        text.replace_range(self.bytes, &self.text);
        Sheet::new(text, self.spelling)
    }
}

impl Document {
    pub fn new(sheet: Sheet) -> Self {
        let (past, future) = (Vec::new(), Vec::new());
        Self { settled: sheet.clone(), now: sheet, revision: Revision::default(), past, future }
    }

    pub fn sheet(&self) -> &Sheet {
        &self.now
    }

    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// All the changes until the next [`settle`](Self::settle) are undone as one.
    pub fn change(&mut self, sheet: Sheet) {
        if sheet != self.now {
            self.now = sheet;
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

    /// One change as a step of its own.
    pub fn step(&mut self, sheet: Sheet) {
        self.settle();
        self.change(sheet);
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

    /// Returns the way back.
    fn go(&mut self, step: Step) -> Step {
        let there = step.take(&self.now);
        let back = Step::between(&there, &self.now);
        self.settled = there.clone();
        self.change(there);
        back
    }
}
