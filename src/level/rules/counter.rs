//! Counters: the numbers that each player has.

use super::{Lasts, rule::Each};
use crate::{
    format::{At, Problem, ids::CounterId, keys, numbers::Amount, values::*},
    parts::kind::Builder,
};

keys! {
    /// A whole number that each player has. It never goes below 0.
    struct CounterKeys(_repeats: Each) {
        /// Its name, for rules and lamps.
        id: Id,
        /// What the status report calls it. One with none is not reported.
        title: Option<String>,
        /// What it starts at.
        start: Amount = 0,
        /// The most that it holds.
        most: Option<Amount>,
        /// Whether it goes round from `most` to 0, and back.
        wraps: At<bool> = false,
        /// When it goes back to its start.
        lasts: Choice<Lasts> = "game",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Counter {
    pub id: CounterId,
    pub title: Option<String>,
    pub lasts: Lasts,
    pub start: u64,
    pub most: u64,
    pub wraps: bool,
    /// Whether the game changes it with no `set` or `add`.
    pub is_automatic: bool,
}

impl Counter {
    /// The counter of a combo, an award or a hurry-up, which has its `id`.
    pub(super) fn automatic(id: &Id, lasts: Lasts) -> Self {
        let id = CounterId(id.value.clone());
        Self { id, title: None, lasts, start: 0, most: u64::MAX, wraps: false, is_automatic: true }
    }

    /// Clamps or wraps a `number` to what the counter can hold.
    pub fn fit(&self, number: i128) -> u64 {
        let most = i128::from(self.most);
        (if self.wraps { number.rem_euclid(most + 1) } else { number.clamp(0, most) }) as u64
    }
}

impl Builder {
    pub(super) fn counter(&mut self, keys: &CounterKeys) -> Counter {
        let (start, most) = (keys.start.0, keys.most.map_or(u64::MAX, |most| most.0));
        if *keys.wraps && keys.most.is_none() {
            let problem = Problem::at(keys.wraps.span.clone(), "it has no `most` to wrap at");
            self.note_if_sound(problem.with_help("add `most = 2` for a choice of three"));
        } else if start > most {
            let problem = Problem::at(keys.id.span.clone(), "its `start` is over its `most`");
            self.note_if_sound(problem.with_help("lower the one, or raise the other"));
        }
        Counter {
            id: CounterId(keys.id.value.clone()),
            title: keys.title.clone(),
            lasts: keys.lasts.0,
            start,
            most,
            wraps: *keys.wraps,
            is_automatic: false,
        }
    }
}
