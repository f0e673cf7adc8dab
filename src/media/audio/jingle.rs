//! The tunes that mark what happens in a game.

use crate::format::values::Named;

/// A short tune that a rule can play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Jingle {
    /// For a small step.
    Chime,
    /// For a completed bank or sequence.
    Award,
    /// For the largest scores.
    Jackpot,
    /// For the start of a mode.
    Fanfare,
    /// For a warning.
    Alarm,
    /// For a loss.
    Lament,
}

impl Named for Jingle {
    const NAMES: &[(&str, Self)] = &[
        ("chime", Self::Chime),
        ("award", Self::Award),
        ("jackpot", Self::Jackpot),
        ("fanfare", Self::Fanfare),
        ("alarm", Self::Alarm),
        ("lament", Self::Lament),
    ];
}
