//! Awards: prizes that are drawn, or given in turn.

use super::{Lasts, action::Do, condition::If};
use crate::{
    format::{Entry, Problem, ids::CounterId, keys, numbers::Weight, values::*},
    parts::kind::Builder,
};

keys! {
    /// Prizes, of which a rule's `award` gives one.
    struct AwardKeys {
        /// Its name, for rules. It is also a counter of how often it has been given.
        id: Id,
        /// `random` draws by weight, from the game's seed. `ladder` gives each once, in turn, and
        /// `cycle` starts again after the last.
        order: Choice<PrizeOrder> = "random",
        /// When its count goes back to 0.
        lasts: Choice<Lasts> = "game",
        prizes: Vec<Entry<PrizeKeys>>,
    }

    /// One prize of an award. It has any of a rule's actions, and may have an `if`. One whose
    /// conditions do not hold is not drawn, and on a ladder gives nothing.
    struct PrizeKeys(actions: Do) {
        /// How likely it is to be drawn, against the others.
        weight: Weight = 1,
        r#if: If = {},
    }
}

/// An award. Its prizes are rules, each of which answers an [`Event::Prize`](super::Event::Prize).
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Award {
    /// The id of the award and of its counter, which holds how often it has been given.
    pub id: CounterId,
    pub order: PrizeOrder,
    /// The weight of each prize.
    pub weights: Vec<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PrizeOrder {
    Random,
    Ladder,
    Cycle,
}

impl Named for PrizeOrder {
    const NAMES: &[(&str, Self)] =
        &[("random", Self::Random), ("ladder", Self::Ladder), ("cycle", Self::Cycle)];
}

impl Builder {
    pub(super) fn award(&mut self, Entry { keys, span, .. }: &Entry<AwardKeys>) -> Award {
        if keys.prizes.is_empty() {
            let problem = Problem::at(span.clone(), "this award has no `prizes`");
            self.note_if_sound(problem.with_help("add `prizes = [{ score = 5000 }, …]`"));
        }
        let weights = keys.prizes.iter().map(|prize| prize.keys.weight.0).collect();
        Award { id: CounterId(keys.id.value.clone()), order: keys.order.0, weights }
    }
}
