//! Rules that repeat, and rules that act after a delay.

use super::{Tone, engine::RulesEngine, rules::MOST_WORK, state::Delayed};
use crate::{
    format::limits,
    level::{
        Light,
        rules::{Action, Event, Lasts, Rule},
    },
};

/// A timer with less than this many seconds left has run out. The rest is rounding.
pub(super) const ELAPSED: f64 = 1e-9;

/// While this many rules wait, those that are due together share an entry. So rules that delay each
/// other for ever cannot fill the memory.
const CROWDED: usize = 200;

impl RulesEngine<'_, '_, '_> {
    pub fn delay(&mut self, rule: &Rule, seconds: f64) {
        self.log(Tone::Fired, |_| format!("{} will fire in {seconds} s", rule.id));
        self.work += 1;
        let delayed = &mut self.game.turn.delayed;
        let mut latest = delayed.iter_mut().skip(CROWDED).rev().take(limits::OF_A_KIND);
        match latest.find(|Delayed(id, left, _)| *left == seconds && *id == rule.id) {
            Some(Delayed(.., repeats)) => *repeats = repeats.saturating_add(1),
            None => delayed.push(Delayed(rule.id.clone(), seconds, 0)),
        }
    }

    /// Ends the wait of some delayed rules, whose mode or turn is over. Each puts back what it was
    /// going to, and gives nothing.
    pub fn cut_delays_short(&mut self, is_cut: impl Fn(&Rule) -> bool) {
        let rules = self.rules;
        let cut = rules.list.iter().filter(|rule| rule.after.is_some() && is_cut(rule));
        let mut waiting = Vec::new();
        for rule in cut {
            let own = self.game.turn.delayed.extract_if(.., |Delayed(id, ..)| *id == rule.id);
            waiting.extend(own.map(|Delayed(_, left, _)| left).reduce(f64::max).zip(Some(rule)));
        }
        waiting.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, rule) in waiting {
            self.log(Tone::Stopped, |_| format!("{} only puts things back", rule.id));
            let actions = rule.actions.iter().filter(|action| self.puts_back(rule, action));
            self.act(&Vec::from_iter(actions.cloned()), &rule.id);
        }
    }

    /// Whether an action of a delayed rule undoes something. A part is put back if it goes to the
    /// state that it starts in, or if the same event also switches it another way.
    fn puts_back(&self, rule: &Rule, action: &Action) -> bool {
        if let Action::Switch(id, light) = action {
            let shares_event =
                |other: &&Rule| other.events.iter().any(|event| rule.events.contains(event));
            let mut others =
                self.rules.list.iter().filter(shares_event).flat_map(|other| &other.actions);
            self.level.part(id).is_some_and(|part| Light::on_if(part.on) == *light)
                || others.any(
                    |other| matches!(other, Action::Switch(part, to) if part == id && to != light),
                )
        } else {
            action.only_undoes(&self.rules.counters)
        }
    }

    pub fn run_timers(&mut self, seconds: f64) {
        let rules = self.rules;
        self.game.turn.delayed.iter_mut().for_each(|Delayed(_, left, _)| *left -= seconds);
        // One at a time, since each may stop a mode and so cut others short.
        while let Some(due) =
            self.game.turn.delayed.iter().position(|Delayed(_, left, _)| *left <= ELAPSED)
        {
            let Delayed(id, _, repeats) = self.game.turn.delayed.remove(due);
            let Some(rule) = rules.list.iter().find(|rule| rule.id == id) else { continue };
            for repeat in 0..=repeats {
                if repeat == 0 || self.work <= MOST_WORK {
                    self.fire(rule);
                    self.apply_rules();
                }
            }
            if self.game.turn.is_over {
                self.forget(Lasts::Ball);
            }
        }
        for rule in rules.repeating.iter().map(|&index| &rules.list[index]) {
            let holds =
                rule.conditions.iter().all(|condition| self.game.meets(condition, self.level));
            let (is_timing, timers) = (self.is_timing(), &mut self.game.turn.repeating);
            match rule.every.filter(|_| holds) {
                Some(every) if is_timing => {
                    let left = timers.entry(rule.id.clone()).or_insert(every);
                    if count_down(left, seconds, every) {
                        self.raise(Event::Timer(rule.id.clone()));
                    }
                }
                Some(_) | None => drop(timers.remove(&rule.id)),
            }
        }
    }
}

/// Takes `seconds` off a timer that starts again at `every`. Returns whether it ran out.
pub(super) fn count_down(left: &mut f64, seconds: f64, every: f64) -> bool {
    *left -= seconds;
    let has_run_out = *left <= ELAPSED;
    if has_run_out {
        *left = (*left + every).max(0.0);
    }
    has_run_out
}
