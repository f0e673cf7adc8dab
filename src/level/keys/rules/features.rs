//! The keys of what rules work with.

use super::{Do, If, Rule};
use crate::{
    format::{
        At, Entry, keys,
        numbers::{Amount, Count, Moment, Score, Seconds, Weight},
        values::*,
    },
    level::rules::{Lasts, PrizeOrder},
};

keys! {
    /// Parts to be hit in any order. Each lights up or drops when hit, and the last completes it.
    struct Bank {
        /// Its name, for rules.
        id: Id,
        /// Its scoring parts.
        parts: Several<Id>,
        /// Whether the flipper buttons shift its lights along.
        lane_change: bool = false,
        /// Whether it resets itself when complete. If not, a rule must.
        resets: bool = true,
        /// How long its progress is kept.
        lasts: Choice<Lasts> = "game",
        /// What completing it is worth.
        score: Score = 0,
    }

    /// Parts to be hit in order, such as a loop or a combination. Other hits may come between.
    struct Sequence {
        /// Its name, for rules.
        id: Id,
        /// Its steps.
        parts: Several<Id>,
        /// The most time from one step to the next.
        within: Seconds = 4,
        /// What completing it is worth.
        score: Score = 0,
    }

    /// Shots to be chained quickly, in any order. Each after the first completes it.
    struct Combo {
        /// Its name, for rules. It is also a counter of the chain's length.
        id: Id,
        /// Its scoring parts.
        parts: Several<Id>,
        /// The most time from one shot to the next.
        within: Seconds = 4,
        /// Each shot after the first is worth this times the chain's length.
        score: Score = 0,
    }

    /// Shots that light together. A lit one blinks until it is made, and the last completes it.
    struct Group {
        /// Its name, for rules and modes.
        id: Id,
        /// Its scoring parts.
        parts: Several<Id>,
        /// A lamp for each of those, in the same order.
        lamps: Ids,
        /// How many of them light, from the first. All do unless this is given.
        lit: Option<Count>,
        /// Whether it is lit when a game starts, and again when what it `lasts` for has ended.
        on: bool = false,
        /// Whether it lights again when complete.
        repeats: bool = false,
        /// Whether the flipper buttons rotate its lights.
        lane_change: bool = false,
        /// Its lights rotate by themselves this often.
        every: Option<Moment>,
        /// How long its progress is kept.
        lasts: Choice<Lasts> = "game",
        /// What each lit shot is worth.
        score: Score = 0,
    }

    /// Prizes, of which a rule's `award` gives one.
    struct Award {
        /// Its name, for rules. It is also a counter of how often it has been given.
        id: Id,
        /// `random` draws by weight, from the game's seed. `ladder` gives each once, in turn, and
        /// `cycle` starts again after the last.
        order: Choice<PrizeOrder> = "random",
        /// When its count goes back to 0.
        lasts: Choice<Lasts> = "game",
        prizes: Vec<Entry<Prize>>,
    }

    /// One prize of an award. It has any of a rule's actions, and may have an `if`. One whose
    /// conditions do not hold is not drawn, and on a ladder gives nothing.
    struct Prize(actions: Do) {
        /// How likely it is to be drawn, against the others.
        weight: Weight = 1,
        r#if: If = {},
    }

    /// A whole number that each player has. It never goes below 0.
    struct Counter {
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

    /// A state that rules start and stop. Any number run at once. One with `seconds` and no `goal` is
    /// a plain timer. Each `[[mode.rule]]` under it acts only while it runs, and as it ends.
    struct Mode {
        /// Its name, for rules.
        id: Id,
        /// Announced when it starts, and shown while it runs.
        title: Option<String>,
        /// What the backglass tells the player to do, unless a newer mode or one with a title says.
        /// A counter's id in braces, as in `{locks}`, shows its number.
        goal: Option<Words>,
        /// It times out after so long.
        seconds: Option<Seconds>,
        /// The longest that it runs.
        lasts: Choice<Lasts> = "ball",
        /// Lamps and scoring parts that blink while it runs.
        blink: Ids,
        /// Groups that light as it starts, and go dark as it ends.
        light: Ids,
        /// Makes it a hurry-up. Its id is then also a counter, which falls from this as its
        /// `seconds` pass.
        worth: Option<At<Score>>,
        /// What a hurry-up has fallen to when it times out.
        falls_to: Score = 0,
        /// Multiplies every score but the bonus while it runs.
        playfield: Count = 1,
        /// The `[[music]]` that plays while it is the newest mode with any.
        music: Option<Id>,
        /// A show that repeats while it runs.
        show: Option<Id>,
        rule: Vec<Entry<Rule>>,
    }
}

impl Named for Lasts {
    const NAMES: &[(&str, Self)] =
        &[("game", Self::Game), ("ball", Self::Ball), ("multiball", Self::Multiball)];
}

impl Named for PrizeOrder {
    const NAMES: &[(&str, Self)] =
        &[("random", Self::Random), ("ladder", Self::Ladder), ("cycle", Self::Cycle)];
}
