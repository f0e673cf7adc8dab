//! Saucers. The ball in one is sunk at its very centre, which is how it is known again.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Cabinet, Origin, balls, sensor::Sensors, switch::Switches};
use crate::{
    level::parts,
    physics::{Layer, Position, Spin, Velocity},
};

/// In degrees either way.
const SCATTER: f64 = 2.0;
/// The seconds from one kick until the next locked ball comes up, and from then until its kick.
const RELOAD: f64 = 0.45;

#[derive(Component)]
#[require(Cup)]
pub(super) struct Saucer(pub parts::Saucer);

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Cup {
    /// The seconds until it next does anything.
    wait: f64,
    /// The locked balls that it has still to set free.
    pub owed: u32,
}

impl Saucer {
    pub fn holds(&self, layer: &Layer, position: &Position) -> bool {
        *layer == Layer::Sunk && position.0 == self.0.kicker.at
    }
}

pub(super) fn catch_and_kick(
    sensors: Res<Sensors>,
    mut cabinet: ResMut<Cabinet>,
    mut saucers: Query<(Entity, &Saucer, &mut Cup)>,
    mut balls: Query<(Entity, &Layer, &mut Position, &mut Velocity, &mut Spin)>,
    mut switches: Switches,
    mut commands: Commands,
) {
    for (part, saucer @ Saucer(keys), mut cup) in &mut saucers {
        let beat = switches.pulse.beat();
        cup.wait = (cup.wait - beat.unwrap_or(0.0)).max(0.0);
        if let Some((ball, .., mut velocity, _)) =
            balls.iter_mut().find(|(_, layer, position, ..)| saucer.holds(layer, position))
        {
            *velocity = default();
            if cup.wait == 0.0 || cabinet.tilted {
                velocity.0 = cabinet.scatter(keys.kicker.velocity, SCATTER);
                commands.entity(ball).insert(Layer::Playfield);
                cup.wait = RELOAD;
            }
            continue;
        }
        let arrival =
            sensors.trips.iter().filter(|trip| trip.part == part && !cabinet.tilted).find(|trip| {
                balls
                    .get(trip.ball)
                    .is_ok_and(|(.., velocity, _)| velocity.length() <= keys.catch_speed)
            });
        if let Some(Ok((ball, _, mut position, mut velocity, mut spin))) =
            arrival.map(|trip| balls.get_mut(trip.ball))
        {
            (position.0, *velocity, *spin) = (keys.kicker.at, default(), default());
            commands.entity(ball).insert(Layer::Sunk);
            cup.wait = keys.hold;
            switches.fire(part, Some(ball));
        } else if cup.owed > 0 && cup.wait == 0.0 {
            *cup = Cup { wait: RELOAD, owed: cup.owed - 1 };
            let at = keys.kicker.at;
            commands.queue(move |world: &mut World| {
                balls::spawn(world, Origin::Plunger).insert((Position(at), Layer::Sunk));
            });
        }
    }
}
