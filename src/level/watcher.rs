//! Notices that a file has been saved.
//!
//! The file is polled by its path. The system's file watchers follow the file itself, and lose it
//! when an editor saves by renaming, a link is pointed elsewhere, or the folder is on a network.

use std::{path::Path, time::Duration};

use crate::platform::disk::Stamp;

const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// Polls one file. The times that it is given must all be on one clock.
#[derive(Debug, Default)]
pub(crate) struct FileWatcher {
    reported: Option<Stamp>,
    seen: Option<Stamp>,
    next_poll: Duration,
}

impl FileWatcher {
    /// A watcher that takes the file as it is now to be unchanged.
    pub fn from_now(path: &Path, now: Duration) -> Self {
        let stamp = Stamp::of(path);
        Self { reported: stamp, seen: stamp, next_poll: now + POLL_INTERVAL }
    }

    /// Whether the file has changed. A change is reported once two polls agree, so that a
    /// half-written file is not read.
    pub fn poll(&mut self, path: &Path, now: Duration) -> bool {
        if now < self.next_poll {
            return false;
        }
        self.next_poll = now + POLL_INTERVAL;
        let stamp = Stamp::of(path);
        std::mem::replace(&mut self.seen, stamp) == stamp
            && std::mem::replace(&mut self.reported, stamp) != stamp
    }
}
