//! Errors and findings, each with the item that it is about.

use bevy::math::DVec2;

use crate::{
    editor::text::{Item, Snapshot},
    lab::examine,
    level::{Level, LevelError, Problem},
};

#[derive(Clone, Debug)]
pub(crate) struct ListedProblem {
    pub problem: Problem,
    /// A word for it, and its place on the table.
    pub mark: Option<(&'static str, DVec2)>,
    pub item: Option<Item>,
    /// Its place in the text.
    pub byte: Option<usize>,
}

pub(super) fn of_error(error: &LevelError, snapshot: &Snapshot) -> Vec<ListedProblem> {
    error.problems().iter().map(|problem| listed(problem.clone(), None, snapshot)).collect()
}

pub(super) fn of_table(level: &Level, snapshot: &Snapshot) -> Vec<ListedProblem> {
    let findings = examine(level).into_iter();
    findings
        .map(|it| listed(it.problem, it.at.map(|at| (it.defect.name(), at)), snapshot))
        .collect()
}

fn listed(
    problem: Problem,
    mark: Option<(&'static str, DVec2)>,
    snapshot: &Snapshot,
) -> ListedProblem {
    let byte =
        problem.place.is_some().then(|| snapshot.text().floor_char_boundary(problem.span.0.start));
    ListedProblem { item: byte.and_then(|byte| snapshot.item_at(byte)), problem, mark, byte }
}
