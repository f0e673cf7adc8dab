//! The tunes that mark what happens in a game.

/// A short tune that a rule can play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Jingle {
    /// For a small step.
    Chime,
    /// For a completed goal.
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
