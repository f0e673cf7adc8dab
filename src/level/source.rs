//! Where a level comes from: the program itself, or a file.

use std::{
    fmt, io,
    path::{Path, PathBuf},
};

use super::{Level, LevelError};
use crate::{
    format::{error::suggest, limits},
    media::{Folder, pack},
    platform::disk,
};

/// A level that is embedded in the program.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BuiltIn {
    /// What the command line calls it.
    pub name: &'static str,
    /// Its level file.
    pub text: &'static str,
    /// Whether it is there to learn from, rather than to play.
    pub(crate) is_example: bool,
}

macro_rules! table {
    ($name:literal) => {
        BuiltIn {
            name: $name,
            text: include_str!(concat!("../../assets/levels/", $name, ".toml")),
            is_example: false,
        }
    };
}

impl BuiltIn {
    /// The commented example that a new table starts from.
    pub const STARTER: Self = Self { is_example: true, ..table!("starter") };

    /// Every built-in level: the tables, from the best for a newcomer, and then the examples.
    pub const ALL: &'static [Self] = &[
        table!("sunny-pier"),
        table!("minotaur"),
        table!("abyss"),
        table!("caldera"),
        table!("clockwork"),
        table!("night-train"),
        table!("spire"),
        Self::STARTER,
        Self { is_example: true, ..table!("pachinko") },
        Self { is_example: true, ..table!("classic") },
    ];
}

/// A built-in level or a level file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LevelSource {
    /// A level embedded in the program.
    BuiltIn(&'static BuiltIn),
    /// A file, which need not exist yet.
    File(PathBuf),
}

impl Default for LevelSource {
    fn default() -> Self {
        Self::BuiltIn(&BuiltIn::STARTER)
    }
}

impl LevelSource {
    /// The built-in level of this name, or else the file at this path. A file that is named like
    /// a built-in level is reached as `./starter`.
    pub fn find(path_or_name: impl AsRef<Path>) -> Self {
        let path = path_or_name.as_ref();
        let built_in = BuiltIn::ALL.iter().find(|level| path.as_os_str() == level.name);
        built_in.map_or_else(|| Self::File(path.into()), Self::BuiltIn)
    }

    /// Reads and checks the level now, without the asset server.
    ///
    /// # Errors
    ///
    /// If it cannot be read or is not a valid level.
    pub fn load(&self) -> Result<Level, LevelError> {
        let bytes = self.read().map_err(|error| self.unreadable(&error))?;
        Level::parse_in(&bytes, self.folder()).map_err(|error| error.named(self))
    }

    /// Where its media are, unless it is a pack.
    pub(crate) fn folder(&self) -> Folder {
        match self {
            Self::BuiltIn(_) => Folder::None,
            Self::File(path) => Folder::of(path),
        }
    }

    pub(super) fn read(&self) -> io::Result<Vec<u8>> {
        match self {
            Self::BuiltIn(level) => Ok(level.text.into()),
            Self::File(path) => read_file(path),
        }
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "the system has many other errors")]
    pub(crate) fn unreadable(&self, error: &io::Error) -> LevelError {
        let name = self.to_string();
        let error = match error.kind() {
            io::ErrorKind::NotFound if !name.contains(['/', '\\', '.']) => LevelError::of_file(
                "there is no such file or built-in level",
                Some(suggest(&name, BuiltIn::ALL.iter().map(|level| level.name))),
            ),
            io::ErrorKind::NotFound => LevelError::of_file("there is no such file", None),
            io::ErrorKind::IsADirectory => {
                LevelError::of_file("this is a folder, not a level file", None)
            }
            _ => LevelError::of_file(format!("the file cannot be read: {error}"), None),
        };
        error.named(self)
    }
}

impl fmt::Display for LevelSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BuiltIn(level) => level.name.fmt(f),
            Self::File(path) => path.display().fmt(f),
        }
    }
}

/// The `name` in a level's text, which is found without building the level.
pub(crate) fn name_in(text: &str) -> Option<String> {
    let keys = toml::de::DeTable::parse(text).ok()?;
    Some(keys.get_ref().get("name")?.get_ref().as_str()?.into())
}

/// Reads a level file or a pack. Reading stops one byte past the limit on its size.
pub(crate) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let bytes = disk::read(path, limits::FILE_BYTES as u64 + 1)?;
    let has_more = bytes.len() > limits::FILE_BYTES && pack::is_pack(&bytes);
    if has_more { disk::read(path, pack::MOST_BYTES as u64 + 1) } else { Ok(bytes) }
}
