//! Parses TOML, and puts its errors in a level author's words.

use std::{collections::HashSet, ops::Range};

use toml::{Spanned, de::DeTable};

use crate::format::error::{MOST_KEPT, MOST_PROBLEMS, Problem};

pub(crate) struct Parsed<'a> {
    pub document: Spanned<DeTable<'a>>,
    pub problems: Vec<Problem>,
    /// The offsets of the values that stand in for unreadable ones.
    pub excused: HashSet<usize>,
    /// Whether the document has every line of the text in its right place.
    pub is_whole: bool,
}

/// Parses a text. A mistake within one line is reported, and that line is patched in `mended` so
/// that the rest can be read. Parsing stops at a worse error, such as a bracket left open, because
/// all that follows would look wrong.
pub(crate) fn parse<'a>(text: &'a str, mended: &'a mut String) -> Parsed<'a> {
    let (document, mut errors) = DeTable::parse_recoverable(text);
    let (mut problems, mut excused) = (Vec::new(), HashSet::new());
    if errors.is_empty() {
        return Parsed { document, problems, excused, is_whole: true };
    }
    errors.sort_by_key(|error| error.span().map(|span| span.start));
    errors.truncate(MOST_KEPT);
    errors.dedup_by_key(|error| line_at(text, error.span().unwrap_or_default().start));
    *mended = text.into();
    for error in errors.iter().take(MOST_PROBLEMS) {
        let span = error.span().unwrap_or_default();
        let line = line_at(text, span.start);
        let cause = error.message().trim();
        let help = advice(&text[line.clone()], cause);
        problems.push(Problem::at(span.clone(), cause).with_help(help));
        match value_in(&text[line.clone()]) {
            None => return Parsed { document, problems, excused, is_whole: false },
            Some(_) if cause.contains("duplicate") => {
                mended.replace_range(line.clone(), &" ".repeat(line.len()))
            }
            Some(offset) => {
                let value = line.start + offset..line.end;
                mended.replace_range(value.clone(), &format!("0{}", " ".repeat(value.len() - 1)));
                excused.insert(value.start);
            }
        }
    }
    drop(document);
    let (document, errors) = DeTable::parse_recoverable(mended);
    Parsed { document, problems, excused, is_whole: errors.is_empty() }
}

fn line_at(text: &str, offset: usize) -> Range<usize> {
    let (before, after) = text.split_at(text.floor_char_boundary(offset));
    before.rfind('\n').map_or(0, |end| end + 1)
        ..before.len() + after.find('\n').unwrap_or(after.len())
}

/// Where the value starts, if the line is a plain key with a value that ends on it.
fn value_in(line: &str) -> Option<usize> {
    let (key, value) = line.split_once('=')?;
    let plain = |byte: u8| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte);
    let (name, code) = (key.trim_matches([' ', '\t']), unquoted(value));
    let closed = code.matches(['[', '{']).count() == code.matches([']', '}']).count()
        && !value.contains("\"\"\"")
        && !value.contains("'''");
    (!name.is_empty() && name.bytes().all(plain) && closed && !value.is_empty())
        .then_some(key.len() + 1)
}

/// A line without its strings and its comment.
fn unquoted(line: &str) -> String {
    let code: String = line.split(['"', '\'']).step_by(2).collect();
    code.split('#').next().unwrap_or_default().into()
}

/// Advice on the likely mistake behind an error on `line`.
fn advice(line: &str, cause: &str) -> String {
    let line = line.trim();
    let value = line.split_once('=').map_or("", |(_, value)| value.trim());
    let code = unquoted(line);
    if line.starts_with("```") {
        "remove this line, which only marks an example in Markdown".into()
    } else if code.contains(['“', '”', '‘', '’', '„']) {
        "use straight quotes (\") in place of curly ones".into()
    } else if let Some(code) = code.chars().find(is_lookalike).map(u32::from) {
        format!(
            "the line holds the character U+{code:04X}, which only looks like a plain one: \
             type it again"
        )
    } else if cause.contains("duplicate") {
        "remove one of the two, or put a header such as [[wall]] between them".into()
    } else if !value.starts_with('[') && has_comma_between_digits(&code) {
        "write decimals with a point, as in 0.5, and no commas between thousands".into()
    } else if value.starts_with('#') {
        "put a colour in quotes, as in \"#ff8800\"".into()
    } else if value.starts_with(|letter: char| letter.is_ascii_digit())
        && value.ends_with(char::is_alphabetic)
    {
        "write the number without its unit".into()
    } else {
        "a line is `key = value` or a header, text goes in quotes, and brackets come in pairs"
            .into()
    }
}

/// The spaces, dashes and full-width forms that word processors and input methods put in.
fn is_lookalike(letter: &char) -> bool {
    matches!(letter, '\u{a0}' | '\u{202f}' | '\u{2212}' | '\u{3000}')
        || matches!(letter, '\u{2000}'..='\u{2015}' | '\u{feff}'..='\u{ff5e}')
}

fn has_comma_between_digits(text: &str) -> bool {
    text.as_bytes().windows(3).any(|bytes| matches!(bytes, [b'0'..=b'9', b',', b'0'..=b'9']))
}
