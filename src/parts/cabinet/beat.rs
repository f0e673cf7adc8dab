//! The count of ticks, and the slower beat in which timers and steady forces are counted.

use bevy::prelude::*;

use crate::physics::Settings;

/// The seconds between beats, to the nearest tick.
const BEAT: f64 = 0.01;

/// How many ticks have begun.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Reflect)]
#[reflect(Resource)]
pub struct TickCount(pub u64);

#[derive(Resource, Default)]
pub(crate) struct Beat {
    pub ticks_since: u64,
    period: u64,
    seconds: f64,
}

impl Beat {
    pub fn new(settings: &Settings) -> Self {
        let period = settings.ticks_in(BEAT).max(1);
        Self { ticks_since: 0, period, seconds: period as f64 * settings.tick_seconds() }
    }

    pub(super) fn advance(&mut self) {
        self.ticks_since += 1;
        if self.ticks_since >= self.period {
            self.ticks_since = 0;
        }
    }

    /// The seconds since the last beat, if this tick is one.
    pub fn seconds(&self) -> Option<f64> {
        (self.ticks_since == 0).then_some(self.seconds)
    }
}
