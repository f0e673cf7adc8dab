//! Files on a disk.

pub(crate) use std::fs::{create_dir_all, remove_file, rename};
use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
    time::SystemTime,
};

pub(crate) use super::atomic::{behind_links, write_atomically};

/// Reads at most `most` bytes of a file.
pub(crate) fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Reads at most `most` bytes of a plain file in `folder`. A link that leads out of it is refused.
pub(crate) fn read_inside(folder: &Path, name: &str, most: u64) -> io::Result<Vec<u8>> {
    let path = folder.join(name).canonicalize()?;
    if !path.starts_with(folder.canonicalize()?) {
        return Err(io::Error::other("it is a link that leads out of the level's folder"));
    } else if !path.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    read(&path, most)
}

/// The files in a folder, in the order of their names.
pub(crate) fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder)?.flatten().map(|entry| entry.path());
    let mut files: Vec<_> = paths.filter(|path| path.is_file()).collect();
    files.sort();
    Ok(files)
}

/// Whether anything has this name, even a link that leads nowhere.
pub(crate) fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Whether two paths lead to one file, which need not exist yet.
pub(crate) fn is_same_file(a: &Path, b: &Path) -> bool {
    // Opening a pipe would wait for its other end.
    behind_links(a) == behind_links(b)
        || a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false)
}

pub(crate) fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

/// Whether a file lasts only as long as the program. No file on a disk does.
pub(crate) fn is_temporary(_: &Path) -> bool {
    false
}

/// A file's metadata, which changes when the file is written or replaced.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stamp {
    pub bytes: u64,
    pub modified: Option<SystemTime>,
    /// The inode and when it changed, which also shows a save that keeps the old date.
    #[cfg(unix)]
    inode: (u64, i64, i64),
}

impl Stamp {
    pub fn of(path: &Path) -> Option<Self> {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;

        let file = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        Some(Self {
            bytes: file.len(),
            modified: file.modified().ok(),
            #[cfg(unix)]
            inode: (file.ino(), file.ctime(), file.ctime_nsec()),
        })
    }
}

/// A lock on a file, which lasts until this is dropped or the program ends. Some file systems have
/// no locks, and there it is always granted: the user's data is worth more than a lock.
pub(crate) struct Lock {
    _file: File,
}

impl Lock {
    pub fn wait_for(path: &Path) -> io::Result<Self> {
        let file = File::create(path)?;
        let _ = file.lock();
        Ok(Self { _file: file })
    }

    pub fn if_free(path: &Path) -> io::Result<Self> {
        // Windows locks only a file that is open for reading or writing, and not for appending.
        let file = File::options().create(true).write(true).truncate(false).open(path)?;
        match file.try_lock() {
            Err(fs::TryLockError::WouldBlock) => Err(io::ErrorKind::WouldBlock.into()),
            _ => Ok(Self { _file: file }),
        }
    }
}
