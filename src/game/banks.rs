//! Banks, which are hit in any order, and sequences, which are hit in one.

use super::{engine::RulesEngine, shots::rotate};
use crate::{
    format::ids::FeatureId,
    level::rules::{Event, Lasts},
    parts::kind::Part,
    physics::Button,
};

/// The seconds that a completed bank flashes for before it resets.
const FLASH: f64 = 0.7;

impl RulesEngine<'_, '_, '_> {
    pub fn mark(&mut self, part: &Part) {
        let banks = self.rules.banks.iter().filter(|bank| bank.parts.contains(&part.id));
        let banks: Vec<_> = banks.collect();
        if (banks.is_empty() && !part.drops())
            || !self.game.player_mut().marked.insert(part.id.clone())
        {
            return;
        }
        for bank in banks {
            if bank.parts.iter().all(|part| self.game.player().marked.contains(part)) {
                self.score(bank.score, &bank.id);
                self.events.push_back(Event::Completed(bank.id.clone()));
                self.game.turn.resets.extend(bank.resets.then(|| (bank.id.clone(), FLASH)));
            }
        }
    }

    pub fn advance_sequences(&mut self, part: &Part) {
        for sequence in &self.rules.sequences {
            let is_step = |step: usize| {
                sequence.steps.get(step).is_some_and(|parts| parts.contains(&part.id))
            };
            let progress = &mut self.game.turn.sequences;
            let done = match progress.get(&sequence.id) {
                Some(&(done, _)) if is_step(done) => done + 1,
                _ if is_step(0) => 1,
                _ => continue,
            };
            if done < sequence.steps.len() {
                progress.insert(sequence.id.clone(), (done, sequence.within));
            } else {
                progress.remove(&sequence.id);
                self.score(sequence.score, &sequence.id);
                self.events.push_back(Event::Completed(sequence.id.clone()));
            }
        }
    }

    pub fn change_lanes(&mut self, button: Button) {
        for bank in self.rules.banks.iter().filter(|bank| bank.lane_change) {
            let marked = &mut self.game.player_mut().marked;
            let mut lit: Vec<_> = bank.parts.iter().map(|part| marked.remove(part)).collect();
            rotate(&mut lit, button);
            marked.extend(
                bank.parts.iter().zip(lit).filter(|(_, lit)| *lit).map(|(part, _)| part.clone()),
            );
            self.work += 1;
        }
    }

    pub fn run_banks_and_sequences(&mut self, seconds: f64) {
        let turn = &mut self.game.turn;
        turn.sequences.retain(|_, (_, left)| {
            *left -= seconds;
            *left > 0.0
        });
        turn.resets.values_mut().for_each(|left| *left -= seconds);
        while let Some((bank, _)) = self.game.turn.resets.iter().find(|(_, left)| **left <= 0.0) {
            self.reset(&bank.clone());
        }
    }

    pub fn reset(&mut self, id: &FeatureId) {
        self.game.turn.resets.remove(id);
        self.game.player_mut().groups.remove(id);
        for bank in self.rules.banks.iter().filter(|bank| bank.id == *id) {
            self.game.player_mut().marked.retain(|part| !bank.parts.contains(part));
        }
        self.work += 1;
    }

    /// Resets the banks that last no longer than this. The end of a ball also finishes those that
    /// were about to reset, and raises the drop targets that are in none.
    pub fn reset_banks(&mut self, longest: Lasts) {
        let (rules, is_end) = (self.rules, longest >= Lasts::Ball);
        for bank in &rules.banks {
            if bank.lasts <= longest || (is_end && self.game.turn.resets.contains_key(&bank.id)) {
                self.reset(&bank.id);
            }
        }
        if is_end {
            self.game.player_mut().marked.retain(|part| rules.bank_of(part).is_some());
        }
    }
}
