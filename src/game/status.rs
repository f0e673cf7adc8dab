//! The state of a game in words, for the debugger and the status report.

use super::{Game, state::Delayed};
use crate::{
    format::{ids::ModeId, numerals::grouped},
    level::{
        Level,
        rules::{Mode, Quantity},
    },
};

impl Game {
    /// The name and the value of each number that rules can test, and of each bank, group and timer.
    pub(crate) fn status(&self, level: &Level) -> Vec<(String, String)> {
        let (rules, player, turn) = (level.rules(), self.player(), &self.turn);
        let counters = rules.counters.iter().map(|counter| Quantity::Counter(counter.id.clone()));
        let numbers = Quantity::BUILT_IN.into_iter().map(|(_, quantity)| quantity).chain(counters);
        let mut rows: Vec<_> = numbers
            .map(|quantity| (quantity.name().to_owned(), grouped(self.number(&quantity))))
            .collect();
        rows.push(("playfield".into(), format!("× {}", self.playfield(rules))));
        for bank in &rules.banks {
            let hit = bank.parts.iter().filter(|part| player.marked.contains(part)).count();
            rows.push((bank.id.to_string(), format!("{hit} of {}", bank.parts.len())));
        }
        for (group, lights) in &player.groups {
            let lit = lights.iter().filter(|&&is_lit| is_lit).count();
            rows.push((group.to_string(), format!("{lit} lit")));
        }
        let timers = (turn.delayed.iter().map(|Delayed(id, left, _)| (&id.0[..], *left)))
            .chain(turn.repeating.iter().map(|(id, left)| (&id.0[..], *left)))
            .chain(turn.sequences.iter().map(|(id, (_, left))| (&id.0[..], *left)))
            .chain(turn.combos.iter().map(|(id, left)| (&id.0[..], *left)))
            .chain([("ball save", turn.ball_save)].into_iter().filter(|(_, left)| *left > 0.0));
        rows.extend(timers.map(|(id, left)| (id.into(), format!("{left:.1} s"))));
        rows
    }

    /// The pages of the status report, each a name and a value. There is at least one.
    pub(crate) fn report(&self, level: &Level) -> Vec<(String, String)> {
        let (player, (bonus, multiplier)) = (self.player(), self.bonus());
        let titled = level.rules().counters.iter();
        let counters =
            titled.filter_map(|counter| Some((counter.title.clone()?, player.count(&counter.id))));
        let balls =
            [("Balls locked", player.locked.values().sum()), ("Extra balls", player.extra_balls)];
        let balls = balls.into_iter().filter(|&(_, count)| count > 0);
        let numbers = [(format!("Bonus × {multiplier}"), bonus)].into_iter().chain(counters);
        let numbers = numbers.chain(balls.map(|(name, count)| (name.into(), count.into())));
        numbers.map(|(name, number)| (name, grouped(number))).collect()
    }

    /// The seconds on a mode's clock, if it is running against one.
    pub(crate) fn seconds_left(&self, id: &ModeId) -> Option<f64> {
        self.clock(id).map(|left| left.max(0.0))
    }

    fn clock(&self, id: &ModeId) -> Option<f64> {
        self.player().modes.iter().find(|(mode, _)| mode == id)?.1
    }

    /// A mode's id, with the state of its clock if it is running against one.
    pub(crate) fn mode_status(&self, mode: &Mode) -> String {
        let id = &mode.id;
        let Some(left) = self.clock(id) else { return id.to_string() };
        let state = match () {
            () if self.player().paused.contains(id) => " paused",
            () if mode.waits && self.turn.clocks_wait => " waiting",
            () if left < 0.0 => " of grace",
            () => "",
        };
        format!("{id} {:.1} s{state}", if left < 0.0 { mode.grace + left } else { left })
    }
}
