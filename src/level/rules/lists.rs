//! A file's lists of rules and features, gathered into [`Rules`].

use std::collections::HashSet;

use super::{
    Action, Condition, Counter, Event, Lasts, Rule, Rules, Test, TestStep,
    award::AwardKeys,
    bank::BankKeys,
    combo::ComboKeys,
    counter::CounterKeys,
    group::GroupKeys,
    mode::ModeKeys,
    references::SCORING,
    rule::{GoalKeys, RuleKeys},
    sequence::SequenceKeys,
    test::TestKeys,
};
use crate::{
    format::{
        Entry, Problem, Repeated,
        ids::{CounterId, GoalId, ModeId, RuleId, Span},
        keys, limits,
        numbers::{Count, Few, Score, Seconds},
        values::Ids,
    },
    parts::kind::{Builder, Meaning},
};

keys! {
    struct RuleLists {
        rule: Repeated<RuleKeys>,
        bank: Vec<Entry<BankKeys>>,
        sequence: Vec<Entry<SequenceKeys>>,
        combo: Vec<Entry<ComboKeys>>,
        group: Vec<Entry<GroupKeys>>,
        award: Vec<Entry<AwardKeys>>,
        counter: Repeated<CounterKeys>,
        mode: Repeated<ModeKeys>,
        goal: Vec<Entry<GoalKeys>>,
        test: Vec<Entry<TestKeys>>,
    }

    /// How a game goes. A level with no plunger is a sandbox, and has none.
    struct GameKeys {
        /// The balls that each player gets.
        balls: Count = 3,
        /// How long after its first hit a ball that drains is given back.
        ball_save: Seconds = 0,
        /// The warnings that rough nudging gets before the table tilts.
        tilt_warnings: Few = 2,
        /// One of these parts blinks as a ball is served. Hitting it first is a skill shot.
        skill_shot: Ids => "{scoring}",
        /// What a skill shot is worth.
        skill_shot_score: Score = 10000,
        /// Whether the clocks of modes wait while the only ball is held in a saucer or is on the plunger.
        clocks_wait: bool = false,
    }
}

impl Builder {
    /// Makes the ids known, so that anything in the file can refer to them.
    pub(crate) fn declare_rules(&mut self, file: &RuleLists) {
        let mode = |mode: &ModeKeys| match (&mode.worth, mode.seconds) {
            (Some(_), _) => Meaning::HurryUp,
            (None, Some(_)) => Meaning::TimedMode,
            (None, None) => Meaning::Mode,
        };
        let ids = (file.bank.iter().map(|bank| (&bank.keys.id, Meaning::Bank(Vec::new()))))
            .chain(file.sequence.iter().map(|sequence| (&sequence.keys.id, Meaning::Sequence)))
            .chain(file.combo.iter().map(|combo| (&combo.keys.id, Meaning::Combo)))
            .chain(file.group.iter().map(|group| (&group.keys.id, Meaning::Group)))
            .chain(file.award.iter().map(|award| (&award.keys.id, Meaning::Award)))
            .chain(file.counter.iter().map(|counter| (&counter.keys.id, Meaning::Counter)))
            .chain(file.mode.iter().map(|entry| (&entry.keys.id, mode(&entry.keys))));
        ids.for_each(|(id, meaning)| self.name(id, meaning, &id.span));
    }

    pub(crate) fn rules(&mut self, file: &RuleLists, game: &GameKeys) -> (Rules, Vec<Test>) {
        file.bank.iter().for_each(|bank| self.fill_bank(&bank.keys.id, &bank.keys.parts.0));
        let (list, tests) = (self.rule_list(file), self.tests(&file.test));
        let tested = tests.iter().flat_map(|test| &test.steps).flat_map(|(_, step)| {
            if let TestStep::Act(actions) = step { &actions[..] } else { &[] }
        });
        let switched =
            list.iter().flat_map(|rule| &rule.actions).chain(tested).filter_map(|action| {
                if let Action::Switch(part, _) = action { Some(part.clone()) } else { None }
            });
        let mut events = list.iter().flat_map(|rule| &rule.events);
        // A mode that times a hold would otherwise wait for its own end.
        let ejecting = list
            .iter()
            .filter(|rule| rule.actions.iter().any(|action| matches!(action, Action::Eject(_))));
        let times_hold: HashSet<_> = ejecting
            .flat_map(|rule| &rule.events)
            .filter_map(|event| {
                if let Event::Stopped(mode) | Event::TimedOut(mode) = event {
                    Some(&mode.0)
                } else {
                    None
                }
            })
            .collect();
        let mut rules = Rules {
            switched: switched.collect(),
            colored: HashSet::new(),
            hears_buttons: events.any(|event| matches!(event, Event::Pressed(_))),
            repeating: (0..list.len()).filter(|&index| list[index].every.is_some()).collect(),
            balls: game.balls.0 as u32,
            ball_save: game.ball_save.0,
            tilt_warnings: game.tilt_warnings.0 as u32,
            skill_shots: self.parts_in(&game.skill_shot, SCORING),
            skill_shot_score: game.skill_shot_score.0,
            banks: self.each("bank", &file.bank, |builder, _, entry| builder.bank(&entry.keys)),
            sequences: self.each("sequence", &file.sequence, |builder, _, entry| {
                builder.sequence(&entry.keys)
            }),
            combos: self.each("combo", &file.combo, |builder, _, entry| builder.combo(&entry.keys)),
            groups: self.each("group", &file.group, |builder, _, entry| builder.group(&entry.keys)),
            awards: self.each("award", &file.award, |builder, _, entry| builder.award(entry)),
            counters: self.counters(file),
            modes: self.each("mode", &file.mode, |builder, _, entry| {
                builder.mode(
                    &entry.keys,
                    game.clocks_wait && !times_hold.contains(&entry.keys.id.value),
                )
            }),
            goals: (file.goal.iter())
                .map(|goal| (GoalId(goal.keys.id.value.clone()), goal.keys.title.clone()))
                .collect(),
            list,
        };
        rules.colored = rules.colorable().cloned().collect();
        (rules, tests)
    }

    /// Every rule, prize and goal, in the order of the file.
    fn rule_list(&mut self, file: &RuleLists) -> Vec<Rule> {
        let mut list = self.numbered_rules(["rule"; 2], &file.rule);
        for Entry { keys: mode, .. } in file.mode.iter() {
            let name = format!("{}.rule", mode.id.value);
            for mut rule in self.numbered_rules(["mode.rule", &name], &mode.rule) {
                rule.conditions.insert(0, Condition::Inside(ModeId(mode.id.value.clone())));
                list.push(rule);
            }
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
        list.extend(self.each("goal", &file.goal, Self::goal));
        list.sort_by_key(|rule| rule.span.0.start);
        if let Some(extra) = list.get(limits::OF_A_KIND) {
            let cause = format!("a level may have at most {} rules and prizes", limits::OF_A_KIND);
            self.note(Problem::at(extra.span.0.clone(), cause).with_help("remove some"));
        }
        list
    }

    /// The rules of one array. The copies of a table share its number, which follows the `name`.
    fn numbered_rules(
        &mut self,
        [kind, name]: [&str; 2],
        entries: &[Entry<RuleKeys>],
    ) -> Vec<Rule> {
        let mut number = 0;
        self.each(kind, entries, |builder, index, entry| {
            number += usize::from(index > 0 && entries[index - 1].span != entry.span);
            builder.rule(name, number, entry)
        })
    }

    /// The file's counters, and then that of each combo, award and hurry-up.
    fn counters(&mut self, file: &RuleLists) -> Vec<Counter> {
        let mut all =
            self.each("counter", &file.counter, |builder, _, entry| builder.counter(&entry.keys));
        all.extend(file.combo.iter().map(|combo| Counter::automatic(&combo.keys.id, Lasts::Ball)));
        all.extend(
            file.award.iter().map(|award| Counter::automatic(&award.keys.id, award.keys.lasts.0)),
        );
        let hurry_ups = file.mode.iter().filter(|mode| mode.keys.worth.is_some());
        all.extend(hurry_ups.map(|mode| Counter::automatic(&mode.keys.id, Lasts::Game)));
        all
    }
}
