//! Impacts: the contacts that approach fast enough to rebound.

use super::{
    Solver,
    constraint::{ContactConstraint, OtherBody, SolverBodies},
};
use crate::physics::Hit;

/// How often the contacts of one instant may bounce in turn, as they do in a wedge or along a row
/// of balls. Whatever still approaches after that is stopped dead.
const ROUNDS: usize = 64;

/// On a flipper the normal impulse, the friction and the end stop are coupled, so they are iterated.
const FLIPPER_ITERATIONS: usize = 6;

/// The most lost energy that a ball may later win back, as a number of bounces. See
/// [`Solver::without_drift`].
const CREDIT: f64 = 16.0;

impl Solver {
    pub(in crate::physics) fn bounce(&mut self, mut report: impl FnMut(Hit)) {
        let slowest = self.settings.slowest_bounce();
        for _ in 0..ROUNDS {
            let mut bounced = false;
            for index in 0..self.constraints.len() {
                let constraint = &self.constraints[index];
                let speed = constraint.approach(&self.bodies);
                if speed < slowest
                    || constraint.speculative_bias > 0.0
                    || speed < slowest + carried_speed(constraint, &self.bodies)
                {
                    continue;
                }
                let ball = &self.bodies.balls[constraint.ball];
                let (point, normal) = (ball.point_towards(constraint.normal), constraint.normal);
                report(Hit {
                    ball: ball.entity,
                    other: constraint.other_entity,
                    point,
                    normal,
                    speed,
                });
                self.rebound(index, speed);
                bounced = true;
            }
            if !bounced || self.constraints.len() == 1 {
                break;
            }
        }
    }

    fn rebound(&mut self, index: usize, speed: f64) {
        let parting = speed * self.constraints[index].surface.restitution_at(speed);
        let (parting, iterations) = match self.constraints[index].other {
            OtherBody::Wall => (self.without_drift(index, speed, parting), 1),
            OtherBody::Ball(_) => (parting, 1),
            OtherBody::Flipper { .. } => (parting, FLIPPER_ITERATIONS),
        };
        let constraint = &mut self.constraints[index];
        for _ in 0..iterations {
            constraint.solve(&mut self.bodies, parting);
        }
        (constraint.normal_impulse, constraint.tangent_impulse) = (0.0, 0.0);
    }

    /// Gravity comes all at once at the start of a tick, so a bounce early in the tick gains a
    /// little energy and a late one loses it. Left alone, those errors can walk a lively ball ever
    /// higher or keep it hopping for good. So they are summed, and once they pass one tick's worth
    /// the gain is taken off the `parting` speed.
    fn without_drift(&mut self, index: usize, speed: f64, parting: f64) -> f64 {
        let (constraint, fall) = (&self.constraints[index], self.settings.fall());
        let ball = &mut self.bodies.balls[constraint.ball];
        let gain = fall.dot(constraint.normal) * (speed + parting) * (self.when - 0.5);
        let allowed = (fall.length_squared() * ball.velocity.length_squared()).sqrt();
        // Half of the true loss is set against it, so that an ordinary bounce is never touched.
        let loss = (speed * speed - parting * parting) / 2.0;
        ball.surplus = (ball.surplus + gain - loss / 2.0).max(-CREDIT * allowed);

        let excess = (ball.surplus - allowed).min(gain).min(parting * parting / 2.0);
        if excess <= 0.0 {
            return parting;
        }
        ball.surplus -= excess;
        (parting * parting - 2.0 * excess).sqrt()
    }
}

/// The speed that a flipper gains in two ticks. A slower approach carries the ball and is no impact.
fn carried_speed(constraint: &ContactConstraint, bodies: &SolverBodies) -> f64 {
    match constraint.other {
        OtherBody::Flipper { index, lever } if bodies.flippers[index].speed() != 0.0 => {
            2.0 * (bodies.flippers[index].swing.kick * lever.dot(constraint.normal)).max(0.0)
        }
        _ => 0.0,
    }
}
