//! Writes a document to its file, or to another.

use std::path::{Path, PathBuf};

use super::{Note, OpenFile, subject};
use crate::{
    level::{Level, LevelSource},
    media::pack,
    platform::{
        bytes::Bytes,
        disk::{self, behind_links, why_unwritable, write_atomically},
    },
    player::{
        Home,
        storage::{FileKind, Guard},
    },
};

/// Why a save did not happen.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum Unsaved {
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
    /// The file for a name that the author has typed. A pack stays a pack.
    pub fn path_for(&self, typed: &str) -> PathBuf {
        // A browser has one folder for tables, and the chooser lists them by their extensions.
        let (typed, in_browser) = (typed.trim(), cfg!(target_family = "wasm"));
        let is_name = in_browser
            || !has_extension(typed.as_ref(), "toml")
                && !has_extension(typed.as_ref(), pack::EXTENSION)
                && Path::new(typed).is_relative()
                && !behind_links(typed.as_ref()).parent().is_some_and(disk::is_folder);
        let path = match is_name {
            // In a name such as "AC/DC", the slash parts no folders.
            true => self.path.with_file_name(typed.replace(['/', '\\'], "-")),
            false => typed.into(),
        };
        if has_extension(&path, pack::EXTENSION) || path == self.path {
            path
        } else if has_extension(&path, "toml") {
            if self.pack.is_some() { path.with_extension(pack::EXTENSION) } else { path }
        } else if is_name || self.pack.is_some() {
            path.with_added_extension(self.extension())
        } else {
            path
        }
    }

    /// The name that *Save as* starts with.
    pub fn usual_name(&self) -> String {
        let whole = self.path.as_os_str();
        if cfg!(target_family = "wasm") { self.path.file_name().unwrap_or(whole) } else { whole }
            .display()
            .to_string()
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

    /// Makes the folder of the user's own tables, if that is where `path` is.
    pub(super) fn make_own_folder(&self, path: &Path) -> std::io::Result<()> {
        let own =
            self.home.as_ref().map(Home::levels).filter(|levels| path.parent() == Some(levels));
        own.map_or(Ok(()), disk::create_dir_all)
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
        self.make_own_folder(&path)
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
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
