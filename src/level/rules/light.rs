//! The lights by which rules tell the player things.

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
