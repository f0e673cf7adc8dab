//! Finds the lines that balls have crossed and the circles that they have entered.
//!
//! It follows each ball's true path through the tick, bounces and all. Every point is on one side
//! of a sensor or the other, so a crossing is found exactly once, at any speed.

use bevy::{math::DVec2, prelude::*};

use super::Layers;
use crate::{
    geometry::{Tripwire, tolerance::CONTACT_MARGIN},
    physics::{CollisionState, Layer},
};

pub(crate) struct Sensor {
    pub part: Entity,
    pub layer: Layer,
    pub wire: Tripwire,
    /// Where it leads, if it is an end of a ramp.
    pub leads_to: Option<Passage>,
    is_on: bool,
    /// Its least and greatest y, which turn most paths away cheaply.
    rows: [f64; 2],
}

/// A way from one layer to another.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Passage {
    /// In at a ramp's mouth, to its layer.
    Up(Layer),
    /// Back out of the mouth, or from one section of a ramp to another.
    Along(Layer),
    /// Off the far end.
    Off,
}

#[derive(Clone, Copy)]
pub(crate) struct Trip {
    pub part: Entity,
    pub ball: Entity,
    /// Where the ball's centre was, just past the sensor.
    pub at: DVec2,
    pub leads_to: Option<Passage>,
}

#[derive(Resource, Default)]
pub(crate) struct Sensors {
    pub all: Vec<Sensor>,
    /// The table's size, in mm.
    pub size: DVec2,
    /// The sensors that were tripped in this tick.
    pub trips: Vec<Trip>,
    /// The circles that a ball was already inside at the start of this tick's move.
    pub occupied: Vec<Trip>,
    /// The balls that a saucer has delivered elsewhere in this tick.
    pub delivered: Vec<Entity>,
    /// Whether a ball was off the table in this tick.
    pub is_ball_outside: bool,
}

impl Sensor {
    pub fn new(part: Entity, layer: Layer, wire: Tripwire, leads_to: Option<Passage>) -> Self {
        let [top, bottom] = match wire {
            Tripwire::Line { ends: [a, b], .. } => [a.y.min(b.y), a.y.max(b.y)],
            Tripwire::Circle { centre, radius } => [centre.y - radius, centre.y + radius],
        };
        let rows = [top - CONTACT_MARGIN, bottom + CONTACT_MARGIN];
        Self { part, layer, wire, leads_to, is_on: true, rows }
    }

    /// Gives a part a sensor on its layer.
    pub fn add_to(part: &mut EntityWorldMut, wire: Tripwire) {
        let sensor = Self::new(
            part.id(),
            part.get().map_or(Layer::Playfield, |layers: &Layers| layers.on),
            wire,
            None,
        );
        part.resource_mut::<Sensors>().all.push(sensor);
    }
}

impl Sensors {
    /// Turns a part's sensors on or off. Those that a ball on a ramp still needs stay on.
    pub fn switch(&mut self, part: Entity, is_on: bool) {
        let is_entry = |sensor: &Sensor| matches!(sensor.leads_to, None | Some(Passage::Up(_)));
        self.all
            .iter_mut()
            .filter(|sensor| sensor.part == part && is_entry(sensor))
            .for_each(|sensor| sensor.is_on = is_on);
    }
}

pub(super) fn sense(collisions: Res<CollisionState>, mut sensors: ResMut<Sensors>) {
    let Sensors { all, size, trips, occupied, delivered, is_ball_outside } = &mut *sensors;
    trips.clear();
    occupied.clear();
    delivered.clear();
    *is_ball_outside = false;
    let mut diverted = None;
    collisions.sweep.legs(|ball, layer, [from, to]| {
        // A ball that changes layer starts again from there, so the rest of its path is void.
        if diverted == Some(ball) {
            return;
        }
        *is_ball_outside |= to != to.clamp(DVec2::ZERO, *size);
        let first = trips.len();
        let (top, bottom) = (from.y.min(to.y), from.y.max(to.y));
        let near = all.iter().filter(|sensor| (top <= sensor.rows[1]) & (sensor.rows[0] <= bottom));
        for &Sensor { part, layer: on, ref wire, leads_to, .. } in
            near.filter(|sensor| sensor.is_on)
        {
            if let Some(at) = wire.tripped(from, to).filter(|_| on == layer) {
                trips.push(Trip { part, ball, at, leads_to });
            } else if on == layer && wire.surrounds(from) {
                occupied.push(Trip { part, ball, at: from, leads_to });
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
}
