//! Changes a string's value and keeps the way that it is quoted and broken over lines.

use toml::de::DeValue;

use super::sheet::difference;
use crate::level::literal::Literal;

/// `written` is how the value `old` is written now.
pub(super) fn rewritten(written: &str, old: &str, new: &str) -> String {
    let reads_right = |attempt: &String| {
        DeValue::parse(attempt).is_ok_and(|value| value.get_ref().as_str() == Some(new))
    };
    // Only the part that differs is looked for, as escapes may hide the whole.
    let (mut gone, mut come) = difference(old, new);
    if gone.is_empty() && gone.start > 0 {
        gone.start = old.floor_char_boundary(gone.start - 1);
        come.start = gone.start;
    }
    let (piece, after) = (&old[gone.clone()], &old[gone.start..]);
    let whole = written.rfind(old).map(|start| start + gone.start);
    let from_end = after.rmatches(piece).count().saturating_sub(1);
    let part = written.rmatch_indices(piece).nth(from_end).map(|(start, _)| start);
    let attempts = whole.into_iter().chain(part).map(|start| {
        [&written[..start], &new[come.clone()], &written[start + piece.len()..]].concat()
    });
    attempts.into_iter().find(reads_right).unwrap_or_else(|| Literal::from(new).to_string())
}
