//! How fast a person's game is played.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// A game's speed, in percent of the true one. It changes how soon ticks come, and nothing within one.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "u64")]
pub(crate) struct GameSpeed(u8);

impl GameSpeed {
    pub const ALL: [Self; 7] =
        [Self(60), Self(70), Self(80), Self(90), Self(100), Self(110), Self(120)];

    pub fn is_true(&self) -> bool {
        *self == Self::default()
    }

    pub fn factor(self) -> f64 {
        f64::from(self.0) / 100.0
    }
}

impl Default for GameSpeed {
    fn default() -> Self {
        Self(100)
    }
}

/// A stored number stands for the speed that is nearest to it.
impl From<u64> for GameSpeed {
    fn from(percent: u64) -> Self {
        let nearest = Self::ALL.into_iter().min_by_key(|speed| percent.abs_diff(speed.0.into()));
        nearest.unwrap_or_default()
    }
}

impl std::fmt::Display for GameSpeed {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}%", self.0)
    }
}
