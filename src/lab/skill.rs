//! How quick and how exact a player is.

/// How well an [`Autoplayer`](super::Autoplayer) plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(not(target_family = "wasm"), derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Skill {
    /// Reacts in 0.28 s, mistimes by 28 ms, and never cradles.
    Novice,
    /// Reacts in 0.21 s, mistimes by 14 ms, and cradles half of the balls that it could.
    #[default]
    Average,
    /// Reacts in 0.15 s, mistimes by 6 ms, and nearly always cradles.
    Expert,
    /// Beats both flippers about three times a second, without looking.
    Flail,
}

#[derive(Clone, Copy)]
pub(super) struct Traits {
    /// The seconds after a jolt before it can act on that ball again.
    pub reaction: f64,
    /// The standard deviation of its timing, in seconds.
    pub error: f64,
    /// The chance that it cradles a slow ball.
    pub patience: f64,
}

impl Skill {
    /// The standard deviation of its timing, in seconds.
    pub(super) fn timing_error(self) -> f64 {
        self.traits().error
    }

    pub(super) fn traits(self) -> Traits {
        let [reaction, error, patience] = match self {
            Self::Novice | Self::Flail => [0.28, 0.028, 0.0],
            Self::Average => [0.21, 0.014, 0.5],
            Self::Expert => [0.15, 0.006, 0.9],
        };
        Traits { reaction, error, patience }
    }
}
