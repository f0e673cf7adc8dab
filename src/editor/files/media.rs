//! Puts a picture or a sound where its level will find it.

use std::path::Path;

use super::OpenFile;
use crate::{
    media::{Folder, pack},
    platform::{
        bytes::Bytes,
        disk::{self, why_unwritable},
    },
    player::platform_request::stem_for,
};

impl OpenFile {
    /// Copies a file to the level's folder or its pack, unless it is there. Returns its name there. No
    /// other file is replaced.
    pub fn keep_medium(&mut self, name: &str, bytes: &[u8]) -> Result<String, String> {
        // A browser has no folders to download, so a table with media is a pack there.
        if cfg!(target_family = "wasm") && self.pack.is_none() {
            self.become_pack()?;
        }
        let (folder, given) = (self.folder(), Path::new(name));
        if folder.read(name).is_ok_and(|own| own == bytes) && !name.contains([':', '\\']) {
            return Ok(name.into());
        }
        let stem = stem_for(&given.file_stem().unwrap_or_default().to_string_lossy());
        let extension = stem_for(&given.extension().unwrap_or_default().to_string_lossy());
        let is_taken = |name: &String| match folder.read(name) {
            Ok(own) => own != bytes,
            Err(_) => folder.path_of(name).is_some_and(|path| disk::exists(&path)),
        };
        let mut names = disk::numbered_paths(Path::new(""), &stem, &extension)
            .map(|path| path.display().to_string());
        let name = names.find(|name| !is_taken(name)).unwrap_or_default();
        match &folder {
            _ if folder.read(&name).is_ok() => {}
            Folder::Pack(old) => {
                let new = pack::with_files(old, &self.opened.bytes, vec![(&name, bytes.into())]);
                self.pack = Some(Bytes(new.map_err(|error| error.to_string())?.into()));
            }
            Folder::Disk(_) | Folder::None => {
                let path = self.path.with_file_name(&name);
                let written =
                    self.make_own_folder(&path).and_then(|()| disk::write_atomically(&path, bytes));
                written.map_err(|error| why_unwritable(&path, &error))?;
            }
        }
        Ok(name)
    }

    /// Makes it a pack with no media yet, which will be saved under a name of its own.
    fn become_pack(&mut self) -> Result<(), String> {
        let empty = pack::write(&self.opened.bytes, &[]).map_err(|error| error.to_string())?;
        let (folder, stem) = (
            self.path.with_file_name(""),
            self.path.file_stem().unwrap_or_default().to_string_lossy(),
        );
        let free =
            disk::numbered_paths(&folder, &stem, pack::EXTENSION).find(|path| !disk::exists(path));
        (self.path, self.on_disk, self.pack) =
            (free.unwrap_or_default(), None, Some(Bytes(empty.into())));
        Ok(())
    }
}
