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
    let is_digit = |byte: u8| byte.is_ascii_digit();
    let unquoted = line.split(['"', '\'']).step_by(2).collect::<String>();
    let unquoted = unquoted.split('#').next().unwrap_or_default();
    Some(if line.starts_with("```") { "remove this line, which only marks an example in Markdown".into() } else if unquoted.contains(['“', '”', '‘', '’', '„']) {
        "use straight quotes (\") in place of curly ones".into()
    } else if let Some(odd) = unquoted.chars().find(|it| matches!(it, '\u{a0}' | '\u{2000}'..='\u{2015}' | '\u{202f}' | '\u{2212}' | '\u{3000}' | '\u{feff}'..='\u{ff5e}')) {
        format!("the line holds the character U+{:04X}, which only looks like a plain one: type it again", u32::from(odd))
    } else if !value.starts_with('[') && unquoted.as_bytes().windows(3).any(|it| is_digit(it[0]) && it[1] == b',' && is_digit(it[2])) {
        "write decimals with a point, as in 0.5, and no commas between thousands".into()
    } else if cause.contains("found a table, expected a list") && line.starts_with('[') {
        format!("parts take double brackets: [{line}]")
    } else {
        return None;
    })
}
