//! The lights and the tunes by which rules tell the player things.

use serde::{Deserialize, Serialize};

/// The state of a lamp, or of another part that rules switch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Light {
    /// Dark. A wall is down, and a magnet or a kickback does nothing.
    Off,
    /// Lit, up or working.
    On,
    /// On, and asking to be shot.
    Blinking,
}

impl Light {
    pub(crate) fn on_if(is_on: bool) -> Self {
        if is_on { Self::On } else { Self::Off }
    }
}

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
