//! Awards, which give one of their prizes.

use super::engine::RulesEngine;
use crate::{
    format::ids::CounterId,
    level::rules::{Award, Event, PrizeOrder},
};

impl RulesEngine<'_, '_, '_> {
    pub fn award(&mut self, id: &CounterId) {
        let Some(award) = self.rules.awards.iter().find(|award| award.id == *id) else { return };
        let (given, prizes) = (self.game.player().count(id), award.weights.len() as u64);
        let open = self.open_prizes(award);
        let prize = match award.order {
            PrizeOrder::Random => self.draw(award, &open),
            PrizeOrder::Ladder => (given < prizes).then_some(given as usize),
            PrizeOrder::Cycle => given.checked_rem(prizes).map(|prize| prize as usize),
        };
        if let Some(prize) = prize {
            self.events.extend(open.contains(&prize).then(|| Event::Prize(id.clone(), prize)));
            self.count(id, |given| given + 1);
        }
    }

    /// The numbers of the prizes whose conditions hold.
    fn open_prizes(&self, award: &Award) -> Vec<usize> {
        let open = self.rules.list.iter().filter_map(|rule| {
            let [event @ Event::Prize(id, prize)] = &rule.events[..] else { return None };
            (*id == award.id && self.game.unmet(rule, event, self.level).is_none())
                .then_some(*prize)
        });
        open.collect()
    }

    /// Draws one of the `open` prizes, by weight.
    fn draw(&mut self, award: &Award, open: &[usize]) -> Option<usize> {
        let weight = |prize: &usize| award.weights[*prize] as f64;
        let mut left = self.table.rng.fraction() * open.iter().map(weight).sum::<f64>();
        open.iter().copied().find(|prize| {
            left -= weight(prize);
            left < 0.0
        })
    }
}
