//! Conditions: what must hold for a rule to act.

use super::{Operand, Quantity};
use crate::{
    format::{
        Entry, Problem,
        ids::{ModeId, PartId},
        keys,
        numbers::{Amount, OrCounter},
        values::*,
    },
    parts::kind::{Builder, Wanted},
};

keys! {
    /// What must hold for a rule to act. All of it must. `score`, `ball`, `player`, `balls_in_play` and
    /// a mode's clock can be tested as counters are, and any of them can stand for a number.
    struct If(all: Conditions) {
        any: Vec<Entry<Conditions>> => "one of these holds #",
    }

    /// Alternatives, of which one must hold. Each has any of the other conditions.
    struct Conditions {
        /// These modes are running.
        during: Ids => "{mode} is running",
        /// These modes are not.
        outside: Ids => "{mode} is not running",
        /// Rules have left these parts on or blinking.
        on: Ids => "{part bank} is on",
        /// These parts are off.
        off: Ids => "{part bank} is off",
        /// Counters are at least these numbers, as in `{ locks = 2 }`.
        at_least: ById<OrCounter<Amount>> => "{number} is at least #",
        /// Counters are under these numbers.
        below: ById<OrCounter<Amount>> => "{number} is below #",
        /// Counters are exactly these numbers.
        equal: ById<OrCounter<Amount>> => "{number} is exactly #",
        /// Whether more than one ball is in play.
        multiball: Option<bool> => "a multiball is on #",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Condition {
    Running(ModeId, bool),
    /// The rule is inside this mode, so it acts while that runs and as it ends.
    Inside(ModeId),
    On(PartId, bool),
    Compare(Quantity, Comparison, Operand),
    Multiball(bool),
    /// All the conditions of one of these alternatives hold.
    Any(Vec<Vec<Condition>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    AtLeast,
    Below,
    Equal,
}

impl Builder {
    pub(super) fn conditions(&mut self, keys: &If) -> Vec<Condition> {
        let mut all = self.plain_conditions(&keys.all);
        let alternatives = keys.any.iter().map(|Entry { keys, span, is_sound }| {
            let (known, conditions) = (self.problems_so_far(), self.plain_conditions(keys));
            if conditions.is_empty() && *is_sound && known == self.problems_so_far() {
                let problem = Problem::at(span.clone(), "this alternative has no condition");
                self.note(problem.with_help("add one, as in `{ during = \"storm\" }`"));
            }
            conditions
        });
        let alternatives = Vec::from_iter(alternatives);
        all.extend((!alternatives.is_empty()).then_some(Condition::Any(alternatives)));
        all
    }

    fn plain_conditions(&mut self, keys: &Conditions) -> Vec<Condition> {
        let mut all = Vec::new();
        for (modes, running) in [(&keys.during, true), (&keys.outside, false)] {
            all.extend(self.modes_in(modes).map(|mode| Condition::Running(mode, running)));
        }
        for (parts, on) in [(&keys.on, true), (&keys.off, false)] {
            let parts = self.parts_in(parts, Wanted::Switchable);
            all.extend(parts.into_iter().map(|part| Condition::On(part, on)));
        }
        let comparisons = [Comparison::AtLeast, Comparison::Below, Comparison::Equal];
        for (numbers, how) in [&keys.at_least, &keys.below, &keys.equal].iter().zip(comparisons) {
            for (id, number) in &numbers.0 {
                all.push(Condition::Compare(self.quantity(id), how, self.operand(number)));
            }
        }
        all.extend(keys.multiball.map(Condition::Multiball));
        all
    }
}

impl Condition {
    /// This condition, and those of its alternatives.
    pub fn with_alternatives(&self) -> impl Iterator<Item = &Self> {
        let alternatives = if let Self::Any(alternatives) = self { &alternatives[..] } else { &[] };
        [self].into_iter().chain(alternatives.iter().flatten())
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
