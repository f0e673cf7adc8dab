//! The rules and the tests, from their keys, with every id checked.

mod features;
mod rule;
mod test;

pub(super) use self::features::BLINKABLE;
use crate::{
    format::{
        ids::{AchievementId, PartId},
        values::Ids,
    },
    level::{
        keys::{self, RuleLists},
        rules::{Action, Event, Rules, Test, TestStep},
    },
    part::{Builder, Meaning, Wanted},
};

const SCORING: Wanted = Wanted::Parts("scoring part", |part| part.score.is_some());

impl Builder {
    /// Makes the ids known, so that anything in the file can refer to them.
    pub(super) fn declare_rules(&mut self, file: &RuleLists) {
        let mode =
            |it: &keys::Mode| if it.worth.is_some() { Meaning::HurryUp } else { Meaning::Mode };
        let ids = (file.bank.iter().map(|it| (&it.keys.id, Meaning::Bank)))
            .chain(file.sequence.iter().map(|it| (&it.keys.id, Meaning::Sequence)))
            .chain(file.combo.iter().map(|it| (&it.keys.id, Meaning::Combo)))
            .chain(file.group.iter().map(|it| (&it.keys.id, Meaning::Group)))
            .chain(file.award.iter().map(|it| (&it.keys.id, Meaning::Award)))
            .chain(file.counter.iter().map(|it| (&it.keys.id, Meaning::Counter)))
            .chain(file.mode.iter().map(|it| (&it.keys.id, mode(&it.keys))));
        ids.for_each(|(id, meaning)| self.name(id, meaning, &id.span));
    }

    pub(super) fn rules(&mut self, file: &RuleLists, game: &keys::Game) -> (Rules, Vec<Test>) {
        let (list, tests) = (self.rule_list(file), self.tests(&file.test));
        let tested = tests.iter().flat_map(|test| &test.steps).flat_map(|(_, step)| {
            if let TestStep::Act(actions) = step { &actions[..] } else { &[] }
        });
        let switched = list.iter().flat_map(|rule| &rule.actions).chain(tested).filter_map(|it| {
            if let Action::Switch(part, _) = it { Some(part.clone()) } else { None }
        });
        let mut events = list.iter().flat_map(|rule| &rule.events);
        let rules = Rules {
            switched: switched.collect(),
            hears_buttons: events.any(|it| matches!(it, Event::Pressed(_))),
            repeating: (0..list.len()).filter(|&it| list[it].every.is_some()).collect(),
            balls: game.balls.0 as u32,
            ball_save: game.ball_save.0,
            tilt_warnings: game.tilt_warnings.0 as u32,
            skill_shots: self.parts_in(&game.skill_shot, SCORING),
            skill_shot_score: game.skill_shot_score.0,
            banks: self.each("bank", &file.bank, |it, _, entry| it.bank(&entry.keys)),
            sequences: self
                .each("sequence", &file.sequence, |it, _, entry| it.sequence(&entry.keys)),
            combos: self.each("combo", &file.combo, |it, _, entry| it.combo(&entry.keys)),
            groups: self.each("group", &file.group, |it, _, entry| it.group(&entry.keys)),
            awards: self.each("award", &file.award, |it, _, entry| it.award(entry)),
            counters: self.counters(file),
            modes: self.each("mode", &file.mode, |it, _, entry| it.mode(&entry.keys)),
            achievements: (file.goal.iter())
                .map(|it| (AchievementId(it.keys.id.value.clone()), it.keys.title.clone()))
                .collect(),
            list,
        };
        (rules, tests)
    }

    pub(super) fn parts_in(&mut self, ids: &Ids, wanted: Wanted) -> Vec<PartId> {
        ids.iter().flat_map(|it| &it.0).flat_map(|id| self.refer_to_parts(id, wanted)).collect()
    }

    fn ids_in(&mut self, ids: &Ids, wanted: Wanted) -> impl Iterator<Item = String> {
        ids.iter().flat_map(|it| &it.0).map(move |id| self.refer(id, wanted))
    }
}
