//! Rules that repeat, and rules that act after a delay.

use super::{Tone, engine::RulesEngine};
use crate::level::rules::{Event, Rule};

/// A timer with less than this many seconds left has run out. The rest is rounding.
pub(super) const ELAPSED: f64 = 1e-9;

/// No more rules are delayed while this many wait.
const MOST_DELAYED: usize = 200;

impl RulesEngine<'_, '_, '_> {
    pub fn delay(&mut self, rule: &Rule, seconds: f64) {
        if self.game.turn.delayed.len() < MOST_DELAYED {
            self.log(Tone::Fired, |_| format!("{} will fire in {seconds} s", rule.id));
            self.game.turn.delayed.push((rule.id.clone(), seconds));
        }
    }

    pub fn run_timers(&mut self, seconds: f64) {
        let (rules, delayed) = (self.rules, &mut self.game.turn.delayed);
        delayed.iter_mut().for_each(|(_, left)| *left -= seconds);
        for (id, _) in Vec::from_iter(delayed.extract_if(.., |(_, left)| *left <= ELAPSED)) {
            rules.list.iter().filter(|rule| rule.id == id).for_each(|rule| self.fire(rule));
            self.apply_rules();
        }
        for rule in rules.repeating.iter().map(|&index| &rules.list[index]) {
            let holds = rule.conditions.iter().all(|it| self.game.meets(it, self.level));
            let (is_timing, timers) = (self.game.is_timing(), &mut self.game.turn.repeating);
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
