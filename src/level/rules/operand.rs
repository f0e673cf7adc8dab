//! The numbers that rules use: fixed ones, and those that a game has.

use crate::{
    format::{
        At,
        ids::{CounterId, ModeId},
        numbers::OrCounter,
        values::Id,
    },
    parts::kind::{Builder, Wanted},
};

/// A number in a condition or an action.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Operand {
    Fixed(f64),
    Of(Quantity),
    /// The negative of a quantity, which only a change can be.
    Minus(Quantity),
}

/// A number that a game has.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Quantity {
    Counter(CounterId),
    /// The whole seconds that a mode's clock shows.
    Clock(ModeId),
    Score,
    Ball,
    Player,
    BallsInPlay,
}

impl Operand {
    /// Its value as a whole number, if that is fixed.
    pub fn fixed(&self) -> Option<i64> {
        if let Self::Fixed(number) = self { Some(*number as i64) } else { None }
    }

    pub fn may_be_positive(&self) -> bool {
        matches!(self, Self::Of(_)) || matches!(self, Self::Fixed(number) if *number > 0.0)
    }

    pub fn may_be_negative(&self) -> bool {
        matches!(self, Self::Minus(_)) || matches!(self, Self::Fixed(number) if *number < 0.0)
    }
}

impl Quantity {
    /// The quantities that every game has. A counter of the same id hides one.
    pub const BUILT_IN: [(&str, Self); 4] = [
        ("score", Self::Score),
        ("ball", Self::Ball),
        ("player", Self::Player),
        ("balls_in_play", Self::BallsInPlay),
    ];

    pub fn name(&self) -> &str {
        if let Self::Counter(CounterId(id)) | Self::Clock(ModeId(id)) = self {
            return id;
        }
        Self::BUILT_IN.iter().find(|(_, own)| own == self).map_or("", |(name, _)| name)
    }
}

impl Builder {
    pub(super) fn quantity(&mut self, id: &Id) -> Quantity {
        match Quantity::BUILT_IN.into_iter().find(|(name, _)| *name == id.value) {
            _ if self.names(id, Wanted::Counter) => Quantity::Counter(self.counter_id(id)),
            Some((_, quantity)) => quantity,
            None if self.names(id, Wanted::TimedMode) => Quantity::Clock(ModeId(id.value.clone())),
            None => Quantity::Counter(self.counter_id(id)),
        }
    }

    pub(super) fn operand<T: Copy + Into<f64>>(&mut self, value: &OrCounter<T>) -> Operand {
        match value {
            OrCounter::Number(number) => Operand::Fixed((*number).into()),
            OrCounter::Counter(id) => Operand::Of(self.quantity(id)),
        }
    }

    /// An operand whose id may have a minus sign before it.
    pub(super) fn change<T: Copy + Into<f64>>(&mut self, value: &OrCounter<T>) -> Operand {
        if let OrCounter::Counter(id) = value
            && let Some(name) = id.strip_prefix('-').filter(|_| !self.names(id, Wanted::Counter))
        {
            let id = Id(At { value: name.into(), span: id.span.clone() });
            return Operand::Minus(self.quantity(&id));
        }
        self.operand(value)
    }
}
