//! Files in a browser's storage. A folder is only a prefix of a file's key.

use std::{
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use web_time::SystemTime;

use crate::platform::page;

/// The page keeps this folder's files in memory.
pub(crate) const TEMPORARY: &str = "temporary";

fn key(path: &Path) -> String {
    path.display().to_string()
}

pub(crate) fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    page::read_file(&key(path), most as f64).ok_or(io::ErrorKind::NotFound.into())
}

pub(crate) fn read_inside(folder: &Path, name: &str, most: u64) -> io::Result<Vec<u8>> {
    read(&folder.join(name), most)
}

pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    page::write_file(&key(path), bytes)
        .map_err(|reason| io::Error::other(reason.as_string().unwrap_or_default()))
}

pub(crate) fn remove_file(path: impl AsRef<Path>) -> io::Result<()> {
    page::remove_file(&key(path.as_ref()));
    Ok(())
}

pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    write_atomically(to, &read(from, u64::MAX)?)?;
    remove_file(from)
}

pub(crate) fn create_dir_all(_: impl AsRef<Path>) -> io::Result<()> {
    Ok(())
}

pub(crate) fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    Ok(page::list_files(&key(folder)).into_iter().map(PathBuf::from).collect())
}

pub(crate) fn exists(path: &Path) -> bool {
    page::file_time(&key(path)).is_some()
}

pub(crate) fn is_same_file(a: &Path, b: &Path) -> bool {
    a == b
}

pub(crate) fn is_folder(_: &Path) -> bool {
    true
}

pub(crate) fn is_temporary(path: &Path) -> bool {
    path.starts_with(TEMPORARY)
}

pub(crate) fn behind_links(path: &Path) -> PathBuf {
    path.into()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stamp {
    pub modified: Option<SystemTime>,
}

impl Stamp {
    pub fn of(path: &Path) -> Option<Self> {
        let since = Duration::from_millis(page::file_time(&key(path))? as u64);
        Some(Self { modified: SystemTime::UNIX_EPOCH.checked_add(since) })
    }
}

pub(crate) struct Lock(Option<String>);

impl Lock {
    /// Takes no lock, because a page cannot block. A page reads and rewrites a file in one step of
    /// its script, which is too quick for a person to do the same in another tab.
    pub fn wait_for(_: &Path) -> io::Result<Self> {
        Ok(Self(None))
    }

    pub fn if_free(path: &Path) -> io::Result<Self> {
        let lock = page::try_lock(&key(path)).then(|| Self(Some(key(path))));
        lock.ok_or(io::ErrorKind::WouldBlock.into())
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        self.0.iter().for_each(|path| page::unlock(path));
    }
}
