//! Opens a file, starts a new table, or makes a copy of a level that cannot be saved over.

use std::{
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use super::{Layout, Note, OpenFile, Version, drafts::Drafts, subject};
use crate::{
    editor::text::Document,
    format::text::without_schema,
    level::{LevelError, LevelSource, read_file, watcher::FileWatcher},
    platform::{
        bytes::Bytes,
        disk::{self, behind_links},
    },
    player::Home,
};

/// What a file that does not exist yet starts as, until the author has chosen.
const FIRST: &str = Layout::ALL[0].text;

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
                let bytes = read_file(path).unwrap_or_else(|_| FIRST.into());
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
                let work = Self { began_as_layout: true, ..holding(FIRST.into())? };
                Ok(work.telling("This is a new table. Saving writes its file."))
            }
            Err(error) => Err(source.unreadable(&error)),
        }
    }

    /// A new table, which will be saved among the user's own.
    pub fn of_layout(layout: &Layout, home: Option<Home>) -> Result<Self, LevelError> {
        let source = LevelSource::File(free_path("table", "toml", home.as_ref()));
        let mut work = Self::new(source, PathBuf::new(), layout.text.into(), home)?;
        work.copy_of = Some("table".into());
        work.name_copy();
        Ok(work.telling("This is a new table. Saving adds it to your own."))
    }

    /// Whether it is a new table with no work in it yet.
    pub fn is_untouched_layout(&self) -> bool {
        self.began_as_layout && self.on_disk.is_none() && !self.is_unsaved()
    }

    /// Makes a new table start from another layout.
    pub fn change_layout(&mut self, layout: &Layout) {
        self.document.step(self.document.snapshot().retyped(layout.text));
        self.clean = Some(self.document.snapshot().clone());
    }

    /// A copy of a replay's level, which has no file of its own.
    pub fn of_replay(text: &str, home: Option<Home>) -> Result<Self, LevelError> {
        let source = LevelSource::File(free_path("replay-copy", "toml", home.as_ref()));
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
        work.copy_of = Some(format!("{name}-copy"));
        work.name_copy();
        Ok(work)
    }

    /// Gives a copy a name that is free now. Another editor may have taken its last one.
    pub(super) fn name_copy(&mut self) {
        if let Some(name) = &self.copy_of {
            self.path = free_path(name, self.extension(), self.home.as_ref());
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
            began_as_layout: false,
        })
    }

    fn telling(self, news: &str) -> Self {
        Self { note: Some(Note::News(news.into())), ..self }
    }
}

fn can_be_made(path: &Path) -> bool {
    // A bare word is more likely a built-in level's name, misspelt.
    path.extension().is_some() && behind_links(path).parent().is_some_and(disk::is_folder)
}

/// A free name in the folder that the table chooser lists.
fn free_path(stem: &str, extension: &str, home: Option<&Home>) -> PathBuf {
    let folder = home.map(Home::levels).unwrap_or_default();
    disk::numbered_paths(&folder, stem, extension)
        .find(|path| !disk::exists(path))
        .unwrap_or_default()
}
