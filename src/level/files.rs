//! The media files that a level names.

use std::path::PathBuf;

use super::{Level, Problem};
use crate::{
    format::values::FileName,
    media::{Folder, Media, Medium, pack},
};

impl Level {
    /// Each place where it names a file.
    pub(crate) fn files(&self) -> &[(FileName, Medium)] {
        &self.contents.files
    }

    /// The names of those files, each once.
    pub(crate) fn file_names(&self) -> Vec<&str> {
        let names = self.files().iter().map(|(file, _)| &file.name[..]);
        std::collections::BTreeSet::from_iter(names).into_iter().collect()
    }

    pub(crate) fn media(&self) -> &Media {
        &self.media
    }

    pub(crate) fn folder(&self) -> &Folder {
        &self.folder
    }

    /// A pack of its text and the media that it names.
    ///
    /// # Errors
    ///
    /// With the cause, if one of them cannot be read.
    pub(crate) fn to_pack(&self) -> Result<Vec<u8>, String> {
        let read =
            |name| Ok((name, self.folder.read(name).map_err(|cause| format!("`{name}` {cause}"))?));
        let files: Result<Vec<_>, String> = self.file_names().into_iter().map(read).collect();
        pack::write(self.text().as_bytes(), &files?).map_err(|error| error.to_string())
    }

    /// Where those files are on the disk, or would be.
    pub(crate) fn file_paths(&self) -> Vec<PathBuf> {
        self.file_names().into_iter().filter_map(|name| self.folder.path_of(name)).collect()
    }

    /// The files that were refused as they were read.
    pub(crate) fn refused_files(&self) -> impl Iterator<Item = Problem> {
        self.files().iter().filter_map(|(file, medium)| {
            let cause = format!("`{}` {}", file.name, self.media.refusal(file, *medium)?);
            Some(Problem::at(file.span.0.clone(), cause).located_in(self.text()))
        })
    }

    /// A sentence that names the media which a copy of its text alone would lack, if it has any.
    pub(crate) fn left_out(&self) -> Option<String> {
        const NAMED: usize = 5;
        let names = self.file_names();
        let more =
            names.len().checked_sub(NAMED + 1).map(|count| format!(" and {} more", count + 1));
        let named = names[..names.len().min(NAMED)].join(", ");
        (!names.is_empty()).then(|| format!("It leaves out {named}{}.", more.unwrap_or_default()))
    }
}
