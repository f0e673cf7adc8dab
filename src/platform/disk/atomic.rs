//! Writes a file whole or not at all.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

/// Replaces the file at `path`, or the one that it links to, keeping its permissions.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    // A device or a pipe cannot be replaced, and a read-only file should not be.
    if old.as_ref().is_some_and(|old| !old.is_file() || old.permissions().readonly()) {
        return fs::write(path, bytes);
    }
    let path = behind_links(path);
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let create = |draft: &Path| fs::File::create_new(draft);
    let mut draft = tempfile::Builder::new().prefix(".pinball-").make_in(folder, create)?;
    if let Some(old) = &old {
        // A file system that has no permissions has none to keep.
        let _ = draft.as_file().set_permissions(old.permissions());
    }
    draft.write_all(bytes)?;
    unless_unsupported(draft.as_file().sync_all())?;
    match draft.persist(&path) {
        Err(refused) if old.is_some() => overwrite(&path, bytes, refused.file),
        persisted => Ok(persisted.map(drop)?),
    }
}

/// Writes over a file that cannot be replaced, such as one that another program has open on
/// Windows. If that fails part of the way through, the `draft` is kept.
fn overwrite(path: &Path, bytes: &[u8], mut draft: NamedTempFile) -> io::Result<()> {
    let mut file = fs::File::create(path)?;
    file.write_all(bytes).and_then(|()| unless_unsupported(file.sync_all())).map_err(|error| {
        draft.disable_cleanup(true);
        io::Error::new(
            error.kind(),
            format!("{error}; the whole of it is in {}", draft.path().display()),
        )
    })
}

/// Ignores the error of a file system that cannot sync, as many network shares cannot.
fn unless_unsupported(synced: io::Result<()>) -> io::Result<()> {
    // These have no `ErrorKind`: an invalid function, an unsupported one, or no such control.
    const CODES: &[i32] = if cfg!(windows) {
        &[1, 50]
    } else if cfg!(target_os = "macos") {
        &[25, 45]
    } else {
        &[]
    };
    match synced {
        Err(error)
            if matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput) =>
        {
            Ok(())
        }
        Err(error) if error.raw_os_error().is_some_and(|code| CODES.contains(&code)) => Ok(()),
        synced => synced,
    }
}

/// The file that `path` leads to, even if a link points at one that is not there yet.
pub(crate) fn behind_links(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let start = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let last =
        std::iter::successors(Some(start), follow).take(MOST_LINKS).last().unwrap_or_default();
    let folder = last.parent().and_then(|folder| fs::canonicalize(folder).ok());
    let tidied = folder.zip(last.file_name()).map(|(folder, name)| folder.join(name));
    fs::canonicalize(&last).ok().or(tidied).unwrap_or(last)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sync_that_is_unsupported_is_no_failure() {
        let outcome = |kind: io::ErrorKind| unless_unsupported(Err(kind.into())).is_ok();
        assert!(outcome(io::ErrorKind::Unsupported) && outcome(io::ErrorKind::InvalidInput));
    }

    #[test]
    fn a_sync_to_a_full_disk_is_a_failure() {
        let outcome = |kind: io::ErrorKind| unless_unsupported(Err(kind.into())).is_ok();
        assert!(!outcome(io::ErrorKind::StorageFull));
    }

    #[test]
    fn a_file_that_cannot_be_replaced_is_written_over_and_no_draft_is_left() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("held");
        fs::write(&path, "the longer old text").unwrap();
        overwrite(&path, b"new", NamedTempFile::new_in(&folder).unwrap()).unwrap();
        assert_eq!(fs::read(path).unwrap(), b"new");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
