//! Writes a file whole or not at all.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

/// Replaces the file at `path`, or the one that it links to, keeping its permissions.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let old = fs::metadata(&path).ok();
    // A device or a pipe cannot be replaced, and a read-only file should not be.
    if old.as_ref().is_some_and(|old| !old.is_file() || old.permissions().readonly()) {
        return fs::write(&path, bytes);
    }
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let create = |draft: &Path| fs::File::create_new(draft);
    let mut draft = tempfile::Builder::new().prefix(".pinball-").make_in(folder, create)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
}
