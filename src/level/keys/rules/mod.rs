//! The keys of a table's rules and tests.

mod features;
mod rule;

pub(crate) use self::{features::*, rule::*};
use crate::{
    format::{
        Entry, keys,
        numbers::{Few, Seconds},
        values::*,
    },
    level::rules::Press,
};

keys! {
    struct RuleLists {
        rule: Vec<Entry<Rule>>,
        bank: Vec<Entry<Bank>>,
        sequence: Vec<Entry<Sequence>>,
        combo: Vec<Entry<Combo>>,
        group: Vec<Entry<Group>>,
        award: Vec<Entry<Award>>,
        counter: Vec<Entry<Counter>>,
        mode: Vec<Entry<Mode>>,
        goal: Vec<Entry<Goal>>,
        test: Vec<Entry<Test>>,
    }

    /// A test of the rules, for `pinball test`. It starts in a new game for one, with the first ball
    /// on the plunger. No ball hits anything unless a step says so.
    struct Test {
        /// What it proves.
        name: String,
        steps: Vec<Entry<Step>>,
    }

    /// One step of a test. It has one of these keys, or `do` with any of a rule's actions, or
    /// `expect` with any of a rule's conditions.
    struct Step {
        /// Sets off these scoring parts in turn, as if a ball had.
        hit: Ids,
        /// Taps a button.
        press: Option<Choice<Press>>,
        /// Lets this much time pass.
        wait: Option<Seconds>,
        /// Loses so many balls. After a turn's last, it waits for the next turn.
        drain: Option<Few>,
        r#do: Option<Do>,
        expect: Option<If>,
    }
}
