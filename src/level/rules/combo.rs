//! Combos: shots to be chained quickly.

use crate::{
    format::{
        ids::{CounterId, PartId},
        keys,
        numbers::{Score, Seconds},
        values::*,
    },
    parts::kind::Builder,
};

keys! {
    /// Shots to be chained quickly, in any order. Each after the first completes it.
    struct ComboKeys {
        /// Its name, for rules. It is also a counter of the chain's length.
        id: Id,
        /// Its scoring parts.
        parts: Several<Id> => "{scoring}",
        /// The most time from one shot to the next.
        within: Seconds = 4,
        /// Each shot after the first is worth this times the chain's length.
        score: Score = 0,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Combo {
    /// The id of the combo and of its counter, which holds the length of the chain.
    pub id: CounterId,
    pub parts: Vec<PartId>,
    pub within: f64,
    pub score: u64,
}

impl Builder {
    pub(super) fn combo(&mut self, keys: &ComboKeys) -> Combo {
        let (id, parts) = (CounterId(keys.id.value.clone()), self.steps(&keys.parts.0).concat());
        Combo { id, parts, within: keys.within.0, score: keys.score.0 }
    }
}
