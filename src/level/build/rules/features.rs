//! Banks, sequences, combos, groups, awards, counters and modes, from their keys.

use super::SCORING;
use crate::{
    format::{
        Entry, Problem,
        ids::{CounterId, GoalId, ModeId, MusicId, PartId, ShowId, Span},
        values::Id,
    },
    level::{
        keys::{self, RuleLists},
        rules::{Award, Bank, Combo, Counter, Group, Lasts, Mode, Sequence},
    },
    part::{Builder, Wanted},
    parts::Lamp,
};

const LAMP: Wanted = Wanted::Parts("lamp", |part| part.is::<Lamp>());
pub(crate) const BLINKABLE: Wanted =
    Wanted::Parts("lamp or scoring part", |part| part.score.is_some() || part.is::<Lamp>());

impl Builder {
    pub(super) fn bank(&mut self, keys: &keys::Bank) -> Bank {
        Bank {
            id: GoalId(keys.id.value.clone()),
            parts: self.steps(&keys.parts.0).concat(),
            lane_change: keys.lane_change,
            resets: keys.resets,
            lasts: keys.lasts.0,
            score: keys.score.0,
        }
    }

    pub(super) fn sequence(&mut self, keys: &keys::Sequence) -> Sequence {
        let (id, steps) = (GoalId(keys.id.value.clone()), self.steps(&keys.parts.0));
        Sequence { id, steps, within: keys.within.0, score: keys.score.0 }
    }

    pub(super) fn combo(&mut self, keys: &keys::Combo) -> Combo {
        let (id, parts) = (CounterId(keys.id.value.clone()), self.steps(&keys.parts.0).concat());
        Combo { id, parts, within: keys.within.0, score: keys.score.0 }
    }

    pub(super) fn group(&mut self, keys: &keys::Group) -> Group {
        let known = self.problems_so_far();
        let (shots, lamps) = (self.steps(&keys.parts.0).concat(), self.parts_in(&keys.lamps, LAMP));
        // A part that has a mistake of its own may not have been built.
        let mut named = keys.parts.0.iter().chain(keys.lamps.iter().flat_map(|it| &it.0));
        if let Some(first) = keys.lamps.as_ref().and_then(|it| it.0.first())
            && lamps.len() != shots.len()
            && known == self.problems_so_far()
            && named.all(|id| !self.parts_named(id).is_empty())
        {
            let cause =
                format!("this group has {} parts, and {} in `lamps`", shots.len(), lamps.len());
            let problem = Problem::at(first.span.clone(), cause);
            self.note_if_sound(problem.with_help("give one lamp for each part, in the same order"));
        }
        Group {
            id: GoalId(keys.id.value.clone()),
            lit: keys.lit.map_or(shots.len(), |it| it.0 as usize),
            shots,
            lamps,
            starts_lit: keys.on,
            repeats: keys.repeats,
            lane_change: keys.lane_change,
            every: keys.every.map(|it| it.0),
            lasts: keys.lasts.0,
            score: keys.score.0,
        }
    }

    pub(super) fn award(&mut self, Entry { keys, span, .. }: &Entry<keys::Award>) -> Award {
        if keys.prizes.is_empty() {
            let problem = Problem::at(span.clone(), "this award has no `prizes`");
            self.note_if_sound(problem.with_help("add `prizes = [{ score = 5000 }, …]`"));
        }
        let weights = keys.prizes.iter().map(|prize| prize.keys.weight.0).collect();
        Award { id: CounterId(keys.id.value.clone()), order: keys.order.0, weights }
    }

    pub(super) fn counters(&mut self, file: &RuleLists) -> Vec<Counter> {
        let automatic = |id: &Id, lasts| Counter {
            id: CounterId(id.value.clone()),
            title: None,
            lasts,
            start: 0,
            most: u64::MAX,
            wraps: false,
            is_automatic: true,
        };
        let mut all = self.each("counter", &file.counter, |builder, _, Entry { keys, .. }| {
            let (start, most) = (keys.start.0, keys.most.map_or(u64::MAX, |it| it.0));
            if *keys.wraps && keys.most.is_none() {
                let problem = Problem::at(keys.wraps.span.clone(), "it has no `most` to wrap at");
                builder.note_if_sound(problem.with_help("add `most = 2` for a choice of three"));
            } else if start > most {
                let problem = Problem::at(keys.id.span.clone(), "its `start` is over its `most`");
                builder.note_if_sound(problem.with_help("lower the one, or raise the other"));
            }
            let plain = automatic(&keys.id, keys.lasts.0);
            Counter {
                title: keys.title.clone(),
                start,
                most,
                wraps: *keys.wraps,
                is_automatic: false,
                ..plain
            }
        });
        all.extend(file.combo.iter().map(|it| automatic(&it.keys.id, Lasts::Ball)));
        all.extend(file.award.iter().map(|it| automatic(&it.keys.id, it.keys.lasts.0)));
        let hurry_ups = file.mode.iter().filter(|it| it.keys.worth.is_some());
        all.extend(hurry_ups.map(|it| automatic(&it.keys.id, Lasts::Game)));
        all
    }

    pub(super) fn mode(&mut self, keys: &keys::Mode) -> Mode {
        if let (Some(worth), None) = (&keys.worth, keys.seconds) {
            let problem = Problem::at(worth.span.clone(), "a hurry-up needs `seconds` to fall in");
            self.note_if_sound(problem.with_help("add `seconds = 15`"));
        }
        Mode {
            id: ModeId(keys.id.value.clone()),
            span: Span(keys.id.span.clone()),
            title: keys.title.clone(),
            goal: keys.goal.as_ref().map(|words| self.message(words, false)),
            seconds: keys.seconds.map(|it| it.0),
            lasts: keys.lasts.0,
            blink: self.parts_in(&keys.blink, BLINKABLE),
            groups: self.ids_in(&keys.light, Wanted::Group).map(GoalId).collect(),
            worth: keys.worth.as_ref().map(|first| [first.0, keys.falls_to.0]),
            playfield: keys.playfield.0,
            music: keys.music.as_ref().map(|id| MusicId(self.refer(id, Wanted::Music))),
            show: keys.show.as_ref().map(|id| ShowId(self.refer(id, Wanted::Show))),
        }
    }

    fn steps(&mut self, ids: &[Id]) -> Vec<Vec<PartId>> {
        ids.iter().map(|id| self.refer_to_parts(id, SCORING)).collect()
    }
}
