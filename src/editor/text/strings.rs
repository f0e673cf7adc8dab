//! Changes a string's value and keeps the way that it is quoted and broken over lines.

use toml::de::DeValue;

use super::snapshot::difference;
use crate::format::literal::Literal;

/// The TOML for the string `new`, in the manner of `written`, which is that for `old`. A string
/// with any escape but a backslash at the end of a line is written afresh.
pub(super) fn rewritten(written: &str, old: &str, new: &str) -> String {
    let reads_right = |attempt: &String| {
        DeValue::parse(attempt).is_ok_and(|value| value.get_ref().as_str() == Some(new))
    };
    in_place(written, old, new)
        .filter(reads_right)
        .unwrap_or_else(|| Literal::from(new).to_string())
}

fn in_place(written: &str, old: &str, new: &str) -> Option<String> {
    let (mut plain, mut breaks, mut rest) = (String::new(), Vec::new(), written);
    while let Some(at) = rest.find("\\\n") {
        let after = rest[at + 1..].trim_start();
        plain.push_str(&rest[..at]);
        breaks.push((plain.len(), &rest[at..rest.len() - after.len()]));
        rest = after;
    }
    plain.push_str(rest);

    let (start, (gone, come)) = (plain.rfind(old)?, difference(old, new));
    let mut text = [&plain[..start], new, &plain[start + old.len()..]].concat();
    for (at, backslash) in breaks.into_iter().rev() {
        let at = match at.checked_sub(start + gone.start) {
            None | Some(0) => at,
            Some(within) if within >= gone.len() => at + come.len() - gone.len(),
            // A line break inside the change stays the same number of words from its end.
            Some(within) => {
                let words = old[gone.start + within..gone.end].matches(' ').count();
                let blank = new[..come.end].rmatch_indices(' ').nth(words);
                start + blank.map_or(come.start, |(at, _)| come.start.max(at + 1))
            }
        };
        // A backslash would swallow the blanks after it.
        text.insert_str(text.len() - text.get(at..)?.trim_start().len(), backslash);
    }
    Some(text)
}
