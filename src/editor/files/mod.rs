//! A document and its file: saving, changes on disk, and drafts. An author's work is never lost.

mod drafts;

use std::{
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use self::drafts::Drafts;
pub(super) use self::drafts::Offer;
use super::text::{Document, Snapshot};
use crate::{
    format::text::without_schema,
    level::{Level, LevelError, LevelSource, read_file, watcher::FileWatcher},
    media::{Folder, pack},
    platform::{
        bytes::Bytes,
        disk::{self, behind_links, why_unwritable, write_atomically},
    },
    player::{
        Home,
        storage::{FileKind, Guard},
    },
};

/// What a file that does not exist yet starts as.
const BLANK: &str = include_str!("../../../assets/blank.toml");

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
    /// The name of the level that this is a copy of, until it is saved. Meanwhile `path` is only a
    /// suggestion.
    copy_of: Option<String>,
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

/// Why a save did not happen.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(super) enum Unsaved {
    #[error("{0}. Your work is still here: save it under another name.")]
    Failed(String),
    #[error("{0}.")]
    Refused(String),
    #[error("The file has changed on disk, so it has not been saved over.")]
    Conflict,
    #[error("There is already a file of that name.")]
    Exists,
}

impl OpenFile {
    /// Opens a level, even one with mistakes. A file that does not exist is a new table, if its
    /// folder exists.
    pub fn open(source: &LevelSource, home: Option<Home>) -> Result<Self, LevelError> {
        let path = match source {
            LevelSource::BuiltIn(level) => {
                let work = Self::copy(
                    source.clone(),
                    level.name,
                    without_schema(level.text).into(),
                    home,
                )?;
                return Ok(work.telling("This is a copy, as a built-in table cannot be changed."));
            }
            LevelSource::File(path) if disk::is_temporary(path) => {
                // A draft can outlive the link that its table came from.
                let bytes = read_file(path).unwrap_or_else(|_| BLANK.into());
                let name = path.file_stem().unwrap_or_default().to_string_lossy();
                let work = Self::copy(source.clone(), &name, bytes, home)?;
                return Ok(work.telling("This is a copy. Saving adds it to your own tables."));
            }
            LevelSource::File(path) => path,
        };
        // The watcher is made first, so that no change falls between it and the reading.
        let watcher = FileWatcher::from_now(path, Duration::ZERO);
        let holding = |bytes| Self::new(source.clone(), path.clone(), bytes, home);
        match read_file(path) {
            Ok(bytes) => {
                let work = holding(bytes)?;
                Ok(Self { on_disk: Some(work.opened.file.clone()), watcher, ..work })
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound && can_be_made(path) => {
                Ok(holding(BLANK.into())?.telling("This is a new table. Saving writes its file."))
            }
            Err(error) => Err(source.unreadable(&error)),
        }
    }

    /// A copy of a replay's level, which has no file of its own.
    pub fn of_replay(text: &str, home: Option<Home>) -> Result<Self, LevelError> {
        let source = LevelSource::File(copy_path("replay", "toml", home.as_ref()));
        let work = Self::copy(source, "replay", without_schema(text).into(), home)?;
        Ok(work.telling("This is a copy of the replay's table."))
    }

    /// A document that will be saved among the user's own tables.
    fn copy(
        source: LevelSource,
        name: &str,
        bytes: Vec<u8>,
        home: Option<Home>,
    ) -> Result<Self, LevelError> {
        let mut work = Self::new(source, PathBuf::new(), bytes, home)?;
        work.copy_of = Some(name.into());
        work.name_copy();
        Ok(work)
    }

    /// Gives a copy a name that is free now. Another editor may have taken its last one.
    fn name_copy(&mut self) {
        if let Some(name) = &self.copy_of {
            self.path = copy_path(name, self.extension(), self.home.as_ref());
        }
    }

    /// A document that has no file at `path` yet.
    fn new(
        source: LevelSource,
        path: PathBuf,
        bytes: Vec<u8>,
        home: Option<Home>,
    ) -> Result<Self, LevelError> {
        let opened = Version::read(Bytes(bytes.into())).map_err(|error| error.named(&source))?;
        let snapshot = opened.snapshot.clone();
        let drafts = Drafts::new(home.as_ref().map(Home::drafts), subject(&source));
        Ok(Self {
            document: Document::new(snapshot.clone()),
            note: None,
            offer: drafts.find(snapshot.text()),
            conflict: None,
            source,
            path,
            clean: Some(snapshot),
            on_disk: None,
            pack: opened.pack(),
            opened,
            watcher: FileWatcher::default(),
            drafts,
            home,
            copy_of: None,
        })
    }

    fn telling(self, news: &str) -> Self {
        Self { note: Some(Note::News(news.into())), ..self }
    }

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

    /// The file for a name that the author has typed. A pack stays a pack.
    pub fn path_for(&self, typed: &str) -> PathBuf {
        // A browser has one folder for tables, and the chooser lists them by their extensions.
        let (typed, in_browser) = (Path::new(typed.trim()), cfg!(target_family = "wasm"));
        let path = match in_browser {
            true => self.path.with_file_name(typed.file_name().unwrap_or_default()),
            false => typed.into(),
        };
        if has_extension(&path, pack::EXTENSION) || path == self.path {
            path
        } else if has_extension(&path, "toml") {
            if self.pack.is_some() { path.with_extension(pack::EXTENSION) } else { path }
        } else if in_browser || self.pack.is_some() {
            path.with_added_extension(self.extension())
        } else {
            path
        }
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

    pub fn save(&mut self) -> Result<(), Unsaved> {
        if self.copy_of.is_some() {
            self.name_copy();
        } else if self.is_unsaved() || self.on_disk.is_some() {
            self.look_at_disk();
        }
        match self.on_disk {
            _ if self.has_conflict() => Err(Unsaved::Conflict),
            Some(_) if !self.is_unsaved() => {
                self.note = Some(Note::News("There is nothing new to save.".into()));
                Ok(())
            }
            None if disk::exists(&behind_links(&self.path)) => Err(Unsaved::Exists),
            _ => self.write(self.path.clone()),
        }
    }

    pub fn save_as(&mut self, path: &Path, may_replace: bool) -> Result<(), Unsaved> {
        match disk::exists(&behind_links(path)) {
            true if behind_links(path) == behind_links(&self.path) && self.on_disk.is_some() => {
                self.save()
            }
            true if !may_replace => Err(Unsaved::Exists),
            _ => {
                let kind = if self.is_packed_at(path) { FileKind::Pack } else { FileKind::Level };
                Guard::default().claim(path, kind).map_err(Unsaved::Refused)?;
                self.write(path.into())
            }
        }
    }

    /// Whether what is saved at `path` is a pack.
    fn is_packed_at(&self, path: &Path) -> bool {
        let is_own = path == self.path && self.on_disk.is_some();
        self.pack.is_some() || !is_own && has_extension(path, pack::EXTENSION)
    }

    /// A pack of the document, whose file has these `bytes`, and of its media.
    fn packed(&self, bytes: &[u8]) -> Result<Vec<u8>, String> {
        match &self.pack {
            Some(pack) => pack::with_level(pack, bytes).map_err(|error| error.to_string()),
            None => Level::parse_in(bytes, self.folder()).map_err(|_| "it has errors")?.to_pack(),
        }
    }

    fn write(&mut self, path: PathBuf) -> Result<(), Unsaved> {
        self.document.settle();
        let snapshot = self.document.snapshot().clone();
        let (bytes, is_recoded) = if snapshot == self.opened.snapshot {
            (self.opened.bytes.clone(), false)
        } else {
            snapshot.bytes()
        };
        let is_packed = self.is_packed_at(&path);
        let unpackable = |cause| Unsaved::Failed(format!("The table cannot be packed: {cause}"));
        let file = if is_packed { self.packed(&bytes).map_err(unpackable)? } else { bytes };
        let own_folder =
            self.home.as_ref().map(Home::levels).filter(|levels| path.parent() == Some(levels));
        (own_folder.map_or(Ok(()), disk::create_dir_all))
            .and_then(|()| write_atomically(&path, &file))
            .map_err(|error| Unsaved::Failed(why_unwritable(&path, &error)))?;
        let why =
            if is_recoded { ", as UTF-8: its old encoding lacks some of its letters" } else { "" };
        self.note = Some(Note::News(format!("Saved {}{why}.", path.display())));
        let file = Bytes(file.into());
        (self.pack, self.copy_of) = (is_packed.then(|| file.clone()), None);
        (self.clean, self.on_disk, self.conflict) = (Some(snapshot), Some(file), None);
        (self.source, self.path) = (LevelSource::File(path.clone()), path);
        self.drafts.subject = subject(&self.source);
        self.keep_draft();
        Ok(())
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

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

fn can_be_made(path: &Path) -> bool {
    // A bare word is more likely a built-in level's name, misspelt.
    path.extension().is_some() && behind_links(path).parent().is_some_and(disk::is_folder)
}

/// A free name in the folder that the table chooser lists.
fn copy_path(name: &str, extension: &str, home: Option<&Home>) -> PathBuf {
    let folder = home.map(Home::levels).unwrap_or_default();
    let stem = format!("{name}-copy");
    disk::numbered_paths(&folder, &stem, extension)
        .find(|path| !disk::exists(path))
        .unwrap_or_default()
}

/// The name that a draft is filed under, which is the same however the file is reached.
fn subject(source: &LevelSource) -> String {
    match source {
        LevelSource::BuiltIn(level) => level.name.into(),
        LevelSource::File(path) => behind_links(path).display().to_string(),
    }
}
