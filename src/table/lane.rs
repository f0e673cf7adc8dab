//! Rollover lanes.

use bevy::prelude::*;

use super::{sensor::Sensors, switch::Switches};

#[derive(Component)]
pub(super) struct Lane;

pub(super) fn roll_over(sensors: Res<Sensors>, lanes: Query<&Lane>, mut switches: Switches) {
    for trip in sensors.trips.iter().filter(|trip| lanes.contains(trip.part)) {
        switches.fire(trip.part, Some(trip.ball));
    }
}
