//! The list of errors, findings and failed tests.

use bevy_egui::egui::{Button, RichText, ScrollArea, Ui};

use super::widgets::caption;
use crate::editor::{
    state::Editor,
    theme::{self, DIM, GREEN, RED, prose},
};

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    let problems = editor.analysis.problems().to_vec();
    let title = if editor.analysis.has_errors() { "Errors" } else { "Findings" };
    caption(
        ui,
        &if problems.is_empty() { title.into() } else { format!("{title} ({})", problems.len()) },
    );
    match editor.analysis.level().filter(|_| problems.is_empty()) {
        Some(_) if editor.analysis.is_checking() => drop(ui.weak("Checking…")),
        Some(level) if level.is_game => {
            drop(ui.colored_label(GREEN, "No leaks, traps or parts out of reach."))
        }
        Some(_) => drop(
            ui.weak("This is a sandbox. Add a plunger to make it a game, and have it examined."),
        ),
        None => {}
    }
    let tests = editor.analysis.tests().cloned().unwrap_or_default();
    if tests.count > 0 {
        let (passed, all) = (tests.count - tests.failures.len(), tests.count);
        ui.colored_label(
            if passed == all { GREEN } else { RED },
            format!("Tests: {passed} of {all} pass."),
        );
    }
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        for problem in tests.failures.iter().chain(&problems) {
            let line = problem.line.map(|line| format!("Line {line}: ")).unwrap_or_default();
            let cause = RichText::new(line + &prose(&problem.cause))
                .color(theme::of_severity(problem.severity));
            if ui.add(Button::selectable(false, cause).wrap()).clicked() {
                editor.go_to_problem(problem);
            }
            problem
                .help
                .iter()
                .for_each(|help| drop(ui.label(RichText::new(prose(help)).small().color(DIM))));
        }
    });
}
