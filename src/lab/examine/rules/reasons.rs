//! Why a rule can never fire, in words.

use std::collections::{HashMap, HashSet};

use super::possible::{Need, Possible};
use crate::{
    format::ids::{CounterId, ModeId},
    level::{
        Level, PartId,
        rules::{Action, Comparison, Condition, Event, Moment, Quantity, Rule},
    },
    parts::Lamp,
};

/// A reason, and what to do about it.
pub(super) type Reason = (String, String);

/// Knows the reasons that do not depend on what other rules bring about.
pub(super) struct Reasons<'a> {
    level: &'a Level,
    timed: HashSet<&'a ModeId>,
    /// Each mode that may be started (true) or stopped in the same breath as the opposite.
    undone: HashSet<(&'a ModeId, bool)>,
    /// The modes that a rule starts again when they stop.
    restarted: HashSet<&'a ModeId>,
}

impl<'a> Reasons<'a> {
    pub fn new(level: &'a Level) -> Self {
        let rules = level.rules();
        let timed = rules.modes.iter().filter(|it| it.seconds.is_some()).map(|it| &it.id).collect();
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
                    if starts && matches!(event, Event::Stopped(it) if it == mode) {
                        restarted.insert(mode);
                    }
                }
            }
        }
        Self { level, timed, undone, restarted }
    }

    /// The events of a rule that are not ruled out by the rule itself.
    pub fn events_that_fit<'b>(&self, rule: &'b Rule) -> Vec<&'b Event> {
        let demands = Demands::of(rule);
        let fits = |event: &&Event| self.why_not(event, &demands).is_none();
        if demands.clash.is_some() { Vec::new() } else { rule.events.iter().filter(fits).collect() }
    }

    pub fn why_dead(&self, rule: &'a Rule, possible: &Possible<'a>) -> Option<Reason> {
        let demands = Demands::of(rule);
        let unmet =
            |need: Option<Need>| need.filter(|it| !possible.has(it)).map(|it| self.why_unmet(&it));
        let never =
            |event| unmet(Possible::need_of_event(event)).or_else(|| self.why_not(event, &demands));
        let events: Option<Vec<_>> = rule.events.iter().map(never).collect();
        (events.and_then(|mut reasons| reasons.pop()))
            .or_else(|| rule.conditions.iter().find_map(|it| unmet(possible.need_of(it))))
            .or(demands.clash)
    }

    fn why_not(&self, event: &Event, demands: &Demands) -> Option<Reason> {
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

    fn why_unmet(&self, need: &Need) -> Reason {
        let count = |counter: &CounterId| format!("add a rule with `do.add.{counter} = 1`");
        match need {
            Need::Event(Event::Started(mode)) => (
                format!("the mode `{mode}` never starts"),
                format!("add a rule with `do.start = \"{mode}\"`"),
            ),
            Need::Event(Event::Changed(it)) => {
                (format!("the counter `{it}` never changes"), count(it))
            }
            Need::Event(Event::Prize(award, _)) => (
                format!("the award `{award}` is never given"),
                format!("add a rule with `do.award = \"{award}\"`"),
            ),
            Need::Event(_) => (
                "there is never a multiball".into(),
                "add a rule with `do.add_balls` or `do.release`".into(),
            ),
            Need::AtLeast(it, least) => {
                (format!("the counter `{it}` never reaches {least}"), count(it))
            }
            &Need::Switched(id, wanted) => {
                let state = if wanted { "on" } else { "off" };
                let plain = (
                    format!("`{id}` is never {state}"),
                    format!("add a rule with `do.{state} = \"{id}\"`"),
                );
                self.why_only_lit(id).filter(|_| wanted).unwrap_or(plain)
            }
        }
    }

    /// A lamp can be lit without being on.
    fn why_only_lit(&self, id: &PartId) -> Option<Reason> {
        let shows = self.level.part(id)?.get().and_then(|lamp: &Lamp| lamp.shows.first());
        let counted = shows.map(|(counter, least)| {
            let reason = format!("`{id}` is lit only by its `shows`, which does not count as on");
            (reason, format!("test the counter instead, with `if.at_least.{counter} = {least}`"))
        });
        counted.or_else(|| {
            let mode = &self.level.rules().modes.iter().find(|mode| mode.blink.contains(id))?.id;
            let reason =
                format!("`{id}` is lit only by a mode's `blink`, which does not count as on");
            Some((reason, format!("test the mode instead, with `if.during = \"{mode}\"`")))
        })
    }
}

/// The mode that an action starts (true) or stops.
fn change_of_mode(action: &Action) -> Option<(&ModeId, bool)> {
    if let Action::Start(mode) | Action::Stop(mode) = action {
        return Some((mode, matches!(action, Action::Start(_))));
    }
    None
}

/// What a rule's conditions come to.
#[derive(Default)]
pub(super) struct Demands<'a> {
    modes: HashMap<&'a ModeId, bool>,
    is_multiball: Option<bool>,
    /// The least and the most that each number may be.
    numbers: HashMap<&'a Quantity, [u64; 2]>,
    /// Why they cannot all hold, if they cannot.
    clash: Option<Reason>,
}

impl<'a> Demands<'a> {
    pub fn of(rule: &'a Rule) -> Self {
        let (mut demands, mut parts) = (Self::default(), HashMap::new());
        for condition in &rule.conditions {
            let (id, clashes) = match condition {
                Condition::Running(id, is) => {
                    (&id.0[..], demands.modes.insert(id, *is) == Some(!is))
                }
                Condition::Inside(_) => continue,
                Condition::On(id, is) => (&id.0[..], parts.insert(id, *is) == Some(!is)),
                Condition::Compare(quantity, Comparison::Below, 0) => {
                    let reason = format!("the counter `{}` is never below 0", quantity.name());
                    demands.clash = Some((reason, "raise the number".into()));
                    continue;
                }
                Condition::Compare(quantity, comparison, number) => {
                    (quantity.name(), demands.narrow(quantity, comparison.range(*number)))
                }
                Condition::Multiball(is) => {
                    demands.is_multiball = Some(*is);
                    continue;
                }
            };
            if clashes {
                demands.clash = Some((
                    format!("its conditions on `{id}` cannot both hold"),
                    "change one of them".into(),
                ));
            }
        }
        demands
    }

    /// The least and the most that a number may be.
    pub fn range(&self, quantity: &Quantity) -> [u64; 2] {
        self.numbers.get(quantity).copied().unwrap_or([0, u64::MAX])
    }

    /// Returns whether no number is left.
    fn narrow(&mut self, quantity: &'a Quantity, [least, most]: [u64; 2]) -> bool {
        let [low, high] = self.range(quantity);
        self.numbers.insert(quantity, [low.max(least), high.min(most)]);
        low.max(least) > high.min(most)
    }
}
