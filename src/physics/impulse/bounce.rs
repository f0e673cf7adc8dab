//! Impacts: the contacts that approach fast enough to rebound.

use super::{
    Solver,
    link::{Link, Motion, Other},
};
use crate::physics::Hit;

/// How often the contacts of one instant may bounce in turn, as they do in a wedge or along a row
/// of balls. Whatever still approaches after that is stopped dead.
const ROUNDS: usize = 64;

/// On a flipper, the push, the grip and the stop affect each other, and take a few tries to agree.
const FLIPPER_TRIES: usize = 6;

/// How many bounces' worth of lost energy a ball may later win back. See [`Solver::without_drift`].
const CREDIT: f64 = 16.0;

impl Solver {
    pub(in crate::physics) fn bounce(&mut self, mut report: impl FnMut(Hit)) {
        let slowest = self.settings.slowest_bounce();
        for _ in 0..ROUNDS {
            let mut bounced = false;
            for index in 0..self.links.len() {
                let link = &self.links[index];
                let speed = link.approach(&self.motion);
                if speed < slowest
                    || link.slack > 0.0
                    || speed < slowest + carried_speed(link, &self.motion)
                {
                    continue;
                }
                let ball = &self.motion.balls[link.ball];
                let (point, normal) = (ball.point_towards(link.normal), link.normal);
                report(Hit { ball: ball.entity, other: link.other_entity, point, normal, speed });
                self.rebound(index, speed);
                bounced = true;
            }
            if !bounced || self.links.len() == 1 {
                break;
            }
        }
    }

    fn rebound(&mut self, index: usize, speed: f64) {
        let parting = speed * self.links[index].surface.restitution_at(speed);
        let (parting, tries) = match self.links[index].other {
            Other::Wall => (self.without_drift(index, speed, parting), 1),
            Other::Ball(_) => (parting, 1),
            Other::Flipper { .. } => (parting, FLIPPER_TRIES),
        };
        let link = &mut self.links[index];
        for _ in 0..tries {
            link.relax(&mut self.motion, parting);
        }
        (link.push, link.grip) = (0.0, 0.0);
    }

    /// Gravity comes all at once at the start of a tick, so a bounce early in the tick gains a
    /// little energy and a late one loses it. Left alone, those errors can walk a lively ball ever
    /// higher or keep it hopping for good. So they are summed, and once they pass one tick's worth
    /// the gain is taken off the `parting` speed.
    fn without_drift(&mut self, index: usize, speed: f64, parting: f64) -> f64 {
        let (link, fall) = (&self.links[index], self.settings.fall());
        let ball = &mut self.motion.balls[link.ball];
        let gain = fall.dot(link.normal) * (speed + parting) * (self.when - 0.5);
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

/// Two ticks of a flipper's own acceleration. Like two ticks of gravity, an approach that slow is
/// a ball being carried, not struck.
fn carried_speed(link: &Link, motion: &Motion) -> f64 {
    match link.other {
        Other::Flipper { index, lever } if motion.flippers[index].speed() != 0.0 => {
            2.0 * (motion.flippers[index].swing.kick * lever.dot(link.normal)).max(0.0)
        }
        _ => 0.0,
    }
}
