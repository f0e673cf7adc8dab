//! Errors and findings, each with the item that it is about.

use bevy::math::DVec2;

use super::source::Source;
use crate::{
    editor::text::{Address, Item, Snapshot},
    lab::{Finding, examine, run_tests, untried_flippers},
    level::{LevelError, Problem, Severity},
    platform::background::Work,
};

#[derive(Clone, Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct ListedProblem {
    pub severity: Severity,
    pub cause: String,
    pub help: Option<String>,
    /// The finding's name, and its place on the table.
    pub mark: Option<(String, DVec2)>,
    pub item: Option<Item>,
    /// The problem's line in the text.
    pub line: Option<usize>,
    pub byte: Option<usize>,
}

pub(super) fn of_error(error: &LevelError, snapshot: &Snapshot) -> Vec<ListedProblem> {
    error.problems().iter().map(|problem| listed(problem.clone(), None, snapshot)).collect()
}

#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Examine(pub Source);

impl Work for Examine {
    type Output = Vec<ListedProblem>;

    fn run(self) -> Self::Output {
        let (Ok(level), snapshot) = (self.0.level(), &self.0.snapshot) else { return Vec::new() };
        let untried = untried_flippers(level)
            .map(|omission| Finding::of_omission(omission, "the others show no shots"));
        (examine(level).into_iter().chain(untried))
            .map(|finding| {
                listed(
                    finding.problem,
                    finding.at.map(|at| (finding.defect.name().into(), at)),
                    snapshot,
                )
            })
            .collect()
    }
}

#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct RunTests(pub Source);

#[derive(Clone, Default)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct TestResults {
    pub count: usize,
    pub failures: Vec<ListedProblem>,
}

impl Work for RunTests {
    type Output = TestResults;

    fn run(self) -> TestResults {
        let outcomes = self.0.level().map(run_tests).unwrap_or_default();
        let failures = outcomes.iter().filter_map(|outcome| outcome.failure.clone());
        let failures = failures.map(|failure| listed(failure, None, &self.0.snapshot)).collect();
        TestResults { count: outcomes.len(), failures }
    }
}

fn listed(problem: Problem, mark: Option<(String, DVec2)>, snapshot: &Snapshot) -> ListedProblem {
    let Problem { severity, cause, help, place, span } = problem;
    let byte = place.is_some().then(|| snapshot.text().floor_char_boundary(span.0.start));
    let (item, line) = (
        byte.and_then(|byte| {
            snapshot.item_at(byte).or_else(|| Address::of_byte(snapshot, byte)?.item())
        }),
        place.map(|place| place.line),
    );
    ListedProblem { severity, cause, help, mark, item, line, byte }
}
