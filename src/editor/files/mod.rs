//! A document and its file: saving, changes on disk, and drafts. An author's work is never lost.

mod drafts;
mod layouts;
mod media;
mod opening;
mod saving;

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use self::drafts::Drafts;
pub(super) use self::{drafts::Offer, layouts::Layout, saving::Unsaved};
use super::text::{Document, Snapshot};
use crate::{
    level::{LevelError, LevelSource, read_file, watcher::FileWatcher},
    media::{Folder, pack},
    platform::{
        bytes::Bytes,
        disk::{self, behind_links},
    },
    player::Home,
};

pub(super) struct OpenFile {
    pub document: Document,
    /// The latest thing to tell the author.
    pub note: Option<Note>,
    /// Work that an earlier run left unsaved, kept until the author restores or discards it.
    offer: Option<Offer>,
    /// What another program has saved over unsaved work, until the author chooses.
    conflict: Option<Version>,
    /// What was opened or last saved, which for a copy is not the file at `path`.
    source: LevelSource,
    path: PathBuf,
    /// The snapshot that counts as saved.
    clean: Option<Snapshot>,
    /// The bytes at `path` when they were last read or written.
    on_disk: Option<Bytes>,
    /// The file as it was opened. Bytes that are invalid in their encoding could not be written
    /// from the text.
    opened: Version,
    watcher: FileWatcher,
    drafts: Drafts,
    home: Option<Home>,
    /// The pack that has the level's media, if they are in one.
    pack: Option<Bytes>,
    /// The stem of the name for a copy or a new table, until it is saved. Meanwhile `path` is only a
    /// suggestion.
    copy_of: Option<String>,
    /// Whether it began as a layout, and not as a file.
    began_as_layout: bool,
}

/// The contents of a level file or a pack.
#[derive(Clone)]
struct Version {
    snapshot: Snapshot,
    /// The bytes of the level, which in a pack are only a part of the `file`.
    bytes: Vec<u8>,
    file: Bytes,
}

impl Version {
    fn read(file: Bytes) -> Result<Self, LevelError> {
        let bytes = match pack::is_pack(&file) {
            true => pack::level(&file).map_err(|cause| LevelError::of_file(cause, None))?,
            false => file.to_vec(),
        };
        Ok(Self { snapshot: Snapshot::read(&bytes)?, bytes, file })
    }

    fn pack(&self) -> Option<Bytes> {
        pack::is_pack(&self.file).then(|| self.file.clone())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Note {
    News(String),
    Trouble(String),
}

impl OpenFile {
    pub fn source(&self) -> &LevelSource {
        &self.source
    }

    /// Where the level's media are.
    pub fn folder(&self) -> Folder {
        self.pack.clone().map_or_else(|| Folder::of(&self.path), Folder::Pack)
    }

    fn extension(&self) -> &'static str {
        if self.pack.is_some() { pack::EXTENSION } else { "toml" }
    }

    /// Where a save goes.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn is_unsaved(&self) -> bool {
        self.clean.as_ref() != Some(self.document.snapshot())
    }

    /// Whether the level's source holds exactly the document's text.
    pub fn matches_source(&self) -> bool {
        let is_copy = match &self.source {
            LevelSource::BuiltIn(_) => true,
            LevelSource::File(path) => disk::is_temporary(path) && disk::exists(path),
        };
        !self.is_unsaved() && (self.on_disk.is_some() || is_copy)
    }

    pub fn offer(&self) -> Option<&Offer> {
        self.offer.as_ref()
    }

    pub fn has_conflict(&self) -> bool {
        self.conflict.is_some()
    }

    /// Watches the file and keeps the draft up to date. `now` may be on any steady clock.
    pub fn poll(&mut self, now: Duration) {
        if self.copy_of.is_none() && self.watcher.poll(&self.path, now) {
            self.look_at_disk();
        }
        if self.drafts.is_due(now) {
            self.keep_draft();
        }
    }

    pub fn keep_draft(&mut self) {
        let unsaved = self.is_unsaved().then(|| self.document.snapshot());
        if let Err(trouble) = self.drafts.keep(unsaved) {
            self.note =
                Some(Note::Trouble(format!("Unsaved work would not survive a crash: {trouble}")));
        }
    }

    /// Gives up the unsaved work, with its draft.
    pub fn abandon(&mut self) {
        self.clean = Some(self.document.snapshot().clone());
        self.keep_draft();
    }

    /// Restores the offered draft as an undo step, or discards it.
    pub fn answer_offer(&mut self, takes: bool) {
        let Some(offer) = self.offer.take() else { return };
        if takes {
            self.document.step(self.document.snapshot().retyped(&offer.text));
        }
        if !takes || self.drafts.keep(Some(self.document.snapshot())).is_ok() {
            offer.discard();
        }
    }

    /// Resolves a conflict with the disk. The version that is not chosen is one undo away.
    pub fn answer_conflict(&mut self, keeps_own: bool) {
        let Some(theirs) = self.conflict.take() else { return };
        let own = self.document.snapshot().clone();
        self.take(theirs);
        if keeps_own {
            self.document.step(own);
        }
    }

    fn look_at_disk(&mut self) {
        let bytes = read_file(&self.path).ok().map(|bytes| Bytes(bytes.into()));
        if bytes == self.on_disk {
            return self.conflict = None;
        }
        match bytes.clone().and_then(|file| Version::read(file).ok()) {
            Some(theirs) if self.is_unsaved() && theirs.snapshot != *self.document.snapshot() => {
                self.conflict = Some(theirs)
            }
            Some(theirs) => {
                self.take(theirs);
                self.note = Some(Note::News(
                    "The file has changed on disk, and is shown as it is now.".into(),
                ));
            }
            None => {
                (self.clean, self.on_disk, self.conflict) = (None, bytes, None);
                let words = "The file has gone from the disk, or is no longer text. Saving writes it again.";
                self.note = Some(Note::Trouble(words.into()));
            }
        }
    }

    fn take(&mut self, theirs: Version) {
        self.document.step(theirs.snapshot.clone());
        (self.clean, self.on_disk) = (Some(theirs.snapshot.clone()), Some(theirs.file.clone()));
        (self.pack, self.opened, self.conflict) = (theirs.pack(), theirs, None);
    }
}

/// The name that a draft is filed under, which is the same however the file is reached.
fn subject(source: &LevelSource) -> String {
    match source {
        LevelSource::BuiltIn(level) => level.name.into(),
        LevelSource::File(path) => behind_links(path).display().to_string(),
    }
}
