//! Rules that can never fire, actions that can never act, and modes that can never start.
//!
//! Each check errs towards "could", so what it reports is certain.

mod actions;
mod contradictions;
mod demands;
mod possible;
mod reasons;

use std::collections::HashSet;

use self::{contradictions::Contradictions, possible::Possible};
use super::{Defect, Findings, MOST_FOUND};
use crate::level::rules::Action;

pub(super) fn find(findings: &mut Findings) {
    let (level, rules) = (findings.level, findings.level.rules());
    if let (Some(rule), false) = (rules.list.first(), level.is_game()) {
        let cause = "no rule can fire, because a level with no plunger is a sandbox";
        return findings.add(
            Defect::DeadRule,
            &rule.span,
            cause.into(),
            "add a `[[plunger]]`".into(),
        );
    }
    let contradictions = Contradictions::new(level);
    let possible = Possible::new(level, &contradictions);
    for rule in possible.dead_rules().take(MOST_FOUND) {
        let (reason, help) =
            reasons::why_dead(level, rule, &possible, &contradictions).unwrap_or_default();
        findings.add(
            Defect::DeadRule,
            &rule.span,
            format!("this rule can never fire: {reason}"),
            help,
        );
    }

    let all_actions = rules.list.iter().flat_map(|rule| &rule.actions);
    let started: HashSet<_> = all_actions
        .filter_map(|action| if let Action::Start(mode) = action { Some(mode) } else { None })
        .collect();
    for mode in rules.modes.iter().filter(|mode| !started.contains(&mode.id)).take(MOST_FOUND) {
        let help = format!("add a rule with `do.start = \"{}\"`", mode.id);
        findings.add(
            Defect::DeadRule,
            &mode.span,
            format!("no rule starts the mode `{}`", mode.id),
            help,
        );
    }
    actions::find(findings, &possible);
}
