//! The rules, from their keys, with every id checked.

use crate::{
    format::{
        At, Entry, Problem,
        ids::{CounterId, GoalId, ModeId, PartId, Span},
        values::{Id, Ids},
    },
    level::{
        keys::{self, RuleLists},
        rules::{Action, Bank, Condition, Event, Light, Mode, Rule, Rules, Sequence},
    },
    part::{Builder, Meaning, Wanted},
    parts::{Lamp, Saucer},
};

const SCORING: Wanted = Wanted::Parts("scoring part", |part| part.score.is_some());
const SWITCHABLE: Wanted =
    Wanted::Parts("lamp, wall, magnet or kickback", |part| part.on.is_some());
const BLINKABLE: Wanted =
    Wanted::Parts("lamp or scoring part", |part| part.score.is_some() || part.is::<Lamp>());
const SAUCER: Wanted = Wanted::Parts("saucer", |part| part.is::<Saucer>());

impl Builder {
    /// Makes the ids known, so that anything in the file can refer to them.
    pub(super) fn declare_rules(&mut self, file: &RuleLists) {
        let ids = (file.bank.iter().map(|it| (&it.keys.id, Meaning::Bank)))
            .chain(file.sequence.iter().map(|it| (&it.keys.id, Meaning::Sequence)))
            .chain(file.counter.iter().map(|it| (&it.keys.id, Meaning::Counter)))
            .chain(file.mode.iter().map(|it| (&it.keys.id, Meaning::Mode)));
        ids.for_each(|(id, meaning)| self.name(id, meaning, &id.span));
    }

    pub(super) fn rules(&mut self, file: &RuleLists, game: &keys::Game) -> Rules {
        let list = self.each("rule", &file.rule, |builder, _, entry| builder.rule(entry));
        let switched = list.iter().flat_map(|rule| &rule.actions).filter_map(|action| {
            if let Action::Switch(part, _) = action { Some(part.clone()) } else { None }
        });
        Rules {
            switched: switched.collect(),
            balls: game.balls.0 as u32,
            ball_save: game.ball_save.0,
            tilt_warnings: game.tilt_warnings.0 as u32,
            skill_shots: self.parts_in(&game.skill_shot, SCORING),
            skill_shot_score: game.skill_shot_score.0,
            banks: self.each("bank", &file.bank, |builder, _, Entry { keys, .. }| Bank {
                id: GoalId(keys.id.value.clone()),
                parts: builder.steps(&keys.parts.0).concat(),
                lane_change: keys.lane_change,
                resets: keys.resets,
                lasts: keys.lasts.0,
                score: keys.score.0,
            }),
            sequences: self.each("sequence", &file.sequence, |builder, _, Entry { keys, .. }| {
                Sequence {
                    id: GoalId(keys.id.value.clone()),
                    steps: builder.steps(&keys.parts.0),
                    within: keys.within.0,
                    score: keys.score.0,
                }
            }),
            counters: self.each("counter", &file.counter, |_, _, Entry { keys, .. }| {
                (CounterId(keys.id.value.clone()), keys.lasts.0)
            }),
            modes: self.each("mode", &file.mode, |builder, _, Entry { keys, .. }| Mode {
                id: ModeId(keys.id.value.clone()),
                span: Span(keys.id.span.clone()),
                title: keys.title.clone(),
                goal: keys.goal.as_ref().map(|words| builder.placeholders(words)),
                seconds: keys.seconds.map(|it| it.0),
                lasts: keys.lasts.0,
                blink: builder.parts_in(&keys.blink, BLINKABLE),
            }),
            list,
        }
    }

    fn rule(&mut self, Entry { keys, span, .. }: &Entry<keys::Rule>) -> Rule {
        let keys::When { hit, complete, start, stop, timeout, change, event } = &keys.when;
        if [hit, complete, start, stop, timeout, change].iter().all(|it| it.is_none())
            && event.is_none()
        {
            let problem = Problem::at(span.clone(), "this rule has no `when`");
            self.note_if_sound(
                problem.with_help("add an event, such as `when.hit = \"left-target\"`"),
            );
        }
        if let (Some(times), None) = (&keys.r#do.times, keys.r#do.score) {
            let problem = Problem::at(times.span.clone(), "`times` has no `score` to multiply");
            self.note_if_sound(problem.with_help("add `do.score = 1000`"));
        }

        Rule {
            span: Span(span.clone()),
            events: self.events(&keys.when),
            conditions: self.conditions(&keys.r#if),
            actions: self.actions(&keys.r#do),
        }
    }

    fn events(&mut self, keys: &keys::When) -> Vec<Event> {
        let mut all: Vec<_> =
            self.parts_in(&keys.hit, SCORING).into_iter().map(Event::Hit).collect();
        all.extend(
            self.ids_in(&keys.complete, Wanted::BankOrSequence).map(GoalId).map(Event::Completed),
        );
        all.extend(self.modes_in(&keys.start).map(Event::Started));
        all.extend(self.modes_in(&keys.stop).map(Event::Stopped));
        all.extend(self.modes_in(&keys.timeout).map(Event::TimedOut));
        all.extend(self.ids_in(&keys.change, Wanted::Counter).map(CounterId).map(Event::Changed));
        all.extend(keys.event.iter().flat_map(|it| &it.0).map(|it| Event::Reached(it.0)));
        all
    }

    fn conditions(&mut self, keys: &keys::If) -> Vec<Condition> {
        let mut all = Vec::new();
        for (modes, running) in [(&keys.during, true), (&keys.outside, false)] {
            all.extend(self.modes_in(modes).map(|mode| Condition::Running(mode, running)));
        }
        for (parts, on) in [(&keys.on, true), (&keys.off, false)] {
            all.extend(
                self.parts_in(parts, SWITCHABLE).into_iter().map(|it| Condition::On(it, on)),
            );
        }
        all.extend(
            keys.at_least.0.iter().map(|(id, it)| Condition::AtLeast(self.counter(id), it.0)),
        );
        all.extend(keys.below.0.iter().map(|(id, it)| Condition::Below(self.counter(id), it.0)));
        all.extend(keys.multiball.map(Condition::Multiball));
        all
    }

    fn actions(&mut self, keys: &keys::Do) -> Vec<Action> {
        let times = keys.times.as_ref().map(|id| self.counter(id));
        let mut all = Vec::from_iter(keys.score.map(|it| Action::Score { points: it.0, times }));
        all.extend(keys.bonus.map(|it| Action::Bonus(it.0)));
        all.extend(keys.multiplier.map(|it| Action::Multiplier(it.0 as u32)));
        all.extend(keys.set.0.iter().map(|(id, it)| Action::Set(self.counter(id), it.0)));
        all.extend(keys.add.0.iter().map(|(id, it)| Action::Add(self.counter(id), it.0)));
        for (parts, light) in
            [(&keys.off, Light::Off), (&keys.on, Light::On), (&keys.blink, Light::Blinking)]
        {
            all.extend(
                self.parts_in(parts, SWITCHABLE).into_iter().map(|it| Action::Switch(it, light)),
            );
        }
        all.extend(self.ids_in(&keys.reset, Wanted::Bank).map(GoalId).map(Action::Reset));
        all.extend(self.modes_in(&keys.stop).map(Action::Stop));
        all.extend(self.modes_in(&keys.start).map(Action::Start));
        all.extend(
            keys.lock.iter().flat_map(|id| self.refer_to_parts(id, SAUCER)).map(Action::Lock),
        );
        all.extend(
            keys.release.iter().flat_map(|id| self.refer_to_parts(id, SAUCER)).map(Action::Release),
        );
        all.extend(keys.add_balls.map(|it| Action::AddBalls(it.0 as u32)));
        all.extend(keys.ball_save.map(|it| Action::BallSave(it.0)));
        all.extend(keys.extra_ball.then_some(Action::ExtraBall));
        all.extend(keys.say.as_ref().map(|words| Action::Say(self.placeholders(words))));
        all.extend(keys.sound.map(|it| Action::Sound(it.0)));
        all
    }

    /// The words, having checked that each id in braces is a counter's.
    fn placeholders(&mut self, words: &At<String>) -> String {
        for (id, _) in words.split('{').skip(1).filter_map(|piece| piece.split_once('}')) {
            self.counter(&At { value: id.into(), span: words.span.clone() });
        }
        words.value.clone()
    }

    fn steps(&mut self, ids: &[Id]) -> Vec<Vec<PartId>> {
        ids.iter().map(|id| self.refer_to_parts(id, SCORING)).collect()
    }

    fn parts_in(&mut self, ids: &Ids, wanted: Wanted) -> Vec<PartId> {
        ids.iter().flat_map(|it| &it.0).flat_map(|id| self.refer_to_parts(id, wanted)).collect()
    }

    fn ids_in(&mut self, ids: &Ids, wanted: Wanted) -> impl Iterator<Item = String> {
        ids.iter().flat_map(|it| &it.0).map(move |id| self.refer(id, wanted))
    }

    fn modes_in(&mut self, ids: &Ids) -> impl Iterator<Item = ModeId> {
        self.ids_in(ids, Wanted::Mode).map(ModeId)
    }

    fn counter(&mut self, id: &Id) -> CounterId {
        CounterId(self.refer(id, Wanted::Counter))
    }
}
