//! Writes a file whole or not at all.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

/// Replaces the file at `path`, or the one that it links to, keeping its permissions.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    // A device or a pipe cannot be replaced, and a read-only file should not be.
    if old.as_ref().is_some_and(|old| !old.is_file() || old.permissions().readonly()) {
        return fs::write(path, bytes);
    }
    let path = behind_links(path);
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

/// A failure to write, in words.
pub(crate) fn why_unwritable(path: &Path, error: &io::Error) -> String {
    let cause = match error.kind() {
        io::ErrorKind::NotFound => "its folder does not exist".into(),
        _ => error.to_string(),
    };
    format!("{} cannot be written: {cause}", path.display())
}
