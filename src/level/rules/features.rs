//! What rules work with: banks, sequences, combos, groups, awards, counters and modes.

use super::Message;
use crate::format::ids::{CounterId, GoalId, ModeId, MusicId, PartId, ShowId, Span};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bank {
    pub id: GoalId,
    pub parts: Vec<PartId>,
    pub lane_change: bool,
    pub resets: bool,
    pub lasts: Lasts,
    pub score: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sequence {
    pub id: GoalId,
    /// Any part of a step will do for it.
    pub steps: Vec<Vec<PartId>>,
    pub within: f64,
    pub score: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Combo {
    /// Its counter, which holds the length of the chain.
    pub id: CounterId,
    pub parts: Vec<PartId>,
    pub within: f64,
    pub score: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Group {
    pub id: GoalId,
    pub shots: Vec<PartId>,
    /// One for each shot, or none.
    pub lamps: Vec<PartId>,
    /// How many shots are lit when it is.
    pub lit: usize,
    pub starts_lit: bool,
    pub repeats: bool,
    pub lane_change: bool,
    /// The seconds between its own rotations.
    pub every: Option<f64>,
    pub lasts: Lasts,
    pub score: u64,
}

/// Its prizes are rules, each of which answers an [`Event::Prize`](super::Event::Prize).
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Award {
    /// Its counter, which holds how often it has been given.
    pub id: CounterId,
    pub order: PrizeOrder,
    /// One for each prize.
    pub weights: Vec<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PrizeOrder {
    Random,
    Ladder,
    Cycle,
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
    /// What it holds when it is given this `number`.
    pub fn fit(&self, number: i128) -> u64 {
        let most = i128::from(self.most);
        (if self.wraps { number.rem_euclid(most + 1) } else { number.clamp(0, most) }) as u64
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mode {
    pub id: ModeId,
    pub span: Span,
    pub title: Option<String>,
    pub goal: Option<Message>,
    pub seconds: Option<f64>,
    pub lasts: Lasts,
    pub blink: Vec<PartId>,
    /// The groups that are lit while it runs.
    pub groups: Vec<GoalId>,
    /// What it is worth as it starts and as it times out, if it is a hurry-up.
    pub worth: Option<[u64; 2]>,
    pub playfield: u64,
    pub music: Option<MusicId>,
    pub show: Option<ShowId>,
}

impl Mode {
    /// The counter that holds a hurry-up's worth.
    pub fn counter(&self) -> CounterId {
        CounterId(self.id.0.clone())
    }
}

/// How long a piece of a player's progress is kept, from the shortest to the longest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Lasts {
    Multiball,
    Ball,
    Game,
}
