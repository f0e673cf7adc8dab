//! A file's bytes as text, however its editor saved it.

use super::{encoding::Encoding, error::LevelError, limits};

/// The text, with `\n` ending its lines.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, LevelError> {
    if bytes.len() > limits::FILE_BYTES {
        return Err(LevelError::of_file(
            format!("a level file may be at most {} MB", limits::FILE_BYTES >> 20),
            None,
        ));
    }
    let text = tidied(bytes);
    if text.contains('\0') {
        let help = "a level is a TOML text file, saved as UTF-8, UTF-16 or Windows-1252";
        return Err(LevelError::of_file("this is not a text file", Some(help.into())));
    }
    Ok(text)
}

/// Decodes any of our text files, with no limit on its size.
pub(crate) fn tidied(bytes: &[u8]) -> String {
    let text = Encoding::of(bytes).decode(bytes);
    // Some tools add a second mark, or pad the end.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\u{1a}']);
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}

/// A level's text without the first line that points an editor at the schema, if it has one.
pub(crate) fn without_schema(text: &str) -> &str {
    let after = text.strip_prefix("#:schema").map(|rest| rest.split_once('\n').unwrap_or_default());
    after.map_or(text, |(_, rest)| rest)
}
