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
        let prize = match award.order {
            PrizeOrder::Random => self.draw(award),
            PrizeOrder::Ladder => (given < prizes).then_some(given as usize),
            PrizeOrder::Cycle => given.checked_rem(prizes).map(|it| it as usize),
        };
        if let Some(prize) = prize {
            self.events.push_back(Event::Prize(id.clone(), prize));
            self.count(id, |given| given + 1);
        }
    }

    /// Draws by weight from the prizes whose conditions hold.
    fn draw(&mut self, award: &Award) -> Option<usize> {
        let open = self.rules.list.iter().filter_map(|rule| {
            let [event @ Event::Prize(id, prize)] = &rule.events[..] else { return None };
            (*id == award.id && self.game.unmet(rule, event, self.level).is_none())
                .then_some(*prize)
        });
        let open: Vec<_> = open.map(|prize| (prize, award.weights[prize] as f64)).collect();
        let mut left = self.table.rng.fraction() * open.iter().map(|it| it.1).sum::<f64>();
        let drawn = open.iter().find(|(_, weight)| {
            left -= weight;
            left < 0.0
        });
        drawn.map(|&(prize, _)| prize)
    }
}
