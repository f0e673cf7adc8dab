//! Keeps a command from writing over one of its inputs, or over a file of another kind.

use std::path::{Path, PathBuf};

use crate::{
    format::text::tidied,
    level::{Level, LevelSource, read_file},
    media::pack,
    platform::disk,
};

/// The kinds of file that the program writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    Level,
    Pack,
    Replay,
    Png,
    Svg,
    Wav,
}

impl FileKind {
    /// What a file is, by its contents. A level with mistakes is a level.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        if pack::is_pack(bytes) {
            return pack::level(bytes).is_ok().then_some(Self::Pack);
        }
        match infer::get(bytes).map(|format| format.extension()) {
            Some("png") => return Some(Self::Png),
            Some("wav") => return Some(Self::Wav),
            _ => {}
        }
        let text = tidied(bytes);
        let has_key = |key: &str| {
            let mut keys = text.lines().filter_map(|line| line.split_once('='));
            keys.any(|(name, _)| name.trim().trim_matches(['"', '\'']) == key)
        };
        match text.trim_start().chars().next() {
            _ if text.contains('\0') => None,
            Some('{') => text.contains("\"pinball_replay\"").then_some(Self::Replay),
            Some('<') => (text.contains("<svg") && !text.contains("<html")).then_some(Self::Svg),
            // Any two of the three keys that every level has.
            _ => (["format", "name", "size"].into_iter().filter(|key| has_key(key)).count() >= 2
                && !text.contains("```"))
            .then_some(Self::Level),
        }
    }

    fn words(self) -> &'static str {
        match self {
            Self::Level => "a level",
            Self::Pack => "a pack",
            Self::Replay => "a replay",
            Self::Png => "a PNG picture",
            Self::Svg => "an SVG picture",
            Self::Wav => "a WAV file",
        }
    }
}

/// The files that one command reads or has already claimed. None of them may be claimed again.
#[derive(Default)]
pub(crate) struct Guard {
    inputs: Vec<PathBuf>,
    outputs: Vec<PathBuf>,
}

impl Guard {
    pub fn reading(inputs: impl IntoIterator<Item = PathBuf>) -> Self {
        Self { inputs: inputs.into_iter().collect(), outputs: Vec::new() }
    }

    /// A guard for a command that reads a level, and so its media too.
    pub fn reading_level(path_or_name: &Path, level: &Level) -> Self {
        let own = match LevelSource::find(path_or_name) {
            LevelSource::File(path) => Some(path),
            LevelSource::BuiltIn(_) => None,
        };
        Self::reading(own.into_iter().chain(level.file_paths()))
    }

    /// Claims `path` for a file of this `kind`.
    ///
    /// # Errors
    ///
    /// With the reason, if that would replace an input, another output or a file of another kind.
    pub fn claim(&mut self, path: &Path, kind: FileKind) -> Result<(), String> {
        let is_among =
            |others: &[PathBuf]| others.iter().any(|other| disk::is_same_file(other, path));
        // A device or a pipe holds nothing to lose, and must not be read.
        let is_other_kind = || {
            disk::Stamp::of(path).is_some()
                && !read_file(path)
                    .is_ok_and(|old| old.is_empty() || FileKind::of(&old) == Some(kind))
        };
        let reason = if is_among(&self.inputs) {
            "is an input, and would be replaced".into()
        } else if is_among(&self.outputs) {
            "is named for two outputs".into()
        } else if is_other_kind() {
            format!("already exists, and is not {}", kind.words())
        } else {
            self.outputs.push(path.into());
            return Ok(());
        };
        Err(format!("{} {reason}: choose another name", path.display()))
    }
}
