//! Finds the lines that balls have crossed and the circles that they have entered.
//!
//! It follows each ball's true path through the tick, bounces and all. Every point is on one side
//! of a sensor or the other, so a crossing is found exactly once, at any speed.

use bevy::{math::DVec2, prelude::*};

use super::Pulse;
use crate::{
    geometry::Tripwire,
    physics::{Hit, Layer, Sweep},
};

pub(super) struct Sensor {
    pub part: Entity,
    pub layer: Layer,
    pub wire: Tripwire,
    /// The layer that it leads to, if it is an end of a ramp.
    pub leads_to: Option<Layer>,
}

#[derive(Clone, Copy)]
pub(super) struct Trip {
    pub part: Entity,
    pub ball: Entity,
    /// Where the ball's centre was, just past the sensor.
    pub at: DVec2,
    pub leads_to: Option<Layer>,
}

#[derive(Resource, Default)]
pub(super) struct Sensors {
    pub all: Vec<Sensor>,
    /// The table's, whose edges are sensors too.
    pub size: DVec2,
    /// Those of this tick.
    pub trips: Vec<Trip>,
}

pub(super) fn sense(
    sweep: Res<Sweep>,
    hits: Res<Messages<Hit>>,
    mut sensors: ResMut<Sensors>,
    mut pulse: ResMut<Pulse>,
) {
    let Sensors { all, size, trips } = &mut *sensors;
    trips.clear();
    let (mut gone, mut diverted) = (false, None);
    sweep.legs(|ball, layer, [from, to]| {
        // A ball that changes layer starts again from there, so the rest of its path is void.
        if diverted == Some(ball) {
            return;
        }
        gone |= to != to.clamp(DVec2::ZERO, *size);
        let first = trips.len();
        for &Sensor { part, layer: on, ref wire, leads_to } in all.iter() {
            if let Some(at) = wire.tripped(from, to).filter(|_| on == layer) {
                trips.push(Trip { part, ball, at, leads_to });
            }
        }
        if trips.len() > first {
            let leg = &mut trips[first..];
            leg.sort_by(|a, b| a.at.distance_squared(from).total_cmp(&b.at.distance_squared(from)));
            if let Some(last) = leg.iter().position(|trip| trip.leads_to.is_some()) {
                trips.truncate(first + last + 1);
                diverted = Some(ball);
            }
        }
    });
    pulse.astir |= (gone || !trips.is_empty() || !hits.is_empty()) && *size != DVec2::ZERO;
}
