//! All that the rules could ever bring about, by forward chaining.
//!
//! A rule waits for one of its events and for all of its conditions. Each new fact wakes only the
//! rules that wait for it, so the work is in proportion to the size of the rules.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::{contradictions::Contradictions, demands::Demands};
use crate::{
    format::ids::{CounterId, RuleId},
    level::{
        Level, Light, PartId,
        rules::{Action, Condition, Counter, Event, Moment, Operand, Quantity, Rule},
    },
    parts::kind::Switching,
};

/// Something that only a rule can bring about.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Need<'a> {
    Event(Event),
    Switched(&'a PartId, bool),
    AtLeast(&'a CounterId, u64),
    /// One of the alternatives of this rule can hold.
    Alternative(&'a RuleId),
}

/// A rule or an alternative by its number, and whether what it waits for is one of its events.
type Waiter = (usize, bool);

pub(super) struct Possible<'a> {
    level: &'a Level,
    counters: HashMap<&'a CounterId, &'a Counter>,
    facts: HashSet<Need<'a>>,
    /// The most that each counter can reach.
    most: HashMap<&'a CounterId, u64>,
    waiting: HashMap<Need<'a>, Vec<Waiter>>,
    waiting_for_counts: HashMap<&'a CounterId, BTreeMap<u64, Vec<Waiter>>>,
    /// For each rule and then each alternative, whether one of its events can come, and how many
    /// conditions cannot yet hold.
    progress: Vec<(bool, usize)>,
    /// The counters that may fall below their starts.
    lowered: HashSet<&'a CounterId>,
}

impl<'a> Possible<'a> {
    pub fn new(level: &'a Level, contradictions: &Contradictions) -> Self {
        let (facts, most, waiting, waiting_for_counts, progress) = Default::default();
        let counters =
            level.rules().counters.iter().map(|counter| (&counter.id, counter)).collect();
        let rules = &level.rules().list;
        let lowered = rules.iter().flat_map(|rule| &rule.actions).filter_map(|action| {
            if let Action::Add(counter, more) = action {
                more.may_be_negative().then_some(counter)
            } else if let Action::Set(counter, _) = action {
                Some(counter)
            } else {
                None
            }
        });
        let lowered = lowered.collect();
        let mut possible =
            Self { level, counters, facts, most, waiting, waiting_for_counts, progress, lowered };
        for rule in rules {
            let events = contradictions.events_that_fit(rule).into_iter().map(Self::need_of_event);
            possible.enlist(rule, events.collect(), &rule.conditions);
        }
        let mut owners = Vec::new();
        for (rule, condition) in
            rules.iter().flat_map(|rule| rule.conditions.iter().map(move |own| (rule, own)))
        {
            let Condition::Any(alternatives) = condition else { continue };
            for all in alternatives.iter().filter(|all| Demands::of(all).clash.is_none()) {
                possible.enlist(rule, vec![None], all);
                owners.push(&rule.id);
            }
        }
        let mut ready: Vec<_> =
            (0..possible.progress.len()).filter(|&rule| possible.is_live(rule)).collect();
        for counter in &level.rules().counters {
            let most = if counter.is_automatic { counter.most } else { counter.start };
            let woken = if most > 0 { possible.raise(&counter.id, most) } else { Vec::new() };
            possible.wake(woken, &mut ready);
        }
        while let Some(rule) = ready.pop() {
            if let Some(alternative) = rule.checked_sub(rules.len()) {
                let woken = possible.learn(Need::Alternative(owners[alternative]));
                possible.wake(woken, &mut ready);
                continue;
            }
            for action in &rules[rule].actions {
                let woken = possible.act(&rules[rule], action);
                possible.wake(woken, &mut ready);
            }
        }
        possible
    }

    /// Adds the rules that can now fire to those that are `ready`.
    fn wake(&mut self, waiters: Vec<Waiter>, ready: &mut Vec<usize>) {
        for (woken, is_event) in waiters {
            let was_live = self.is_live(woken);
            let (has_event, unmet) = &mut self.progress[woken];
            (*has_event, *unmet) = (*has_event || is_event, *unmet - usize::from(!is_event));
            ready.extend((!was_live && self.is_live(woken)).then_some(woken));
        }
    }

    pub fn dead_rules(&self) -> impl Iterator<Item = &'a Rule> {
        self.rules(false)
    }

    pub fn live_rules(&self) -> impl Iterator<Item = &'a Rule> {
        self.rules(true)
    }

    pub fn has(&self, need: &Need) -> bool {
        match *need {
            Need::AtLeast(counter, least) => {
                self.most.get(counter).is_some_and(|&most| most >= least)
            }
            Need::Event(_) | Need::Switched(..) | Need::Alternative(_) => self.facts.contains(need),
        }
    }

    /// What must have been brought about for an event to come.
    pub fn need_of_event(event: &Event) -> Option<Need<'a>> {
        match event {
            Event::Started(mode) | Event::Stopped(mode) | Event::TimedOut(mode) => {
                Some(Need::Event(Event::Started(mode.clone())))
            }
            Event::Changed(_) | Event::Reached(Moment::MultiballEnd) => {
                Some(Need::Event(event.clone()))
            }
            Event::Prize(award, _) => Some(Need::Event(Event::Prize(award.clone(), 0))),
            Event::Hit(_)
            | Event::Completed(_)
            | Event::Shot(_)
            | Event::Pressed(_)
            | Event::Timer(_)
            | Event::Reached(_) => None,
        }
    }

    /// What must have been brought about for a condition of a rule to hold.
    pub fn need_of(&self, rule: &'a Rule, condition: &'a Condition) -> Option<Need<'a>> {
        match condition {
            Condition::Running(mode, true) | Condition::Inside(mode) => {
                Some(Need::Event(Event::Started(mode.clone())))
            }
            Condition::Multiball(true) => Some(Need::Event(Event::Reached(Moment::MultiballEnd))),
            Condition::Compare(Quantity::Counter(counter), comparison, number) => {
                let [least, most] = comparison.range(self.least(number));
                (1..=most).contains(&least).then_some(Need::AtLeast(counter, least))
            }
            Condition::Any(_) => Some(Need::Alternative(&rule.id)),
            Condition::On(id, wanted) => {
                let part = self.level.part(id)?;
                let turns_itself_off = !wanted && part.kind.switching() == Switching::OffWhenFired;
                (part.on != *wanted && !turns_itself_off).then_some(Need::Switched(id, *wanted))
            }
            Condition::Running(_, false) | Condition::Multiball(false) | Condition::Compare(..) => {
                None
            }
        }
    }

    /// A number that an operand is never below.
    fn least(&self, operand: &Operand) -> u64 {
        let Operand::Of(Quantity::Counter(id)) = operand else {
            return operand.fixed().unwrap_or(0) as u64;
        };
        let steady =
            self.counters.get(id).filter(|counter| !counter.wraps && !self.lowered.contains(id));
        steady.map_or(0, |counter| counter.start)
    }

    fn rules(&self, is_live: bool) -> impl Iterator<Item = &'a Rule> {
        let rules = self.level.rules().list.iter().enumerate();
        rules.filter(move |&(index, _)| self.is_live(index) == is_live).map(|(_, rule)| rule)
    }

    fn is_live(&self, rule: usize) -> bool {
        self.progress[rule] == (true, 0)
    }

    /// Adds a rule, or one of its alternatives, which waits for one of some `events` and for `conditions`.
    fn enlist(
        &mut self,
        rule: &'a Rule,
        events: Vec<Option<Need<'a>>>,
        conditions: &'a [Condition],
    ) {
        let (index, has_event) = (self.progress.len(), events.contains(&None));
        let mut needs = Vec::from_iter(events.into_iter().flatten().map(|need| (need, true)));
        let events = needs.len();
        needs.extend(
            conditions.iter().filter_map(|condition| Some((self.need_of(rule, condition)?, false))),
        );
        self.progress.push((has_event, needs.len() - events));
        for (need, is_event) in needs {
            let waiters = if let Need::AtLeast(counter, least) = need {
                self.waiting_for_counts.entry(counter).or_default().entry(least).or_default()
            } else {
                self.waiting.entry(need).or_default()
            };
            waiters.push((index, is_event));
        }
    }

    /// Adds what an action brings about, and returns those that were waiting for it.
    fn act(&mut self, rule: &Rule, action: &'a Action) -> Vec<Waiter> {
        match action {
            Action::Set(counter, number) if number.may_be_positive() => {
                self.raise(counter, number.fixed().map_or(u64::MAX, |number| number as u64))
            }
            Action::Add(counter, more)
                if more.may_be_positive()
                    || more.may_be_negative()
                        && self.counters.get(counter).is_some_and(|counter| counter.wraps) =>
            {
                self.raise(counter, u64::MAX)
            }
            Action::Award(award) => self.learn(Need::Event(Event::Prize(award.clone(), 0))),
            Action::Start(mode) => self.learn(Need::Event(Event::Started(mode.clone()))),
            Action::AddBalls(balls) if !balls.may_be_positive() => Vec::new(),
            Action::AddBalls(_) | Action::Release(_) if !rule.is_after_play() => {
                self.learn(Need::Event(Event::Reached(Moment::MultiballEnd)))
            }
            Action::Switch(part, light) => self.learn(Need::Switched(part, *light != Light::Off)),
            Action::Set(..)
            | Action::Add(..)
            | Action::Color(..)
            | Action::AddTime(..)
            | Action::Pause(..)
            | Action::AddBalls(_)
            | Action::Release(_)
            | Action::Score { .. }
            | Action::Collect(_)
            | Action::Playfield(_)
            | Action::Light(_)
            | Action::Hold(_)
            | Action::Eject(_)
            | Action::Bonus(_)
            | Action::Multiplier(_)
            | Action::Reset(_)
            | Action::Stop(_)
            | Action::Lock(_)
            | Action::BallSave(_)
            | Action::ExtraBall
            | Action::Say(_)
            | Action::Play(_)
            | Action::Show(_)
            | Action::MeetGoal(_)
            | Action::Sound(_) => Vec::new(),
        }
    }

    fn learn(&mut self, fact: Need<'a>) -> Vec<Waiter> {
        let woken = self.waiting.remove(&fact).unwrap_or_default();
        self.facts.insert(fact);
        woken
    }

    fn raise(&mut self, counter: &'a CounterId, to: u64) -> Vec<Waiter> {
        let to = self.counters.get(counter).map_or(to, |known| to.min(known.most));
        let most = self.most.entry(counter).or_default();
        *most = to.max(*most);
        let mut woken = self.learn(Need::Event(Event::Changed(counter.clone())));
        if let Some(waiting) = self.waiting_for_counts.get_mut(counter) {
            woken.extend(waiting.extract_if(..=to, |_, _| true).flat_map(|(_, waiters)| waiters));
        }
        woken
    }
}
