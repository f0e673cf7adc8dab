//! Where a level comes from: the program itself, or a file.

use std::{
    fmt, io,
    path::{Path, PathBuf},
};

use super::{Level, LevelError};
use crate::{
    disk,
    format::{error::suggest, limits},
    media::{Folder, pack},
};

/// A level that is embedded in the program.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BuiltIn {
    /// What the command line calls it.
    pub name: &'static str,
    /// One line about it.
    pub summary: &'static str,
    /// Its level file.
    pub text: &'static str,
}

macro_rules! built_in {
    ($name:literal, $summary:literal) => {
        BuiltIn {
            name: $name,
            summary: $summary,
            text: include_str!(concat!("../../assets/levels/", $name, ".toml")),
        }
    };
}

impl BuiltIn {
    /// Every built-in level. The first is the one that plays by default.
    pub const ALL: &'static [Self] = &[
        built_in!(
            "starter",
            "A three-ball game on a real-sized table, commented to teach the format"
        ),
        built_in!("abyss", "A deep-sea table with two ramps, a hatch to open and a kraken to wake"),
        built_in!(
            "caldera",
            "A volcano with an upper flipper, a crater that locks balls and a long ramp"
        ),
        built_in!(
            "clockwork",
            "An old-style table with a horseshoe loop and a clock to wind to midnight"
        ),
        built_in!("pachinko", "A sandbox of pegs and ramps with balls to throw"),
        built_in!("classic", "The original sketch: one ball and one wall"),
        built_in!("sunny-pier", "A gentle machine of the 1970s, with reels and chimes"),
        built_in!(
            "night-train",
            "A deep machine of the 1990s, with a toy, a subway and jobs to pick"
        ),
        built_in!("spire", "A haunted tower of three storeys, with enemies that move"),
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
        Self::BuiltIn(&BuiltIn::ALL[0])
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

/// A file's bytes, but no more than show that there are too many.
pub(crate) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let bytes = disk::read(path, limits::FILE_BYTES as u64 + 1)?;
    let has_more = bytes.len() > limits::FILE_BYTES && pack::is_pack(&bytes);
    if has_more { disk::read(path, pack::MOST_BYTES as u64 + 1) } else { Ok(bytes) }
}
