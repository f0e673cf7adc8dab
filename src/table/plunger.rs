//! The plunger: pulled back while its button is held, and fired when that is let go.

use bevy::{math::DVec2, prelude::*};

use super::{Cabinet, Origin, Pulse};
use crate::{
    level::parts,
    physics::{Ball, Button, Controls, Dragging, Position, Settings, Surface, Velocity, Wall},
};

/// The seat that a ball waits on is dead, so that one that falls back is soon ready again.
const SEAT: Surface = Surface { restitution: 0.2, falloff: 0.5, friction: 0.3 };

/// The seconds that a ball sits on it before it fires by itself.
const SETTLING: f64 = 0.4;

/// Shoots the ball that waits on it, at a speed in proportion to the pull.
#[derive(Component, Debug)]
pub struct Plunger {
    pub(crate) part: parts::Plunger,
    pub(super) pull: f64,
    /// The seconds that a ball has waited to be fired for the player.
    pub(super) waited: f64,
}

impl Plunger {
    /// How far it is drawn back, from 0 to 1.
    pub fn pull(&self) -> f64 {
        self.pull
    }

    pub(crate) fn holds(&self, ball: &Ball, at: DVec2) -> bool {
        at.distance(self.part.at) < ball.radius
    }

    fn shoot(&self, velocity: &mut Velocity, pull: f64) {
        let gain = pull * self.part.speed - velocity.dot(self.part.direction);
        velocity.0 += self.part.direction * gain.max(0.0);
    }

    /// The plunger and its seat, a wall across the lane behind the ball.
    pub(super) fn bundle(part: parts::Plunger, ball_radius: f64) -> impl Bundle {
        let (middle, across) =
            (part.at - part.direction * ball_radius, part.direction.perp() * ball_radius);
        (
            Self { part, pull: 0.0, waited: 0.0 },
            Wall::new([middle - across, middle + across]).with_surface(SEAT),
        )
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
            let pull = std::mem::take(&mut plunger.pull);
            for (ball, position, mut velocity) in &mut balls {
                if plunger.holds(ball, position.0) {
                    plunger.shoot(&mut velocity, pull);
                }
            }
        }
    }
}

/// Fires a saved ball, and keeps the lane clear in a multiball or after a tilt, however a ball
/// came to be there.
pub(super) fn fire_by_itself(
    pulse: Res<Pulse>,
    mut cabinet: ResMut<Cabinet>,
    mut plungers: Query<&mut Plunger>,
    mut balls: Query<(&Ball, &Origin, &Position, &mut Velocity), Without<Dragging>>,
) {
    let Some(seconds) = pulse.beat() else {
        return;
    };
    let own = balls.iter().filter(|(_, origin, ..)| **origin == Origin::Plunger).count();
    let wanted = cabinet.auto_plunge || cabinet.tilted || cabinet.waiting > 0 || own > 1;
    for mut plunger in &mut plungers {
        let held = balls.iter_mut().find(|(ball, _, at, _)| wanted && plunger.holds(ball, at.0));
        plunger.waited = if held.is_some() { plunger.waited + seconds } else { 0.0 };
        if let Some((.., mut velocity)) = held.filter(|_| plunger.waited >= SETTLING) {
            plunger.shoot(&mut velocity, 1.0 - 0.08 * cabinet.chance());
            plunger.waited = 0.0;
            cabinet.auto_plunge &= cabinet.waiting > 0;
        }
    }
}
