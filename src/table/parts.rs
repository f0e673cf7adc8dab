//! Spawns a level's parts.

use bevy::prelude::*;

use super::{
    Plunger, Switch,
    kickback::Kickback,
    lane::Lane,
    magnet::Magnet,
    ramp::Ramp,
    saucer::Saucer,
    sensor::{Sensor, Sensors},
    spinner::Spinner,
    struck::Struck,
};
use crate::{
    geometry::Tripwire,
    level::{
        Level,
        parts::{Kicker, Shape},
    },
    physics::Layer,
};

/// Which of the level's parts an entity is.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[require(Fitting)]
pub(crate) struct PartIndex(pub usize);

/// A part, or a piece of one.
#[derive(Component, Default)]
pub(super) struct Fitting;

/// Whether a part that the game switches is up or working.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Powered(pub bool);

impl Powered {
    /// The layer of its wall, if it has one.
    pub fn layer(self) -> Layer {
        if self.0 { Layer::Playfield } else { Layer::Sunk }
    }
}

pub(super) fn spawn(world: &mut World, level: &Level) -> Vec<Entity> {
    let (mut entities, mut sensors, mut ramps) = (Vec::new(), Vec::new(), 0);
    for (index, part) in level.parts().iter().enumerate() {
        let mut entity = world.spawn((PartIndex(index), part.id.clone()));
        if let Some(wall) = part.wall() {
            entity.insert(wall.clone());
        }
        if let Some(score) = part.score {
            entity.insert(Switch { score, last_fired: None });
        }
        if level.is_switched(part) {
            let powered = Powered(part.on != Some(false));
            entity.insert((powered, powered.layer()));
        }
        let id = entity.id();
        entities.push(id);
        let mut sense =
            |wire| sensors.push(Sensor { part: id, layer: Layer::Playfield, wire, leads_to: None });
        let circle = |it: &Kicker| Tripwire::Circle { centre: it.at, radius: it.radius };
        match &part.shape {
            Shape::Wall { .. } | Shape::Gate(_) | Shape::Lamp(_) => &mut entity,
            Shape::Flipper(flipper) => entity.insert(*flipper),
            Shape::Plunger(it) => entity.insert(Plunger::bundle(*it, level.settings().ball_radius)),
            Shape::Rubber(_) | Shape::Target { .. } => entity.insert(Struck::all_over(0.0)),
            Shape::Bumper { kick, .. } => entity.insert(Struck::all_over(*kick)),
            Shape::Slingshot { wall, kick } => entity.insert(Struck::slingshot(wall, *kick)),
            Shape::Magnet(magnet) => entity.insert(Magnet(*magnet)),
            &Shape::Lane { ends, way } => {
                sense(Tripwire::Line { ends, way });
                entity.insert(Lane)
            }
            &Shape::Spinner { ends } => {
                sense(Tripwire::Line { ends, way: None });
                entity.insert(Spinner::default())
            }
            Shape::Saucer(saucer) => {
                sense(circle(&saucer.kicker));
                entity.insert(Saucer(saucer.clone()))
            }
            Shape::Kickback(kicker) => {
                sense(circle(kicker));
                entity.insert(Kickback(*kicker))
            }
            Shape::Ramp(ramp) => {
                let layer = Layer::Ramp(ramps);
                ramps += 1;
                sensors.extend(Ramp::sensors(id, ramp, layer));
                entity.world_scope(|world| {
                    world.spawn_batch(ramp.rails.clone().map(|rail| (Fitting, rail, layer)));
                });
                entity.insert(Ramp::new(ramp, layer))
            }
        };
    }
    world.insert_resource(Sensors { all: sensors, size: level.size(), trips: Vec::new() });
    entities
}
