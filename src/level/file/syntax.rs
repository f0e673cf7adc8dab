//! Puts the TOML reader's errors in a level author's words.

use crate::level::error::{Mistake, suggest};

pub(super) fn explain(text: &str, error: &toml::de::Error) -> Mistake {
    let span = error.span().unwrap_or_default();
    let message = error.message().trim();
    if let Some((key, known)) =
        message.strip_prefix("unknown field `").and_then(|rest| rest.rsplit_once("`, expected"))
    {
        let help = suggest(key, known.split('`').skip(1).step_by(2));
        return Mistake::new(span, format!("unknown key `{key}`")).help(help);
    }
    if let Some(key) = message.strip_prefix("missing field ") {
        return Mistake::new(span, format!("the key {key} is missing"));
    }
    let (before, after) = text.split_at(text.floor_char_boundary(span.start));
    let line = &text[before.rfind('\n').map_or(0, |end| end + 1)
        ..before.len() + after.find('\n').unwrap_or(after.len())];
    let cause = [
        ("invalid type: ", "found "),
        ("found map", "found a table"),
        ("found sequence", "found a list"),
        ("a sequence", "a list"),
    ]
    .into_iter()
    .fold(message.to_owned(), |message, (theirs, ours)| message.replace(theirs, ours));
    Mistake { help: advice(line, &cause), span, cause }
}

/// The likely slip behind an error on `line`.
fn advice(line: &str, cause: &str) -> Option<String> {
    let line = line.trim();
    let value = line.split_once('=').map_or("", |(_, value)| value.trim());
    let unquoted = line.split(['"', '\'']).step_by(2).collect::<String>();
    let unquoted = unquoted.split('#').next().unwrap_or_default();

    if line.starts_with("```") {
        Some("remove this line, which only marks an example in Markdown".into())
    } else if unquoted.contains(['“', '”', '‘', '’', '„']) {
        Some("use straight quotes (\") in place of curly ones".into())
    } else if let Some(code) = unquoted.chars().find(is_lookalike).map(u32::from) {
        Some(format!(
            "the line holds the character U+{code:04X}, which only looks like a plain one: \
             type it again"
        ))
    } else if !value.starts_with('[') && has_comma_between_digits(unquoted) {
        Some("write decimals with a point, as in 0.5, and no commas between thousands".into())
    } else if cause.contains("found a table, expected a list") && line.starts_with('[') {
        Some(format!("parts take double brackets: [{line}]"))
    } else {
        None
    }
}

/// The spaces, dashes and full-width forms that word processors and input methods put in.
fn is_lookalike(letter: &char) -> bool {
    matches!(letter, '\u{a0}' | '\u{202f}' | '\u{2212}' | '\u{3000}')
        || matches!(letter, '\u{2000}'..='\u{2015}' | '\u{feff}'..='\u{ff5e}')
}

fn has_comma_between_digits(text: &str) -> bool {
    text.as_bytes().windows(3).any(|it| matches!(it, [b'0'..=b'9', b',', b'0'..=b'9']))
}
