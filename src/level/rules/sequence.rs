//! Sequences: parts to be hit in order.

use crate::{
    format::{
        ids::{FeatureId, PartId},
        keys,
        numbers::{Score, Seconds},
        values::*,
    },
    parts::kind::Builder,
};

keys! {
    /// Parts to be hit in order, such as a loop or a combination. Other hits may come between.
    struct SequenceKeys {
        /// Its name, for rules.
        id: Id,
        /// Its steps.
        parts: Several<Id> => "{scoring}",
        /// The most time from one step to the next.
        within: Seconds = 4,
        /// What completing it is worth.
        score: Score = 0,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sequence {
    pub id: FeatureId,
    /// The parts of each step. Hitting any of them completes the step.
    pub steps: Vec<Vec<PartId>>,
    pub within: f64,
    pub score: u64,
}

impl Builder {
    pub(super) fn sequence(&mut self, keys: &SequenceKeys) -> Sequence {
        let (id, steps) = (FeatureId(keys.id.value.clone()), self.steps(&keys.parts.0));
        Sequence { id, steps, within: keys.within.0, score: keys.score.0 }
    }
}
