//! The corrections that older replays are played without.
//!
//! A fault that few games meet is corrected for all of them, and a replay that met it stops there.
//! One that most games meet is listed here, so that released replays still play to their ends.

use bevy::prelude::*;

/// Which behaviour the table has. Only a replay can ask for an older one.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Behaviour {
    /// The behaviour of replays in formats 1 and 2.
    Format2,
    #[default]
    Current,
}

impl Behaviour {
    /// Whether a ramp gives a ball its roll and a branch its fall for nothing.
    pub fn ramps_make_energy(self) -> bool {
        self == Self::Format2
    }

    /// Whether the flipper buttons shift lanes after a tilt or a drain.
    pub fn dead_flippers_shift_lanes(self) -> bool {
        self == Self::Format2
    }

    /// Whether timers, counters and banks go on after a tilt, for as long as the ball takes to
    /// drain.
    pub fn play_outlasts_tilt(self) -> bool {
        self == Self::Format2
    }
}
