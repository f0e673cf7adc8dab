//! Events that a rule rules out by itself, whatever the other rules bring about.

use std::collections::HashSet;

use super::demands::{Demands, Reason};
use crate::{
    format::ids::ModeId,
    level::{
        Level,
        rules::{Action, Event, Moment, Rule},
    },
};

/// What is known of a level's modes, to tell whether an event fits a rule's conditions.
pub(super) struct Contradictions<'a> {
    level: &'a Level,
    timed: HashSet<&'a ModeId>,
    /// Each mode that may be started (true) or stopped (false) in the same tick as the opposite
    /// happens.
    undone: HashSet<(&'a ModeId, bool)>,
    /// The modes that a rule starts again when they stop.
    restarted: HashSet<&'a ModeId>,
}

impl<'a> Contradictions<'a> {
    pub fn new(level: &'a Level) -> Self {
        let rules = level.rules();
        let timed =
            rules.modes.iter().filter(|mode| mode.seconds.is_some()).map(|mode| &mode.id).collect();
        let (mut undone, mut restarted, mut on_hit) =
            (HashSet::new(), HashSet::new(), HashSet::new());
        for rule in &rules.list {
            for (mode, starts) in rule.actions.iter().filter_map(change_of_mode) {
                for event in &rule.events {
                    // Only a hit is never raised by the answer to another event.
                    if !matches!(event, Event::Hit(_)) {
                        undone.insert((mode, starts));
                    } else if on_hit.insert((event, mode, starts))
                        && on_hit.contains(&(event, mode, !starts))
                    {
                        undone.extend([(mode, true), (mode, false)]);
                    }
                    if starts && matches!(event, Event::Stopped(stopped) if stopped == mode) {
                        restarted.insert(mode);
                    }
                }
            }
        }
        Self { level, timed, undone, restarted }
    }

    /// The events of a rule that are not ruled out by the rule itself.
    pub fn events_that_fit<'b>(&self, rule: &'b Rule) -> Vec<&'b Event> {
        let demands = Demands::of(&rule.conditions);
        let fits = |event: &&Event| self.why_not(event, &demands).is_none();
        if demands.clash.is_some() { Vec::new() } else { rule.events.iter().filter(fits).collect() }
    }

    pub fn why_not(&self, event: &Event, demands: &Demands) -> Option<Reason> {
        let wants = |mode, is_running| demands.modes.get(mode) == Some(&is_running);
        let (reason, help) = match event {
            Event::TimedOut(mode) if !self.timed.contains(mode) => {
                (format!("the mode `{mode}` has no time to run out"), "give it `seconds`")
            }
            Event::TimedOut(mode) if wants(mode, true) && !self.restarted.contains(mode) => (
                format!("the mode `{mode}` has stopped when it times out"),
                "remove it from `if.during`",
            ),
            Event::Stopped(mode) if wants(mode, true) && !self.undone.contains(&(mode, true)) => (
                format!("the mode `{mode}` is not running once it has stopped"),
                "remove it from `if.during`",
            ),
            Event::Started(mode) if wants(mode, false) && !self.undone.contains(&(mode, false)) => {
                (
                    format!("the mode `{mode}` is running once it has started"),
                    "remove it from `if.outside`",
                )
            }
            Event::Reached(Moment::MultiballEnd | Moment::Drain)
                if demands.is_multiball == Some(true) =>
            {
                ("the multiball is over by then".into(), "remove `if.multiball`")
            }
            Event::Reached(Moment::SkillShot) if self.level.rules().skill_shots.is_empty() => {
                ("there is no skill shot".into(), "add `skill_shot` to `[game]`")
            }
            Event::Hit(_)
            | Event::Completed(_)
            | Event::Started(_)
            | Event::Stopped(_)
            | Event::TimedOut(_)
            | Event::Changed(_)
            | Event::Shot(_)
            | Event::Pressed(_)
            | Event::Timer(_)
            | Event::Prize(..)
            | Event::Reached(_) => return None,
        };
        Some((reason, help.into()))
    }
}

/// The mode that an action starts (true) or stops.
fn change_of_mode(action: &Action) -> Option<(&ModeId, bool)> {
    if let Action::Start(mode) | Action::Stop(mode) = action {
        return Some((mode, matches!(action, Action::Start(_))));
    }
    None
}
