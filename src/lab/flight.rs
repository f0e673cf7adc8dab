//! Where one thrown ball goes.

use bevy::math::DVec2;

use super::Machine;
use crate::{
    level::Level,
    physics::{Hit, Position, Velocity},
};

/// The longest that the ball is followed, in seconds.
const LONGEST: f64 = 6.0;
/// The seconds between the points of its path.
const EVERY: f64 = 0.008;

#[derive(Default)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Flight {
    /// Times in seconds and places in mm, with one at each bounce.
    pub path: Vec<(f64, DVec2)>,
}

/// Follows a thrown ball, with no other on the table and no hand on the flippers.
pub(crate) fn flight(level: &Level, at: DVec2, velocity: DVec2) -> Flight {
    let (mut machine, settings) = (Machine::new(level), level.settings());
    let ball = machine.restart_with_one_ball(level, (Position(at), Velocity(velocity)));
    let mut path = vec![(0.0, at)];
    for tick in 1..=settings.ticks_in(LONGEST) {
        machine.tick();
        let Some(&Position(at)) = machine.world().get(ball) else { break };
        let has_bounced = machine.messages::<Hit>().next().is_some();
        if has_bounced || tick.is_multiple_of(settings.ticks_in(EVERY).max(1)) {
            path.push((tick as f64 / settings.tick_rate, at));
        }
    }
    Flight { path }
}
