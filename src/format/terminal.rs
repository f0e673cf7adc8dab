//! Makes authors' words and the names of files safe to print: control characters could drive the
//! terminal.

use std::{
    fmt::Display,
    io::{self, Write},
};

/// The words on one line, with no control characters.
pub(crate) fn printable(words: &str) -> String {
    words.replace(char::is_control, " ")
}

/// Writes a message to standard error. The terminal may be gone, and then it is lost.
pub(crate) fn tell(message: impl Display) {
    let message =
        message.to_string().replace(|letter: char| letter.is_control() && letter != '\n', " ");
    #[cfg(target_family = "wasm")]
    crate::platform::page::warn(&message);
    let _ = writeln!(io::stderr(), "{message}");
}

/// Indented JSON in which every control character is escaped. serde_json leaves those above ASCII.
pub(crate) fn json(value: &impl serde::Serialize) -> io::Result<String> {
    let text = serde_json::to_string_pretty(value)?;
    Ok(text.chars().fold(String::new(), |mut escaped, letter| {
        match letter {
            '\u{7f}'..='\u{9f}' => escaped += &format!("\\u{:04x}", u32::from(letter)),
            _ => escaped.push(letter),
        }
        escaped
    }))
}

/// An author's words on one line, cut to at most `most` letters.
pub(crate) fn cut(words: &str, most: usize) -> String {
    let mut letters = words.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let kept: String = letters.by_ref().take(most).collect();
    if letters.next().is_some() { kept + "…" } else { kept }
}
