//! The place that a level's media files are read from.

use std::{
    io,
    path::{Path, PathBuf},
};

use super::pack;
use crate::{
    format::limits::MEDIUM_BYTES,
    platform::{bytes::Bytes, disk},
};

#[derive(Clone, Debug, Default)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Folder {
    /// The level came as text alone, as in a link or a replay.
    #[default]
    None,
    Disk(PathBuf),
    Pack(Bytes),
}

impl Folder {
    /// The folder that a file is in.
    pub fn of(file: &Path) -> Self {
        let folder = file.parent().filter(|parent| !parent.as_os_str().is_empty());
        Self::Disk(folder.unwrap_or(Path::new(".")).into())
    }

    /// Where a file of this name would be on the disk.
    pub fn path_of(&self, name: &str) -> Option<PathBuf> {
        if let Self::Disk(folder) = self { Some(folder.join(name)) } else { None }
    }

    /// Reads a file. Reading stops one byte past the limit on its size.
    ///
    /// # Errors
    ///
    /// With the cause, written to follow the file's name.
    pub fn read(&self, name: &str) -> Result<Vec<u8>, String> {
        let bytes = match self {
            Self::None => return Err("is missing, as the level came without its folder".into()),
            Self::Disk(folder) => disk::read_inside(folder, name, MEDIUM_BYTES as u64 + 1),
            Self::Pack(bytes) => pack::file(bytes, name),
        };
        bytes.map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => "is missing".into(),
            _ => format!("cannot be read: {error}"),
        })
    }
}
