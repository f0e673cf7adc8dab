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
    bytes::Bytes,
    disk::{self, behind_links, why_unwritable, write_atomically},
    format::text::without_schema,
    level::{LevelError, LevelSource, read_file, watcher::FileWatcher},
    media::{Folder, pack},
    storage::Home,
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
    /// The snapshot that counts as saved, and the bytes at `path` when they were last read or written.
    clean: Option<Snapshot>,
    on_disk: Option<Vec<u8>>,
    /// Bytes that are not valid in their encoding cannot be spelt again, so these are kept.
    opened: Version,
    watcher: FileWatcher,
    drafts: Drafts,
    home: Option<Home>,
    /// The pack that this is a copy from, which still has its media.
    pack: Option<Bytes>,
}

#[derive(Clone)]
struct Version {
    snapshot: Snapshot,
    bytes: Vec<u8>,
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
    #[error("The file has changed on disk, so it has not been saved over.")]
    Conflict,
    #[error("There is already a file of that name.")]
    Exists,
}

impl OpenFile {
    /// A file with mistakes opens. One that does not exist is a new table, if its folder does.
    pub fn open(source: &LevelSource, home: Option<Home>) -> Result<Self, LevelError> {
        let path = match source {
            LevelSource::BuiltIn(level) => {
                let path = copy_path(level.name, home.as_ref());
                let work =
                    Self::new(source.clone(), path, without_schema(level.text).into(), home)?;
                return Ok(work.telling("This is a copy, as a built-in table cannot be changed."));
            }
            LevelSource::File(path) if disk::read(path, 4).is_ok_and(|it| pack::is_pack(&it)) => {
                let bytes = read_file(path).map_err(|error| source.unreadable(&error))?;
                let text = pack::level(&bytes)
                    .map_err(|it| LevelError::of_file(it, None).named(source))?;
                let name = path.file_stem().unwrap_or_default().to_string_lossy();
                let work = Self::new(source.clone(), copy_path(&name, home.as_ref()), text, home)?;
                let news =
                    "This is a copy of the pack's text. To change its media too, unzip the pack.";
                return Ok(Self { pack: Some(Bytes(bytes.into())), ..work.telling(news) });
            }
            LevelSource::File(path) if disk::is_temporary(path) => {
                let bytes = read_file(path).map_err(|error| source.unreadable(&error))?;
                let name = path.file_stem().unwrap_or_default().to_string_lossy();
                let work = Self::new(source.clone(), copy_path(&name, home.as_ref()), bytes, home)?;
                return Ok(work.telling("This is a copy. Saving adds it to your own tables."));
            }
            LevelSource::File(path) => path,
        };
        // The watcher is made first, so that no change falls between it and the reading.
        let watcher = FileWatcher::from_now(path, Duration::ZERO);
        let holding = |bytes| Self::new(source.clone(), path.clone(), bytes, home);
        match read_file(path) {
            Ok(bytes) => Ok(Self { on_disk: Some(bytes.clone()), watcher, ..holding(bytes)? }),
            Err(error) if error.kind() == io::ErrorKind::NotFound && can_be_made(path) => {
                Ok(holding(BLANK.into())?.telling("This is a new table. Saving writes its file."))
            }
            Err(error) => Err(source.unreadable(&error)),
        }
    }

    /// A copy of a replay's level, which has no file of its own.
    pub fn of_replay(text: &str, home: Option<Home>) -> Result<Self, LevelError> {
        let path = copy_path("replay", home.as_ref());
        let work =
            Self::new(LevelSource::File(path.clone()), path, without_schema(text).into(), home)?;
        Ok(work.telling("This is a copy of the replay's table."))
    }

    /// A document that has no file at `path` yet.
    fn new(
        source: LevelSource,
        path: PathBuf,
        bytes: Vec<u8>,
        home: Option<Home>,
    ) -> Result<Self, LevelError> {
        let snapshot = Snapshot::read(&bytes).map_err(|error| error.named(&source))?;
        let drafts = Drafts::new(home.as_ref().map(Home::drafts), subject(&source));
        Ok(Self {
            document: Document::new(snapshot.clone()),
            note: None,
            offer: drafts.find(snapshot.text()),
            conflict: None,
            source,
            path,
            clean: Some(snapshot.clone()),
            on_disk: None,
            opened: Version { snapshot, bytes },
            watcher: FileWatcher::default(),
            drafts,
            home,
            pack: None,
        })
    }

    fn telling(self, news: &str) -> Self {
        Self { note: Some(Note::News(news.into())), ..self }
    }

    pub fn source(&self) -> &LevelSource {
        &self.source
    }

    /// Where its media are.
    pub fn folder(&self) -> Folder {
        self.pack.clone().map_or_else(|| Folder::of(&self.path), Folder::Pack)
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
            LevelSource::File(path) => disk::is_temporary(path) || self.pack.is_some(),
        };
        !self.is_unsaved() && (self.on_disk.is_some() || is_copy)
    }

    pub fn offer(&self) -> Option<&Offer> {
        self.offer.as_ref()
    }

    pub fn has_conflict(&self) -> bool {
        self.conflict.is_some()
    }

    /// Watches the file and keeps the draft. `now` is on any one clock.
    pub fn poll(&mut self, now: Duration) {
        if self.watcher.poll(&self.path, now) {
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

    /// The author has chosen to lose what is unsaved.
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
        if self.is_unsaved() || self.on_disk.is_some() {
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
            _ => self.write(path.into()),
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
        let own_folder =
            self.home.as_ref().map(Home::levels).filter(|it| path.parent() == Some(it));
        (own_folder.map_or(Ok(()), disk::create_dir_all))
            .and_then(|()| write_atomically(&path, &bytes))
            .map_err(|error| Unsaved::Failed(why_unwritable(&path, &error)))?;
        let why =
            if is_recoded { ", as UTF-8: its old encoding lacks some of its letters" } else { "" };
        self.note = Some(Note::News(format!("Saved {}{why}.", path.display())));
        (self.clean, self.on_disk, self.conflict) = (Some(snapshot), Some(bytes), None);
        (self.source, self.path) = (LevelSource::File(path.clone()), path);
        self.drafts.subject = subject(&self.source);
        self.keep_draft();
        Ok(())
    }

    fn look_at_disk(&mut self) {
        let bytes = read_file(&self.path).ok();
        if bytes == self.on_disk {
            return self.conflict = None;
        }
        let snapshot = bytes.as_deref().and_then(|bytes| Snapshot::read(bytes).ok());
        match snapshot.zip(bytes.clone()).map(|(snapshot, bytes)| Version { snapshot, bytes }) {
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
        (self.clean, self.on_disk) = (Some(theirs.snapshot.clone()), Some(theirs.bytes.clone()));
        (self.opened, self.conflict) = (theirs, None);
    }
}

fn can_be_made(path: &Path) -> bool {
    // A bare word is more likely a built-in level's name, misspelt.
    path.extension().is_some() && behind_links(path).parent().is_some_and(disk::is_folder)
}

/// A free name in the folder that the table chooser lists.
fn copy_path(name: &str, home: Option<&Home>) -> PathBuf {
    let folder = home.map(Home::levels).unwrap_or_default();
    let numbers = std::iter::once(String::new()).chain((2_u64..).map(|it| format!("-{it}")));
    let mut paths = numbers.map(|number| folder.join(format!("{name}-copy{number}.toml")));
    paths.find(|path| !disk::exists(path)).unwrap_or_default()
}

/// The name that a draft is filed under, which is the same however the file is reached.
fn subject(source: &LevelSource) -> String {
    match source {
        LevelSource::BuiltIn(level) => level.name.into(),
        LevelSource::File(path) => behind_links(path).display().to_string(),
    }
}
