//! Spinners, which score as a ball passes and at every turn after that.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{sensor::Sensors, switch::Switches};
use crate::physics::Velocity;

/// A ball at this many mm/s starts it at one turn a second.
const SPEED_PER_TURN: f64 = 110.0;
/// In turns a second.
const FASTEST: f64 = 30.0;
/// The share of its rate that it loses in a second, and the turns a second that it loses besides.
const DRAG: f64 = 1.1;
const FRICTION: f64 = 2.0;

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Spinner {
    /// In turns a second.
    rate: f64,
    /// How far it is through a turn, from 0 to 1.
    pub turn: f64,
}

pub(super) fn spin(
    sensors: Res<Sensors>,
    balls: Query<&Velocity>,
    mut spinners: Query<(Entity, &mut Spinner)>,
    mut switches: Switches,
) {
    for trip in &sensors.trips {
        if let (Ok((_, mut spinner)), Ok(velocity)) =
            (spinners.get_mut(trip.part), balls.get(trip.ball))
        {
            spinner.rate = spinner.rate.max(velocity.length() / SPEED_PER_TURN);
            switches.fire(trip.part, Some(trip.ball));
        }
    }
    let Some(seconds) = switches.pulse.beat() else {
        return;
    };
    for (part, mut spinner) in spinners.iter_mut().filter(|(_, spinner)| spinner.rate > 0.0) {
        let rate = spinner.rate.min(FASTEST);
        spinner.turn += rate * seconds;
        spinner.rate = rate - (rate * DRAG + FRICTION) * seconds;
        if spinner.turn >= 1.0 {
            spinner.turn = spinner.turn.fract();
            switches.fire(part, None);
        }
        if spinner.rate <= 0.0 {
            *spinner = default();
        }
    }
}
