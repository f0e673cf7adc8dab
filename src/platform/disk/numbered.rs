//! Names for a file whose own name may be taken.

use std::path::{Path, PathBuf};

/// `stem.extension` in a folder, and then `stem-2.extension` and so on.
pub(crate) fn numbered_paths(
    folder: &Path,
    stem: &str,
    extension: &str,
) -> impl Iterator<Item = PathBuf> {
    let numbers =
        std::iter::once(String::new()).chain((2_u64..).map(|number| format!("-{number}")));
    numbers.map(move |number| folder.join(format!("{stem}{number}.{extension}")))
}
