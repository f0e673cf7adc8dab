//! Magnets. Each lets go after a time, so none can keep a ball.

use bevy::{math::DVec2, prelude::*};
use serde::{Deserialize, Serialize};

use super::{Cabinet, Pulse, parts::Powered};
use crate::{
    level::parts,
    physics::{Dragging, Layer, Position, Velocity},
};

/// The seconds that it rests after letting go.
const REST: f64 = 1.0;
/// The rate, per second, at which its eddy currents slow a ball.
const BRAKE: f64 = 9.0;
/// Within this share of its reach the pull fades, to nothing in the middle.
const CORE: f64 = 0.3;
/// The speed, in mm/s, at which it throws a ball off, so that the ball does not just fall.
const FLING: f64 = 450.0;

#[derive(Component)]
#[require(Grip)]
pub(super) struct Magnet(pub parts::Magnet);

/// The seconds that it has held a ball for, or less than nothing while it rests.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Grip(f64);

pub(super) fn pull(
    pulse: Res<Pulse>,
    mut cabinet: ResMut<Cabinet>,
    mut magnets: Query<(&Magnet, &Powered, &mut Grip)>,
    mut balls: Query<(&Position, &Layer, &mut Velocity), Without<Dragging>>,
) {
    let Some(seconds) = pulse.beat() else {
        return;
    };
    for (Magnet(magnet), &Powered(on), mut grip) in &mut magnets {
        let held = grip.0 + seconds;
        grip.0 = held.min(0.0);
        for (position, layer, mut velocity) in balls.iter_mut().filter(|_| on && held > 0.0) {
            let inward = magnet.at - position.0;
            if *layer != Layer::Playfield || inward.length() > magnet.radius {
                continue;
            }
            if held < magnet.hold {
                let pull =
                    (inward / (CORE * magnet.radius)).clamp_length_max(1.0) * magnet.strength;
                velocity.0 = (velocity.0 + pull * seconds) / (1.0 + BRAKE * seconds);
                grip.0 = held;
            } else {
                velocity.0 += cabinet.scatter(DVec2::NEG_Y * FLING, 80.0);
                grip.0 = -REST;
            }
        }
    }
}
