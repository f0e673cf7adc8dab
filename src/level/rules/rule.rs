//! A rule: when this happens, if that holds, do these. A goal is a rule that only notes it.

use std::ops::Range;

use super::{Action, Condition, Event, Moment, action::Do, condition::If, event::When};
use crate::{
    format::{
        Entry, Problem,
        ids::{GoalId, ModeId, PartId, RuleId, Span},
        keys, numbers,
        values::*,
    },
    parts::kind::Builder,
};

keys! {
    /// When this happens, if that holds, do these. All the rules for one event test their
    /// conditions before any of them acts.
    struct RuleKeys(repeats: Each) {
        /// A name of its own, for the debugger and reports.
        id: Option<Id>,
        /// It acts this long after its event. If its mode or its turn ends first, it only puts things
        /// back, at once.
        after: Option<numbers::Moment>,
        when: When = {},
        r#if: If = {},
        r#do: Do = {},
    }

    struct Each {
        /// Repeats it for each of these words, such as the ids of some shots. `{each}` stands for the
        /// word in all of its ids and texts.
        each: Ids => "{scoring}",
    }

    /// Something to achieve, which the game remembers for each table.
    struct GoalKeys {
        /// What it is remembered by.
        id: Id,
        /// What the player reads, as in "Wake the kraken".
        title: String,
        when: When = {},
        r#if: If = {},
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rule {
    pub id: RuleId,
    pub span: Span,
    pub events: Vec<Event>,
    pub conditions: Vec<Condition>,
    pub actions: Vec<Action>,
    /// The seconds between its [`Event::Timer`]s.
    pub every: Option<f64>,
    /// The seconds from its event to its actions.
    pub after: Option<f64>,
}

impl Builder {
    pub(super) fn rule(&mut self, kind: &str, index: usize, entry: &Entry<RuleKeys>) -> Rule {
        let Entry { keys, span, .. } = entry;
        let mut id = RuleId(self.plain_id(kind, index, keys.id.as_ref()).0);
        if let (None, Some(Several(words))) = (&keys.id, &keys.repeats.each) {
            id.0.extend(words.iter().map(|word| format!(":{}", word.value)));
        }
        let rule = self.trigger(id, span, &keys.when, &keys.r#if);
        Rule {
            actions: self.actions(&keys.r#do),
            after: keys.after.map(|seconds| seconds.0),
            ..rule
        }
    }

    pub(super) fn goal(
        &mut self,
        index: usize,
        Entry { keys, span, .. }: &Entry<GoalKeys>,
    ) -> Rule {
        let id = RuleId(self.plain_id("goal", index, Some(&keys.id)).0);
        let actions = vec![Action::MeetGoal(GoalId(id.0.clone()))];
        Rule { actions, ..self.trigger(id, span, &keys.when, &keys.r#if) }
    }

    /// A rule that has no actions yet.
    fn trigger(&mut self, id: RuleId, span: &Range<usize>, when: &When, only: &If) -> Rule {
        let known = self.problems_so_far();
        let mut events = self.events(when);
        events.extend(when.every.map(|_| Event::Timer(id.clone())));
        if events.is_empty() && when.hit.is_none() && known == self.problems_so_far() {
            let problem = Problem::at(span.clone(), "this rule has no `when`");
            self.note_if_sound(
                problem.with_help("add an event, such as `when.hit = \"left-target\"`"),
            );
        }
        Rule {
            id,
            span: Span(span.clone()),
            events,
            conditions: self.conditions(only),
            actions: Vec::new(),
            every: when.every.map(|seconds| seconds.0),
            after: None,
        }
    }
}

impl Rule {
    /// Whether it fires only in a turn that has drained or tilted.
    pub(crate) fn is_after_play(&self) -> bool {
        self.events
            .iter()
            .all(|event| matches!(event, Event::Reached(Moment::Drain | Moment::Tilt)))
    }

    /// Whether it is one of a mode's own rules.
    pub(crate) fn is_inside(&self, mode: &ModeId) -> bool {
        matches!(self.conditions.first(), Some(Condition::Inside(own)) if own == mode)
    }

    /// The saucers that it locks a ball in.
    pub(crate) fn locks(&self) -> impl Iterator<Item = &PartId> {
        self.actions
            .iter()
            .filter_map(|action| if let Action::Lock(id) = action { Some(id) } else { None })
    }

    /// The saucers that it releases.
    pub(crate) fn releases(&self) -> impl Iterator<Item = &PartId> {
        self.actions
            .iter()
            .filter_map(|action| if let Action::Release(id) = action { Some(id) } else { None })
    }
}
