//! What a rule's conditions and messages find in a game.

use super::{Game, timers::ELAPSED};
use crate::{
    format::numerals::grouped,
    level::{
        Level, Light,
        rules::{Comparison, Condition, Event, Message, Operand, Piece, Press, Quantity, Rule},
    },
    physics::Button,
};

/// The most seconds that a clock holds.
pub(super) const LONGEST: f64 = 3600.0;

impl Game {
    /// The first of a rule's conditions that does not hold when `event` comes.
    pub(crate) fn unmet<'a>(
        &self,
        rule: &'a Rule,
        event: &Event,
        level: &Level,
    ) -> Option<&'a Condition> {
        let is_ending = |condition: &Condition| matches!((condition, event), (Condition::Inside(mode), Event::Stopped(ended) | Event::TimedOut(ended)) if ended == mode);
        rule.conditions.iter().find(|own| !self.meets(own, level) && !is_ending(own))
    }

    /// Whether a rule would answer a press of this button now.
    pub(crate) fn awaits(&self, button: Button, level: &Level) -> bool {
        let press = Event::Pressed(Press(button));
        let mut rules = level.rules().list.iter().filter(|rule| rule.events.contains(&press));
        rules.any(|rule| self.unmet(rule, &press, level).is_none())
    }

    pub(crate) fn meets(&self, condition: &Condition, level: &Level) -> bool {
        match condition {
            Condition::Running(mode, wanted) => self.player().is_running(&mode.0) == *wanted,
            Condition::Inside(mode) => self.player().is_running(&mode.0),
            Condition::On(id, wanted) => {
                level.part(id).is_some_and(|part| self.switch_of(part) != Light::Off) == *wanted
            }
            Condition::Compare(quantity, comparison, number) => {
                let [least, most] = comparison.range(self.amount(number));
                (least..=most).contains(&self.number(quantity))
            }
            Condition::Any(alternatives) => {
                alternatives.iter().any(|all| all.iter().all(|own| self.meets(own, level)))
            }
            Condition::Multiball(wanted) => self.turn.is_multiball == *wanted,
        }
    }

    /// Describes a condition that does not hold: what it wants, and what is true instead.
    pub(crate) fn shortfall(&self, condition: &Condition, level: &Level) -> [String; 2] {
        let either = |id: &str, is_first: bool, [first, second]: [&str; 2]| {
            let [wanted, found] = if is_first { [first, second] } else { [second, first] };
            [format!("`{id}` to be {wanted}"), format!("it {found}")]
        };
        match condition {
            Condition::Running(mode, is) => either(&mode.0, *is, ["running", "stopped"]),
            Condition::Inside(mode) => either(&mode.0, true, ["running", "stopped"]),
            Condition::On(id, is) => either(&id.0, *is, ["on", "off"]),
            Condition::Compare(quantity, comparison, number) => {
                let how = match comparison {
                    Comparison::AtLeast => "at least ",
                    Comparison::Below => "below ",
                    Comparison::Equal => "",
                };
                let bound = match (number, grouped(self.amount(number))) {
                    (Operand::Fixed(_), bound) => bound,
                    (Operand::Of(other) | Operand::Minus(other), bound) => {
                        format!("`{}` ({bound})", other.name())
                    }
                };
                [
                    format!("`{}` to be {how}{bound}", quantity.name()),
                    grouped(self.number(quantity)),
                ]
            }
            Condition::Any(alternatives) => {
                let unmet = alternatives
                    .iter()
                    .filter_map(|all| all.iter().find(|own| !self.meets(own, level)));
                let (wanted, found): (Vec<_>, Vec<_>) =
                    unmet.map(|own| self.shortfall(own, level).into()).unzip();
                [wanted.join(" or "), found.join(" and ")]
            }
            Condition::Multiball(is) => [
                format!("{} multiball", if *is { "a" } else { "no" }),
                format!("{} in play", self.turn.balls_in_play),
            ],
        }
    }

    pub(super) fn number(&self, quantity: &Quantity) -> u64 {
        match quantity {
            Quantity::Counter(id) => self.player().count(id),
            Quantity::Clock(mode) => {
                self.seconds_left(mode).map_or(0, |left| (left - ELAPSED).ceil() as u64)
            }
            Quantity::Score => self.score(),
            Quantity::Ball => self.ball().into(),
            Quantity::Player => self.up as u64 + 1,
            Quantity::BallsInPlay => self.turn.balls_in_play.into(),
        }
    }

    /// An operand as a whole number, which may be negative.
    pub(super) fn change(&self, operand: &Operand) -> i128 {
        match operand {
            Operand::Fixed(number) => *number as i128,
            Operand::Of(quantity) => self.number(quantity).into(),
            Operand::Minus(quantity) => -i128::from(self.number(quantity)),
        }
    }

    pub(super) fn amount(&self, operand: &Operand) -> u64 {
        self.change(operand).try_into().unwrap_or(0)
    }

    /// An operand as a time. One from a counter is cut to the longest that a level can write.
    pub(super) fn seconds(&self, operand: &Operand) -> f64 {
        let seconds = if let Operand::Fixed(seconds) = operand {
            *seconds
        } else {
            self.change(operand) as f64
        };
        seconds.clamp(-LONGEST, LONGEST)
    }

    /// Fills in a message's numbers. `points` are what its rule has scored.
    pub(crate) fn fill_in(&self, message: &Message, points: u64) -> String {
        let words = message.0.iter().map(|piece| match piece {
            Piece::Words(words) => words.clone(),
            Piece::Number(quantity) => grouped(self.number(quantity)),
            Piece::Points => grouped(points),
        });
        words.collect()
    }
}
