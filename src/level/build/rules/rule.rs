//! Rules and prizes, from their keys.

use std::ops::Range;

use super::SCORING;
use crate::{
    format::{
        At, Entry, Problem,
        ids::{AchievementId, ClipId, CounterId, GoalId, ModeId, RuleId, ShowId, Span},
        limits,
        values::{Id, Ids, Words},
    },
    level::{
        keys::{self, RuleLists},
        rules::{Action, Comparison, Condition, Event, Light, Message, Piece, Quantity, Rule},
    },
    part::{Builder, Wanted},
    parts::Saucer,
};

const PART: Wanted = Wanted::Parts("part", |_| true);
const SAUCER: Wanted = Wanted::Parts("saucer", |part| part.is::<Saucer>());

impl Builder {
    /// Every rule, prize and goal, in the order of the file.
    pub(super) fn rule_list(&mut self, file: &RuleLists) -> Vec<Rule> {
        let mut list =
            self.each("rule", &file.rule, |it, index, rule| it.rule("rule", index, rule));
        for Entry { keys: mode, .. } in &file.mode {
            let kind = format!("{}.rule", mode.id.value);
            list.extend(self.each("mode.rule", &mode.rule, |builder, index, entry| {
                let mut rule = builder.rule(&kind, index, entry);
                rule.conditions.insert(0, Condition::Inside(ModeId(mode.id.value.clone())));
                rule
            }));
        }
        for Entry { keys: award, .. } in &file.award {
            list.extend(self.each("award.prizes", &award.prizes, |builder, index, prize| Rule {
                id: RuleId(format!("{}#{}", award.id.value, index + 1)),
                span: Span(prize.span.clone()),
                events: vec![Event::Prize(CounterId(award.id.value.clone()), index)],
                conditions: builder.conditions(&prize.keys.r#if),
                actions: builder.actions(&prize.keys.actions),
                every: None,
                after: None,
            }));
        }
        self.limit("goals", &file.goal, limits::GOALS);
        list.extend(self.each("goal", &file.goal, |builder, index, Entry { keys, span, .. }| {
            let id = RuleId(builder.plain_id("goal", index, Some(&keys.id)).0);
            let actions = vec![Action::Achieve(AchievementId(id.0.clone()))];
            Rule { actions, ..builder.trigger(id, span, &keys.when, &keys.r#if) }
        }));
        list.sort_by_key(|rule| rule.span.0.start);
        if let Some(extra) = list.get(limits::OF_A_KIND) {
            let cause = format!("a level may have at most {} rules and prizes", limits::OF_A_KIND);
            self.note(Problem::at(extra.span.0.clone(), cause).with_help("remove some"));
        }
        list
    }

    fn rule(&mut self, kind: &str, index: usize, entry: &Entry<keys::Rule>) -> Rule {
        let Entry { keys, span, .. } = entry;
        let id = RuleId(self.plain_id(kind, index, keys.id.as_ref()).0);
        let rule = self.trigger(id, span, &keys.when, &keys.r#if);
        Rule { actions: self.actions(&keys.r#do), after: keys.after.map(|it| it.0), ..rule }
    }

    /// A rule that has no actions yet.
    fn trigger(
        &mut self,
        id: RuleId,
        span: &Range<usize>,
        when: &keys::When,
        only: &keys::If,
    ) -> Rule {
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
            every: when.every.map(|it| it.0),
            after: None,
        }
    }

    fn events(&mut self, keys: &keys::When) -> Vec<Event> {
        let mut all: Vec<_> =
            self.parts_in(&keys.hit, SCORING).into_iter().map(Event::Hit).collect();
        all.extend(self.ids_in(&keys.complete, Wanted::Goal).map(GoalId).map(Event::Completed));
        all.extend(self.ids_in(&keys.shot, Wanted::Group).map(GoalId).map(Event::Shot));
        all.extend(self.modes_in(&keys.start).map(Event::Started));
        all.extend(self.modes_in(&keys.stop).map(Event::Stopped));
        all.extend(self.modes_in(&keys.timeout).map(Event::TimedOut));
        all.extend(self.ids_in(&keys.change, Wanted::Counter).map(CounterId).map(Event::Changed));
        all.extend(keys.button.iter().flat_map(|it| &it.0).map(|it| Event::Pressed(it.0)));
        all.extend(keys.event.iter().flat_map(|it| &it.0).map(|it| Event::Reached(it.0)));
        all
    }

    pub(super) fn conditions(&mut self, keys: &keys::If) -> Vec<Condition> {
        let mut all = Vec::new();
        for (modes, running) in [(&keys.during, true), (&keys.outside, false)] {
            all.extend(self.modes_in(modes).map(|mode| Condition::Running(mode, running)));
        }
        for (parts, on) in [(&keys.on, true), (&keys.off, false)] {
            all.extend(self.parts_in(parts, PART).into_iter().map(|it| Condition::On(it, on)));
        }
        let comparisons = [Comparison::AtLeast, Comparison::Below, Comparison::Equal];
        for (numbers, how) in [&keys.at_least, &keys.below, &keys.equal].iter().zip(comparisons) {
            all.extend(
                numbers.0.iter().map(|(id, it)| Condition::Compare(self.quantity(id), how, it.0)),
            );
        }
        all.extend(keys.multiball.map(Condition::Multiball));
        all
    }

    pub(super) fn actions(&mut self, keys: &keys::Do) -> Vec<Action> {
        if let (Some(times), None) = (&keys.times, keys.score) {
            let problem = Problem::at(times.span.clone(), "`times` has no `score` to multiply");
            self.note_if_sound(problem.with_help("add `do.score = 1000`"));
        }
        let times = keys.times.as_ref().map(|id| self.counter(id));
        let mut all = Vec::from_iter(keys.score.map(|it| Action::Score { points: it.0, times }));
        all.extend(keys.collect.as_ref().map(|id| Action::Collect(self.counter(id))));
        all.extend(keys.bonus.map(|it| Action::Bonus(it.0)));
        all.extend(keys.multiplier.map(|it| Action::Multiplier(it.0 as u32)));
        all.extend(keys.playfield.map(|it| Action::Playfield(it.0)));
        all.extend(keys.set.0.iter().map(|(id, it)| Action::Set(self.counter(id), it.0)));
        all.extend(keys.add.0.iter().map(|(id, it)| Action::Add(self.counter(id), it.0)));
        for (parts, light) in
            [(&keys.off, Light::Off), (&keys.on, Light::On), (&keys.blink, Light::Blinking)]
        {
            all.extend(self.parts_in(parts, PART).into_iter().map(|it| Action::Switch(it, light)));
        }
        all.extend(self.ids_in(&keys.reset, Wanted::BankOrGroup).map(GoalId).map(Action::Reset));
        all.extend(self.ids_in(&keys.light, Wanted::Group).map(GoalId).map(Action::Light));
        all.extend(self.modes_in(&keys.stop).map(Action::Stop));
        all.extend(self.modes_in(&keys.start).map(Action::Start));
        all.extend(self.ids_in(&keys.award, Wanted::Award).map(CounterId).map(Action::Award));
        let of_saucers = [Action::Hold, Action::Eject, Action::Lock, Action::Release];
        for (id, action) in
            [&keys.hold, &keys.eject, &keys.lock, &keys.release].iter().zip(of_saucers)
        {
            all.extend(id.iter().flat_map(|id| self.refer_to_parts(id, SAUCER)).map(action));
        }
        all.extend(keys.add_balls.map(|it| Action::AddBalls(it.0 as u32)));
        all.extend(keys.ball_save.map(|it| Action::BallSave(it.0)));
        all.extend(keys.extra_ball.then_some(Action::ExtraBall));
        all.extend(keys.say.as_ref().map(|words| Action::Say(self.message(words, true))));
        all.extend(keys.sound.map(|it| Action::Sound(it.0)));
        all.extend(keys.play.as_ref().map(|id| Action::Play(ClipId(self.refer(id, Wanted::Clip)))));
        all.extend(keys.show.as_ref().map(|id| Action::Show(ShowId(self.refer(id, Wanted::Show)))));
        all
    }

    /// A brace that is not closed stands for itself.
    pub(super) fn message(&mut self, Words(words): &Words, has_points: bool) -> Message {
        let mut after_braces = words.split('{');
        let mut pieces = Vec::from_iter(after_braces.next().map(|it| Piece::Words(it.into())));
        for piece in after_braces {
            let Some((id, rest)) = piece.split_once('}') else {
                pieces.push(Piece::Words(format!("{{{piece}")));
                continue;
            };
            let id = Id(At { value: id.into(), span: words.span.clone() });
            let is_points = has_points && id.value == "points" && !self.is_counter(&id);
            pieces.push(if is_points { Piece::Points } else { Piece::Number(self.quantity(&id)) });
            pieces.push(Piece::Words(rest.into()));
        }
        Message(pieces)
    }

    fn quantity(&mut self, id: &Id) -> Quantity {
        match Quantity::BUILT_IN.into_iter().find(|(name, _)| *name == id.value) {
            Some((_, quantity)) if !self.is_counter(id) => quantity,
            Some(_) | None => Quantity::Counter(self.counter(id)),
        }
    }

    fn modes_in(&mut self, ids: &Ids) -> impl Iterator<Item = ModeId> {
        self.ids_in(ids, Wanted::Mode).map(ModeId)
    }

    fn counter(&mut self, id: &Id) -> CounterId {
        CounterId(self.refer(id, Wanted::Counter))
    }
}
