//! Conditions: what must hold for a rule to act.

use super::references::PART;
use crate::{
    format::{
        ids::{CounterId, ModeId, PartId},
        keys,
        numbers::Amount,
        values::*,
    },
    parts::kind::Builder,
};

keys! {
    /// What must hold for a rule to act. All of it must. `score`, `ball`, `player` and
    /// `balls_in_play` can be tested as counters are.
    struct If {
        /// These modes are running.
        during: Ids,
        /// These modes are not.
        outside: Ids,
        /// Rules have left these parts on or blinking.
        on: Ids,
        /// These parts are off.
        off: Ids,
        /// Counters are at least these numbers, as in `{ locks = 2 }`.
        at_least: ByCounter<Amount>,
        /// Counters are under these numbers.
        below: ByCounter<Amount>,
        /// Counters are exactly these numbers.
        equal: ByCounter<Amount>,
        /// Whether more than one ball is in play.
        multiball: Option<bool>,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Condition {
    Running(ModeId, bool),
    /// The rule is inside this mode, so it acts while that runs and as it ends.
    Inside(ModeId),
    On(PartId, bool),
    Compare(Quantity, Comparison, u64),
    Multiball(bool),
}

/// A number that a condition tests, or a message shows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Quantity {
    Counter(CounterId),
    Score,
    Ball,
    Player,
    BallsInPlay,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    AtLeast,
    Below,
    Equal,
}

impl Builder {
    pub(super) fn conditions(&mut self, keys: &If) -> Vec<Condition> {
        let mut all = Vec::new();
        for (modes, running) in [(&keys.during, true), (&keys.outside, false)] {
            all.extend(self.modes_in(modes).map(|mode| Condition::Running(mode, running)));
        }
        for (parts, on) in [(&keys.on, true), (&keys.off, false)] {
            all.extend(self.parts_in(parts, PART).into_iter().map(|part| Condition::On(part, on)));
        }
        let comparisons = [Comparison::AtLeast, Comparison::Below, Comparison::Equal];
        for (numbers, how) in [&keys.at_least, &keys.below, &keys.equal].iter().zip(comparisons) {
            all.extend(
                numbers
                    .0
                    .iter()
                    .map(|(id, number)| Condition::Compare(self.quantity(id), how, number.0)),
            );
        }
        all.extend(keys.multiball.map(Condition::Multiball));
        all
    }

    pub(super) fn quantity(&mut self, id: &Id) -> Quantity {
        match Quantity::BUILT_IN.into_iter().find(|(name, _)| *name == id.value) {
            Some((_, quantity)) if !self.is_counter(id) => quantity,
            Some(_) | None => Quantity::Counter(self.counter_id(id)),
        }
    }
}

impl Comparison {
    /// The least and the greatest value that pass this comparison with `number`. The range may be empty.
    pub fn range(self, number: u64) -> [u64; 2] {
        match self {
            Self::AtLeast => [number, u64::MAX],
            Self::Below => number.checked_sub(1).map_or([1, 0], |most| [0, most]),
            Self::Equal => [number; 2],
        }
    }
}

impl Quantity {
    /// The quantities that every game has. A counter of the same id hides one.
    pub const BUILT_IN: [(&str, Self); 4] = [
        ("score", Self::Score),
        ("ball", Self::Ball),
        ("player", Self::Player),
        ("balls_in_play", Self::BallsInPlay),
    ];

    pub fn name(&self) -> &str {
        if let Self::Counter(id) = self {
            return &id.0;
        }
        Self::BUILT_IN.iter().find(|(_, own)| own == self).map_or("", |(name, _)| name)
    }
}
