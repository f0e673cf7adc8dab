//! Errors and findings, each with the item that it is about.

use bevy::math::DVec2;

use crate::{
    editor::text::{Item, Sheet},
    lab::examine,
    level::{Level, LevelError, Problem},
};

#[derive(Clone, Debug)]
pub(crate) struct Remark {
    pub problem: Problem,
    /// A word for it, and its place on the table.
    pub mark: Option<(&'static str, DVec2)>,
    pub item: Option<Item>,
    /// Its place in the text.
    pub byte: Option<usize>,
}

pub(super) fn of_error(error: &LevelError, sheet: &Sheet) -> Vec<Remark> {
    error.problems().iter().map(|problem| remark(problem.clone(), None, sheet)).collect()
}

pub(super) fn of_table(level: &Level, sheet: &Sheet) -> Vec<Remark> {
    let findings = examine(level).into_iter();
    findings.map(|it| remark(it.problem, it.at.map(|at| (it.defect.name(), at)), sheet)).collect()
}

fn remark(problem: Problem, mark: Option<(&'static str, DVec2)>, sheet: &Sheet) -> Remark {
    let byte = problem.place.as_ref().map(|place| {
        let mut lines = sheet.text().split_inclusive('\n');
        let before: usize = lines.by_ref().take(place.line - 1).map(str::len).sum();
        let letters = lines.next().unwrap_or_default().chars().take(place.column - 1);
        before + letters.map(char::len_utf8).sum::<usize>()
    });
    Remark { item: byte.and_then(|byte| sheet.item_at(byte)), problem, mark, byte }
}
