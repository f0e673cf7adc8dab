//! The plunger: pulled back while its button is held, and fired when that is let go.

use bevy::prelude::*;

use crate::{
    level::parts,
    physics::{Ball, Button, Controls, Dragging, Position, Settings, Surface, Velocity, Wall},
};

/// The seat that a ball waits on is dead, so that one that falls back is soon ready again.
const SEAT: Surface = Surface { restitution: 0.2, falloff: 0.5, friction: 0.3 };

/// Shoots the ball that waits on it, at a speed in proportion to the pull.
#[derive(Component, Debug)]
pub struct Plunger {
    pub(crate) part: parts::Plunger,
    pub(super) pull: f64,
}

impl Plunger {
    /// How far it is drawn back, from 0 to 1.
    pub fn pull(&self) -> f64 {
        self.pull
    }

    /// The plunger and its seat, a wall across the lane behind the ball.
    pub(super) fn bundle(part: parts::Plunger, ball_radius: f64) -> impl Bundle {
        let (middle, across) =
            (part.at - part.direction * ball_radius, part.direction.perp() * ball_radius);
        (Self { part, pull: 0.0 }, Wall::new([middle - across, middle + across]).with_surface(SEAT))
    }
}

pub(super) fn pull_and_fire(
    settings: Res<Settings>,
    controls: Res<Controls>,
    mut plungers: Query<&mut Plunger>,
    mut balls: Query<(&Ball, &Position, &mut Velocity), Without<Dragging>>,
) {
    for mut plunger in &mut plungers {
        let part = plunger.part;
        if controls.interrupted {
            plunger.pull = 0.0;
        } else if controls.is_held(Button::Plunger) {
            plunger.pull = (plunger.pull + settings.tick_seconds() / part.pull_time).min(1.0);
        } else if plunger.pull > 0.0 {
            let speed = std::mem::take(&mut plunger.pull) * part.speed;
            for (ball, position, mut velocity) in &mut balls {
                if position.distance(part.at) < ball.radius {
                    let gain = (speed - velocity.dot(part.direction)).max(0.0);
                    velocity.0 += part.direction * gain;
                }
            }
        }
    }
}
