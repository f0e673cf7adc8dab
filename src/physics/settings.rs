//! The constants of a table's physics.

use bevy::{math::DVec2, prelude::*};

/// An approach slower than this, in mm/s, is never a bounce.
const SLOWEST_BOUNCE: f64 = 5.0;

/// The earth's gravity, in mm/s².
const EARTH: f64 = 9810.0;

/// The `[physics]` table of a level. The defaults are those of a real-sized ball that slides and never
/// rolls, which falls 40% faster than a real one. [`sloped`](Self::sloped) makes it roll.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Resource)]
#[non_exhaustive]
pub struct Settings {
    /// The pull down the playfield's slope, in mm/s².
    pub gravity: DVec2,
    /// The speed limit, in mm/s.
    pub max_speed: f64,
    /// Ticks a second.
    pub tick_rate: f64,
    /// The radius of the level's balls, in mm. The spatial index is tuned to it.
    pub ball_radius: f64,
    /// The restitution of one ball on another.
    pub ball_restitution: f64,
    /// The rate, per second, at which a rolling ball loses velocity.
    pub rolling_drag: f64,
    /// The greatest acceleration that friction with the playfield gives a sliding ball, in mm/s².
    /// At zero, balls never roll.
    pub playfield_grip: f64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            gravity: DVec2::new(0.0, 1110.0),
            max_speed: 12_000.0,
            tick_rate: 1000.0,
            ball_radius: super::Ball::default().radius,
            ball_restitution: 0.9,
            rolling_drag: 0.0,
            playfield_grip: 0.0,
        }
    }
}

impl Settings {
    /// Coulomb's coefficient of a steel ball on a waxed playfield.
    pub const PLAYFIELD_FRICTION: f64 = 0.075;

    /// These settings with a playfield that slopes by `radians`, on which a ball slides and then
    /// rolls.
    #[must_use]
    pub fn sloped(self, radians: f64, friction: f64) -> Self {
        let (sin, cos) = libm::sincos(radians);
        Self { gravity: DVec2::Y * EARTH * sin, playfield_grip: friction * EARTH * cos, ..self }
    }

    /// Whether the table behaves as a real machine does, which a level turns on with `slope`. Balls
    /// then roll, on ramps too, a flipper's coil is pulsed, and a nudge sways the cabinet.
    pub(crate) fn is_realistic(&self) -> bool {
        self.playfield_grip > 0.0
    }

    /// The length of a tick, in seconds.
    pub fn tick_seconds(&self) -> f64 {
        1.0 / self.tick_rate
    }

    /// The whole number of ticks nearest to `seconds`.
    pub fn ticks_in(&self, seconds: f64) -> u64 {
        (seconds * self.tick_rate).round() as u64
    }

    /// The velocity that gravity adds in one tick.
    pub(super) fn fall(&self) -> DVec2 {
        self.gravity / self.tick_rate
    }

    /// The share of its velocity that rolling drag leaves a ball in one tick.
    pub(super) fn kept_from_drag(&self) -> f64 {
        self.tick_rate / (self.tick_rate + self.rolling_drag)
    }

    /// The approach, in mm/s, below which a ball rests on a surface instead of bouncing.
    pub(super) fn slowest_bounce(&self) -> f64 {
        SLOWEST_BOUNCE.max(2.0 * self.fall().length())
    }
}
