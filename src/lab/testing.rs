//! Runs a level's own tests.

use super::RulesRig;
use crate::level::{Level, Problem};

/// How one `[[test]]` of a level went.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TestOutcome {
    /// The test's name.
    pub name: String,
    /// The step that failed, with what was expected and what was found.
    pub failure: Option<Problem>,
}

/// Runs each `[[test]]` of a level, in the order of its file.
pub fn run_tests(level: &Level) -> Vec<TestOutcome> {
    let mut rig = None;
    let outcomes = level.tests().iter().map(|test| {
        let rig = rig.get_or_insert_with(|| RulesRig::new(level));
        rig.restart();
        let failure = test.steps.iter().find_map(|(span, step)| {
            let [expected, found] = rig.take(step).err()?;
            let cause = format!("{}: expected {expected}, found {found}", test.name);
            Some(Problem::at(span.0.clone(), cause).located_in(level.text()))
        });
        TestOutcome { name: test.name.clone(), failure }
    });
    outcomes.collect()
}
