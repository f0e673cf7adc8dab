//! Kickbacks. One has no wall, so once it is off a ball simply rolls over it.

use bevy::prelude::*;

use super::{Cabinet, parts::Powered, sensor::Sensors, switch::Switches};
use crate::{level::parts::Kicker, physics::Velocity};

/// In degrees either way.
const SCATTER: f64 = 0.5;

#[derive(Component)]
pub(super) struct Kickback(pub Kicker);

pub(super) fn kick(
    sensors: Res<Sensors>,
    mut cabinet: ResMut<Cabinet>,
    kickbacks: Query<(&Kickback, &Powered)>,
    mut balls: Query<&mut Velocity>,
    mut switches: Switches,
) {
    for trip in &sensors.trips {
        if let Ok((Kickback(kicker), Powered(true))) = kickbacks.get(trip.part)
            && let Ok(mut velocity) = balls.get_mut(trip.ball)
        {
            velocity.0 = cabinet.scatter(kicker.velocity, SCATTER);
            switches.fire(trip.part, Some(trip.ball));
        }
    }
}
