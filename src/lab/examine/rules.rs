//! Rules that can never fire, and modes that can never start.
//!
//! It works out all that could ever happen, starting from hits and the points of a game, and
//! erring towards "could". So what it reports is certain.

use std::collections::{HashMap, HashSet};

use super::{Defect, Findings};
use crate::{
    format::{error::MOST_PROBLEMS, ids::CounterId},
    level::{
        Level, Light, PartId,
        rules::{Action, Condition, Event, Moment, Rule},
    },
    part::Switching,
};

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
    let mut possible =
        Possible { level, events: HashSet::new(), switches: HashSet::new(), most: HashMap::new() };
    let mut dead: Vec<_> = rules.list.iter().collect();
    loop {
        let before = dead.len();
        dead.retain(|rule| {
            let is_dead = possible.obstacle(rule).is_some();
            if !is_dead {
                possible.add(rule);
            }
            is_dead
        });
        if dead.len() == before {
            break;
        }
    }
    for rule in dead.into_iter().take(MOST_PROBLEMS) {
        let (reason, help) = possible.obstacle(rule).unwrap_or_default();
        findings.add(
            Defect::DeadRule,
            &rule.span,
            format!("this rule can never fire: {reason}"),
            help,
        );
    }
    for mode in rules.modes.iter().take(MOST_PROBLEMS) {
        if !rules.list.iter().any(|rule| rule.actions.contains(&Action::Start(mode.id.clone()))) {
            let help = format!("add a rule with `do.start = \"{}\"`", mode.id);
            findings.add(
                Defect::DeadRule,
                &mode.span,
                format!("no rule starts the mode `{}`", mode.id),
                help,
            );
        }
    }
}

struct Possible<'a> {
    level: &'a Level,
    /// The events that rules can bring about.
    events: HashSet<Event>,
    switches: HashSet<(&'a PartId, bool)>,
    most: HashMap<&'a CounterId, u64>,
}

/// A reason, and what to do about it.
type Obstacle = (String, String);

impl<'a> Possible<'a> {
    /// Adds what a rule can bring about.
    fn add(&mut self, rule: &'a Rule) {
        for action in &rule.actions {
            let mut raise = |counter: &'a CounterId, to: u64| {
                let most = self.most.entry(counter).or_default();
                *most = to.max(*most);
                (to > 0).then(|| Event::Changed(counter.clone()))
            };
            let event = match action {
                Action::Set(counter, number) => raise(counter, *number),
                Action::Add(counter, 1..) => raise(counter, u64::MAX),
                Action::Start(mode) => Some(Event::Started(mode.clone())),
                Action::AddBalls(1..) | Action::Release(_) => {
                    Some(Event::Reached(Moment::MultiballEnd))
                }
                Action::Switch(part, light) => {
                    self.switches.insert((part, *light != Light::Off));
                    None
                }
                Action::Add(_, ..=0)
                | Action::AddBalls(0)
                | Action::Score { .. }
                | Action::Bonus(_)
                | Action::Multiplier(_)
                | Action::Reset(_)
                | Action::Stop(_)
                | Action::Lock(_)
                | Action::BallSave(_)
                | Action::ExtraBall
                | Action::Say(_)
                | Action::Sound(_) => None,
            };
            self.events.extend(event);
        }
    }

    fn obstacle(&self, rule: &Rule) -> Option<Obstacle> {
        let mut never: Vec<_> = rule
            .events
            .iter()
            .map(|event| self.never_comes(event))
            .collect::<Option<_>>()
            .unwrap_or_default();
        let clash = || {
            let pairs = rule
                .conditions
                .iter()
                .take(200)
                .flat_map(|a| rule.conditions.iter().map(move |b| (a, b)));
            let id = pairs.into_iter().find_map(|pair| match pair {
                (Condition::Running(a, true), Condition::Running(b, false)) if a == b => Some(&a.0),
                (Condition::On(a, true), Condition::On(b, false)) if a == b => Some(&a.0),
                (Condition::AtLeast(a, least), Condition::Below(b, limit))
                    if a == b && least >= limit =>
                {
                    Some(&a.0)
                }
                _ => None,
            })?;
            Some((
                format!("its conditions on `{id}` cannot both hold"),
                "change one of them".into(),
            ))
        };
        never
            .pop()
            .or_else(|| rule.conditions.iter().find_map(|it| self.never_holds(it)))
            .or_else(clash)
    }

    fn never_comes(&self, event: &Event) -> Option<Obstacle> {
        let rules = self.level.rules();
        let (reason, help) = match event {
            Event::Started(mode) | Event::Stopped(mode) | Event::TimedOut(mode)
                if !self.events.contains(&Event::Started(mode.clone())) =>
            {
                (
                    format!("the mode `{mode}` never starts"),
                    format!("add a rule with `do.start = \"{mode}\"`"),
                )
            }
            Event::TimedOut(mode) if rules.mode(mode).is_some_and(|it| it.seconds.is_none()) => {
                (format!("the mode `{mode}` has no time to run out"), "give it `seconds`".into())
            }
            Event::Changed(counter) if !self.events.contains(event) => (
                format!("the counter `{counter}` never changes"),
                format!("add a rule with `do.add.{counter} = 1`"),
            ),
            Event::Reached(Moment::MultiballEnd) if !self.events.contains(event) => (
                "there is never a multiball".into(),
                "add a rule with `do.add_balls` or `do.release`".into(),
            ),
            Event::Reached(Moment::SkillShot) if rules.skill_shots.is_empty() => {
                ("there is no skill shot".into(), "add `skill_shot` to `[game]`".into())
            }
            Event::Hit(_)
            | Event::Completed(_)
            | Event::Started(_)
            | Event::Stopped(_)
            | Event::TimedOut(_)
            | Event::Changed(_)
            | Event::Reached(_) => return None,
        };
        Some((reason, help))
    }

    fn never_holds(&self, condition: &Condition) -> Option<Obstacle> {
        match condition {
            Condition::Running(mode, true) => self.never_comes(&Event::Started(mode.clone())),
            Condition::Multiball(true) => self.never_comes(&Event::Reached(Moment::MultiballEnd)),
            Condition::AtLeast(counter, least) if self.most.get(counter).unwrap_or(&0) < least => {
                Some((
                    format!("the counter `{counter}` never reaches {least}"),
                    format!("add a rule with `do.add.{counter} = 1`"),
                ))
            }
            Condition::Below(counter, 0) => Some((
                format!("the counter `{counter}` is never below 0"),
                "raise the number".into(),
            )),
            Condition::On(id, wanted) => {
                let part = self.level.part(id)?;
                let turns_itself_off = !wanted && part.kind.switching() == Switching::OffWhenFired;
                let state = if *wanted { "on" } else { "off" };
                (part.on != Some(*wanted)
                    && !turns_itself_off
                    && !self.switches.contains(&(id, *wanted)))
                .then(|| {
                    (
                        format!("`{id}` is never {state}"),
                        format!("add a rule with `do.{state} = \"{id}\"`"),
                    )
                })
            }
            Condition::Running(_, false)
            | Condition::Multiball(false)
            | Condition::AtLeast(..)
            | Condition::Below(..) => None,
        }
    }
}
