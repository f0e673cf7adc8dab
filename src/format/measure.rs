//! Refuses a file that is past a limit, in one pass that keeps nothing.

use toml_parser::{Source, lexer::TokenKind};

use crate::format::{
    error::Problem,
    limits::{self, FORMAT},
};

/// Refuses a text that is certainly past a limit. The exact counts come later, from the parsed
/// file.
pub(crate) fn refuse_excess(text: &str) -> Result<(), Problem> {
    let (mut depth, mut dots, mut balls, mut segments) = (0_usize, 0, 0, 0_usize);
    // The last word outside all brackets, and whether `=` has followed it on its line.
    let (mut key, mut in_value) = ("", false);
    let is_newer = |word: &str| word.parse().is_ok_and(|version: u32| version > limits::FORMAT);
    for token in Source::new(text).lex() {
        let span = token.span().start()..token.span().end();
        let word = text.get(span.clone()).unwrap_or_default();
        match token.kind() {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => depth += 1,
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                depth = depth.saturating_sub(1)
            }
            TokenKind::Newline if depth == 0 => (in_value, dots) = (false, 0),
            TokenKind::Equals if depth == 0 => in_value = true,
            TokenKind::Dot if !in_value => dots += 1,
            TokenKind::Atom if depth == 0 && !in_value => key = word,
            // A newer format may have other limits.
            TokenKind::Atom if depth == 0 && key == "format" && is_newer(word) => {
                return Err(other_format(word.parse().unwrap_or_default(), span));
            }
            TokenKind::Atom if !in_value => balls += usize::from(depth == 2 && word == "ball"),
            TokenKind::Comma if depth == 1 && in_value => segments += usize::from(key == "points"),
            _ => {}
        }
        if depth + dots > limits::NESTING {
            let cause = format!("lists and tables may be nested at most {} deep", limits::NESTING);
            return Err(
                Problem::at(span, cause).with_help("look for brackets that are never closed")
            );
        } else if balls > limits::BALLS {
            return Err(limits::too_many_balls(span));
        // A list may end in a comma, and repeat points, which make no segments.
        } else if segments > limits::SEGMENTS + limits::SEGMENTS / 10 {
            return Err(limits::too_many_segments(span));
        }
    }
    Ok(())
}

pub(super) fn other_format(version: f64, span: std::ops::Range<usize>) -> Problem {
    if version > f64::from(FORMAT) && version.fract() == 0.0 {
        let cause = format!(
            "this level is in format {version}, which is newer than this program's {FORMAT}"
        );
        Problem::at(span, cause).with_help("play it with a newer version of pinball")
    } else {
        Problem::at(span, format!("there is no format {version}"))
            .with_help(format!("write `format = {FORMAT}`"))
    }
}

/// Whether a text is past a limit, and so must not be parsed.
pub(crate) fn is_too_much(text: &str) -> bool {
    text.len() > limits::FILE_BYTES || refuse_excess(text).is_err()
}
