//! All that the rules could ever bring about, by forward chaining.
//!
//! A rule waits for one of its events and for all of its conditions. Each new fact wakes only the
//! rules that wait for it, so the work is in proportion to the size of the rules.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::contradictions::Contradictions;
use crate::{
    format::ids::CounterId,
    level::{
        Level, Light, PartId,
        rules::{Action, Condition, Counter, Event, Moment, Quantity, Rule},
    },
    parts::kind::Switching,
};

/// Something that only a rule can bring about.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Need<'a> {
    Event(Event),
    Switched(&'a PartId, bool),
    AtLeast(&'a CounterId, u64),
}

/// A rule by its number, and whether what it waits for is one of its events.
type Waiter = (usize, bool);

pub(super) struct Possible<'a> {
    level: &'a Level,
    counters: HashMap<&'a CounterId, &'a Counter>,
    facts: HashSet<Need<'a>>,
    /// The most that each counter can reach.
    most: HashMap<&'a CounterId, u64>,
    waiting: HashMap<Need<'a>, Vec<Waiter>>,
    waiting_for_counts: HashMap<&'a CounterId, BTreeMap<u64, Vec<Waiter>>>,
    /// For each rule, whether one of its events can come, and how many conditions cannot yet hold.
    progress: Vec<(bool, usize)>,
}

impl<'a> Possible<'a> {
    pub fn new(level: &'a Level, contradictions: &Contradictions) -> Self {
        let (facts, most, waiting, waiting_for_counts, progress) = Default::default();
        let counters =
            level.rules().counters.iter().map(|counter| (&counter.id, counter)).collect();
        let mut possible =
            Self { level, counters, facts, most, waiting, waiting_for_counts, progress };
        let rules = &level.rules().list;
        rules.iter().for_each(|rule| possible.enlist(rule, contradictions));
        let mut ready: Vec<_> = (0..rules.len()).filter(|&rule| possible.is_live(rule)).collect();
        for counter in &level.rules().counters {
            let most = if counter.is_automatic { counter.most } else { counter.start };
            let woken = if most > 0 { possible.raise(&counter.id, most) } else { Vec::new() };
            possible.wake(woken, &mut ready);
        }
        while let Some(rule) = ready.pop() {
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
            Need::Event(_) | Need::Switched(..) => self.facts.contains(need),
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

    /// What must have been brought about for a condition to hold.
    pub fn need_of(&self, condition: &'a Condition) -> Option<Need<'a>> {
        match condition {
            Condition::Running(mode, true) | Condition::Inside(mode) => {
                Some(Need::Event(Event::Started(mode.clone())))
            }
            Condition::Multiball(true) => Some(Need::Event(Event::Reached(Moment::MultiballEnd))),
            Condition::Compare(Quantity::Counter(counter), comparison, number) => {
                let [least, most] = comparison.range(*number);
                (1..=most).contains(&least).then_some(Need::AtLeast(counter, least))
            }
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

    fn rules(&self, is_live: bool) -> impl Iterator<Item = &'a Rule> {
        let rules = self.level.rules().list.iter().enumerate();
        rules.filter(move |&(index, _)| self.is_live(index) == is_live).map(|(_, rule)| rule)
    }

    fn is_live(&self, rule: usize) -> bool {
        self.progress[rule] == (true, 0)
    }

    fn enlist(&mut self, rule: &'a Rule, contradictions: &Contradictions) {
        let (index, mut has_event) = (self.progress.len(), false);
        let mut needs = Vec::new();
        for event in contradictions.events_that_fit(rule) {
            let need = Self::need_of_event(event);
            has_event |= need.is_none();
            needs.extend(need.map(|need| (need, true)));
        }
        let events = needs.len();
        needs.extend(
            rule.conditions.iter().filter_map(|condition| Some((self.need_of(condition)?, false))),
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
            Action::Set(counter, number @ 1..) => self.raise(counter, *number),
            Action::Add(counter, 1..) => self.raise(counter, u64::MAX),
            Action::Add(counter, ..0)
                if self.counters.get(counter).is_some_and(|counter| counter.wraps) =>
            {
                self.raise(counter, u64::MAX)
            }
            Action::Award(award) => self.learn(Need::Event(Event::Prize(award.clone(), 0))),
            Action::Start(mode) => self.learn(Need::Event(Event::Started(mode.clone()))),
            Action::AddBalls(1..) | Action::Release(_) if !rule.is_after_play() => {
                self.learn(Need::Event(Event::Reached(Moment::MultiballEnd)))
            }
            Action::Switch(part, light) => self.learn(Need::Switched(part, *light != Light::Off)),
            Action::Set(_, 0)
            | Action::Add(_, ..=0)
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
