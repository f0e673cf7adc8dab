//! The state of a game in words, for the debugger.

use super::Game;
use crate::{
    format::ids::ModeId,
    level::{Level, rules::Quantity},
    numerals::grouped,
};

impl Game {
    /// The name and the value of each number that rules can test, and of each bank, group and timer.
    pub(crate) fn status(&self, level: &Level) -> Vec<(String, String)> {
        let (rules, player, turn) = (level.rules(), self.player(), &self.turn);
        let counters = rules.counters.iter().map(|it| Quantity::Counter(it.id.clone()));
        let numbers = Quantity::BUILT_IN.into_iter().map(|(_, it)| it).chain(counters);
        let mut rows: Vec<_> =
            numbers.map(|it| (it.name().to_owned(), grouped(self.number(&it)))).collect();
        rows.push(("playfield".into(), format!("× {}", self.playfield(rules))));
        for bank in &rules.banks {
            let hit = bank.parts.iter().filter(|it| player.marked.contains(it)).count();
            rows.push((bank.id.to_string(), format!("{hit} of {}", bank.parts.len())));
        }
        for (group, lights) in &player.groups {
            let lit = lights.iter().filter(|&&is_lit| is_lit).count();
            rows.push((group.to_string(), format!("{lit} lit")));
        }
        let timers = (turn.delayed.iter().map(|(id, left)| (&id.0[..], *left)))
            .chain(turn.repeating.iter().map(|(id, left)| (&id.0[..], *left)))
            .chain(turn.sequences.iter().map(|(id, (_, left))| (&id.0[..], *left)))
            .chain(turn.combos.iter().map(|(id, left)| (&id.0[..], *left)))
            .chain([("ball save", turn.ball_save)].into_iter().filter(|(_, left)| *left > 0.0));
        rows.extend(timers.map(|(id, left)| (id.into(), format!("{left:.1} s"))));
        rows
    }

    /// A mode's id, with its time if it is running against one.
    pub(crate) fn mode_status(&self, id: &ModeId) -> String {
        let left = self.player().modes.iter().find(|(it, _)| it == id).and_then(|(_, left)| *left);
        left.map_or_else(|| id.to_string(), |left| format!("{id} {left:.1} s"))
    }
}
