//! Messages: words for the display, with numbers to fill in.

use super::Quantity;
use crate::{
    format::{
        At,
        values::{Id, Words},
    },
    parts::kind::{Builder, Wanted},
};

/// Words for the backglass, with numbers to fill in.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Message(pub Vec<Piece>);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Piece {
    Words(String),
    Number(Quantity),
    /// What the rule has just scored.
    Points,
}

impl Builder {
    /// Splits words at the ids in braces. A brace that is not closed stands for itself.
    pub(super) fn message(&mut self, Words(words): &Words, has_points: bool) -> Message {
        let mut after_braces = words.split('{');
        let mut pieces =
            Vec::from_iter(after_braces.next().map(|words| Piece::Words(words.into())));
        for piece in after_braces {
            let Some((id, rest)) = piece.split_once('}') else {
                pieces.push(Piece::Words(format!("{{{piece}")));
                continue;
            };
            let id = Id(At { value: id.into(), span: words.span.clone() });
            let is_points = has_points && id.value == "points" && !self.names(&id, Wanted::Counter);
            pieces.push(if is_points { Piece::Points } else { Piece::Number(self.quantity(&id)) });
            pieces.push(Piece::Words(rest.into()));
        }
        Message(pieces)
    }
}
