//! Banks: parts to be hit in any order.

use super::Lasts;
use crate::{
    format::{
        ids::{FeatureId, PartId},
        keys,
        numbers::Score,
        values::*,
    },
    parts::kind::Builder,
};

keys! {
    /// Parts to be hit in any order. Each lights up or drops when hit, and the last completes it.
    struct BankKeys {
        /// Its name, for rules.
        id: Id,
        /// Its scoring parts.
        parts: Several<Id> => "{scoring}",
        /// Whether the flipper buttons shift its lights along.
        lane_change: bool = false,
        /// Whether it resets itself when complete. If not, a rule must.
        resets: bool = true,
        /// How long its progress is kept.
        lasts: Choice<Lasts> = "game",
        /// What completing it is worth.
        score: Score = 0,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bank {
    pub id: FeatureId,
    pub parts: Vec<PartId>,
    pub lane_change: bool,
    pub resets: bool,
    pub lasts: Lasts,
    pub score: u64,
}

impl Builder {
    pub(super) fn bank(&mut self, keys: &BankKeys) -> Bank {
        Bank {
            id: FeatureId(keys.id.value.clone()),
            parts: self.steps(&keys.parts.0).concat(),
            lane_change: keys.lane_change,
            resets: keys.resets,
            lasts: keys.lasts.0,
            score: keys.score.0,
        }
    }
}
