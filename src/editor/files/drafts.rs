//! Unsaved work, kept in the user's folder so that it outlives a crash or a kill.
//!
//! Each editor has a draft of its own, and holds a lock on a file beside it. A draft whose lock is
//! free has lost its editor.

use std::{
    cmp::Reverse,
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use serde::{Deserialize, Serialize};
use web_time::SystemTime;

use crate::{
    editor::text::Snapshot,
    format::text::tidied,
    platform::disk::{self, Lock, Stamp, why_unwritable, write_atomically},
};

/// The version that this program writes, and the newest that it reads.
const FORMAT: u32 = 1;

/// The time between two writes of the draft. A page gets no last frame as it closes, so there every
/// change is written at once.
const KEEP_EVERY: Duration =
    Duration::from_millis(if cfg!(target_family = "wasm") { 0 } else { 500 });

#[derive(Serialize, Deserialize)]
struct Draft {
    pinball_draft: u32,
    /// The level's full path, or a built-in level's name.
    of: String,
    text: String,
}

pub(super) struct Drafts {
    pub subject: String,
    folder: Option<PathBuf>,
    own: Option<Claim>,
    /// The text that was last written, or that failed to be.
    tried: Option<Snapshot>,
    next: Duration,
}

/// A draft's file, and the lock that says that it has an editor.
struct Claim {
    path: PathBuf,
    lock: Lock,
    is_written: bool,
}

/// A draft that has lost its editor.
pub(crate) struct Offer {
    pub text: String,
    pub age: Duration,
    claim: Claim,
}

impl Claim {
    fn on(path: PathBuf) -> io::Result<Self> {
        Ok(Self { lock: Lock::if_free(&path.with_extension("lock"))?, path, is_written: false })
    }

    fn discard(self) {
        let _ = disk::remove_file(&self.path);
        drop(self.lock);
        let _ = disk::remove_file(self.path.with_extension("lock"));
    }
}

impl Offer {
    pub(super) fn discard(self) {
        self.claim.discard();
    }
}

impl Drafts {
    pub fn new(folder: Option<PathBuf>, subject: String) -> Self {
        Self { subject, folder, own: None, tried: None, next: Duration::ZERO }
    }

    /// The newest orphaned draft that differs from `text`. An unreadable one is left as it is.
    pub fn find(&self, text: &str) -> Option<Offer> {
        let mut paths = disk::files_in(self.folder.as_ref()?).ok()?;
        let written = |path: &Path| Stamp::of(path)?.modified;
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "json"));
        paths.sort_by_key(|path| Reverse(written(path)));
        paths.into_iter().find_map(|path| {
            let draft: Draft =
                serde_json::from_str(&tidied(&disk::read(&path, u64::MAX).ok()?)).ok()?;
            let age = SystemTime::now().duration_since(written(&path)?).unwrap_or_default();
            let is_ours = draft.pinball_draft <= FORMAT && draft.of == self.subject;
            let claim = Claim::on(Some(path).filter(|_| is_ours)?).ok()?;
            if draft.text == text {
                claim.discard();
                return None;
            }
            Some(Offer { text: draft.text, age, claim })
        })
    }

    pub fn is_due(&mut self, now: Duration) -> bool {
        let is_due = now >= self.next;
        if is_due {
            self.next = now + KEEP_EVERY;
        }
        is_due
    }

    /// Brings the draft up to date. With nothing unsaved there is none.
    pub fn keep(&mut self, unsaved: Option<&Snapshot>) -> Result<(), String> {
        let is_new = std::mem::replace(&mut self.tried, unsaved.cloned()).as_ref() != unsaved;
        let (Some(snapshot), Some(folder)) = (unsaved, &self.folder) else {
            self.own.take().into_iter().for_each(Claim::discard);
            return Ok(());
        };
        // Where there are no locks, another editor may have taken the draft.
        let is_gone =
            self.own.as_ref().is_some_and(|own| own.is_written && !disk::exists(&own.path));
        if !is_new && !is_gone {
            return Ok(());
        }
        let draft =
            Draft { pinball_draft: FORMAT, of: self.subject.clone(), text: snapshot.text().into() };
        let mut write = || {
            disk::create_dir_all(folder)?;
            let fresh = || Claim::on(folder.join(format!("{:016x}.json", fastrand::u64(..))));
            let claim = self.own.take().map_or_else(fresh, Ok)?;
            let claim = self.own.insert(claim);
            let written = write_atomically(&claim.path, &serde_json::to_vec_pretty(&draft)?);
            claim.is_written = written.is_ok();
            written
        };
        write().map_err(|error| why_unwritable(folder, &error))
    }
}
