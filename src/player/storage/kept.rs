//! A small versioned JSON file that several running games may share.

use std::{
    collections::BTreeMap,
    io,
    path::{Path, PathBuf},
};

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use crate::{format::text::tidied, platform::disk};

/// A type that is kept in a versioned JSON file. Each method passes to `tell` whatever the player
/// should know, and the game goes on.
pub(crate) trait Kept: Default + Serialize + DeserializeOwned {
    /// The name of what it holds, for messages. The key of its version is this after `pinball_`.
    const NAME: &str;
    /// The version that this program writes, and the newest that it reads.
    const FORMAT: u64;

    /// Brings what an earlier release has stored up to date, before it is read.
    fn migrate(_stored: &mut Map<String, Value>) {}

    fn load(path: &Path, tell: &mut dyn FnMut(String)) -> Self {
        match read(path) {
            Err(Trouble::Damaged) => Self::update(path, |_| {}, tell),
            Err(trouble) => {
                tell(trouble.words::<Self>(path));
                None
            }
            Ok(kept) => Some(kept),
        }
        .unwrap_or_default()
    }

    /// What is in the file now, or `None` if it cannot be read. A damaged file is left as it is.
    fn peek(path: &Path) -> Option<Self> {
        read(path).ok()
    }

    /// Changes what is in the file now, which may be more than was loaded. Returns what it wrote.
    fn update(
        path: &Path,
        change: impl FnOnce(&mut Self),
        tell: &mut dyn FnMut(String),
    ) -> Option<Self> {
        let attempt = || {
            path.parent().map(disk::create_dir_all).transpose()?;
            let _lock = disk::Lock::wait_for(&beside(path, "lock"))?;
            let mut kept = match read(path) {
                Err(Trouble::Damaged) => {
                    let mut names =
                        (1..).map(|number: u64| beside(path, &format!("damaged-{number}")));
                    let aside = names.find(|name| !disk::exists(name)).unwrap_or_default();
                    disk::rename(path, &aside)?;
                    tell(format!(
                        "The {} file was damaged. It has been set aside as {}",
                        Self::NAME,
                        aside.display()
                    ));
                    Self::default()
                }
                read => read?,
            };
            change(&mut kept);
            let version = [(format!("pinball_{}", Self::NAME), Self::FORMAT)].into();
            let text = serde_json::to_string_pretty(&Versioned { version, kept: &kept });
            disk::write_atomically(path, (text.map_err(io::Error::from)? + "\n").as_bytes())?;
            Ok(kept)
        };
        attempt().map_err(|trouble: Trouble| tell(trouble.words::<Self>(path))).ok()
    }
}

/// What a file holds: its version, and then the members of what is kept.
#[derive(Serialize)]
struct Versioned<'a, T> {
    #[serde(flatten)]
    version: BTreeMap<String, u64>,
    #[serde(flatten)]
    kept: &'a T,
}

#[derive(Debug, thiserror::Error)]
enum Trouble {
    #[error("it is damaged")]
    Damaged,
    #[error("a newer version of pinball wrote it")]
    Newer,
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Trouble {
    fn words<T: Kept>(&self, path: &Path) -> String {
        format!("The {} cannot be kept in {}: {self}", T::NAME, path.display())
    }
}

fn read<T: Kept>(path: &Path) -> Result<T, Trouble> {
    let bytes = match disk::read(path, u64::MAX) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(T::default()),
        bytes => bytes?,
    };
    let mut stored: Map<String, Value> = tidied(&bytes).parse().map_err(|_| Trouble::Damaged)?;
    match stored.get(&format!("pinball_{}", T::NAME)).and_then(Value::as_u64) {
        Some(format) if format > T::FORMAT => Err(Trouble::Newer),
        Some(_) => {
            T::migrate(&mut stored);
            serde_json::from_value(stored.into()).map_err(|_| Trouble::Damaged)
        }
        None => Err(Trouble::Damaged),
    }
}

fn beside(path: &Path, suffix: &str) -> PathBuf {
    path.with_added_extension(suffix)
}
