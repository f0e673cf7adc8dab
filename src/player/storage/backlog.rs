//! The writes that have failed, which are kept to be tried again.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

/// Tries one write, and returns whether it was made. It is given a way to tell the player things.
type Attempt = Box<dyn FnMut(&mut dyn FnMut(String)) -> bool + Send + Sync>;

/// The writes to each file or folder are made in the order in which they were asked for.
#[derive(Resource, Default)]
pub(crate) struct Backlog(Vec<(PathBuf, Attempt)>);

impl Backlog {
    pub fn push(
        &mut self,
        path: PathBuf,
        attempt: impl FnMut(&mut dyn FnMut(String)) -> bool + Send + Sync + 'static,
    ) {
        self.0.push((path, Box::new(attempt)));
    }

    pub fn is_waiting_for(&self, path: &Path) -> bool {
        self.0.iter().any(|(own, _)| own == path)
    }

    /// Makes the writes that can now be made. `tell` hears each one's path, its words and whether it
    /// succeeded.
    pub fn retry(&mut self, mut tell: impl FnMut(&Path, String, bool)) {
        let mut failed = Vec::new();
        self.0.retain_mut(|(path, attempt)| {
            let mut said = Vec::new();
            let is_made = !failed.contains(path) && attempt(&mut |words| said.push(words));
            said.into_iter().for_each(|words| tell(path, words, is_made));
            if !is_made && !failed.contains(path) {
                failed.push(path.clone());
            }
            !is_made
        });
    }
}

/// Tries the writes once more if the program ends with no `AppExit`, as it does at Cmd+Q on macOS.
impl Drop for Backlog {
    fn drop(&mut self) {
        self.retry(|_, _, _| {});
    }
}
