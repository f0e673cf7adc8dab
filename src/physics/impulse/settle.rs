//! Resting and rolling: the contacts that press without bouncing.

use bevy::{math::DVec2, platform::collections::HashMap, prelude::*};

use super::{
    Solver,
    link::{Link, Motion, Other, RIM_RESPONSE},
};
use crate::geometry::{HalfPlane, nearest_allowed};

/// The most passes over the contacts. A heap needs more, and gets them over the following ticks.
const PASSES: usize = 128;
const HEAP_PASSES_PER_SECOND: f64 = 6000.0;

/// The passes end when none changes a velocity by more than this, in mm/s.
const SETTLED: f64 = 1e-6;

/// A supported ball left with less than this share of one tick's gravity is at rest. It is also
/// the slope, in radians, that counts as level.
const AT_REST: f64 = 1e-4;

/// A flipper stalls rather than squeeze a ball out this many times faster than it closes on it.
const SQUEEZE: f64 = 4.0;

/// The impulses that held each heap up in the last tick, which are the best guess for this one.
#[derive(Default)]
pub(super) struct Supports(HashMap<(Entity, Entity, [i8; 2]), (f64, f64)>);

impl Supports {
    /// A ball can touch one wall in several places, so the rough direction is part of the key.
    fn key(link: &Link, motion: &Motion) -> (Entity, Entity, [i8; 2]) {
        let direction =
            if matches!(link.other, Other::Ball(_)) { DVec2::ZERO } else { link.normal * 3.9 };
        (motion.balls[link.ball].entity, link.other_entity, [direction.x as i8, direction.y as i8])
    }
}

impl Solver {
    /// Takes away every approach that is left, by projected Gauss–Seidel.
    pub(in crate::physics) fn settle(&mut self) {
        if self.links.iter().all(|link| link.approach(&self.motion) <= 0.0) {
            return;
        }
        let heap =
            self.when == 0.0 && self.links.iter().any(|link| matches!(link.other, Other::Ball(_)));
        if heap {
            for link in &mut self.links {
                if let Some(&(push, grip)) = self.supports.0.get(&Supports::key(link, &self.motion))
                {
                    link.apply(&mut self.motion, push, grip);
                }
            }
        }
        let alone = matches!(self.links[..], [Link { other: Other::Wall, .. }]);
        for _ in 0..if alone {
            1
        } else if heap {
            (HEAP_PASSES_PER_SECOND / self.settings.tick_rate).max(4.0) as usize
        } else {
            PASSES
        } {
            let changes = self.links.iter_mut().map(|link| link.relax(&mut self.motion, 0.0));
            if changes.fold(0.0, f64::max) < SETTLED {
                break;
            }
        }
        if heap {
            self.supports.0.clear();
            let pressing = self.links.iter().filter(|link| link.push > 0.0);
            self.supports.0.extend(
                pressing.map(|link| (Supports::key(link, &self.motion), (link.push, link.grip))),
            );
        }
        self.stop_the_slowest();
        if !alone {
            self.keep_out_of_obstacles();
        }
    }

    fn stop_the_slowest(&mut self) {
        let least = AT_REST * AT_REST * self.settings.fall().length_squared();
        for ball in &mut self.motion.balls {
            if ball.velocity.length_squared() < least {
                ball.velocity = DVec2::ZERO;
                if ball.rim_speed * ball.rim_speed < least {
                    ball.rim_speed = 0.0;
                }
            }
        }
    }

    /// The passes only approach the answer, and slowly in a wedge. Against walls and flippers it
    /// must be exact, or the ball would be stopped again at once.
    fn keep_out_of_obstacles(&mut self) {
        let Self { links, motion, limits, .. } = self;
        let is_ball = |link: &Link| matches!(link.other, Other::Ball(_));
        // A ball's contacts with obstacles are listed together.
        for group in links.chunk_by(|a, b| a.ball == b.ball && is_ball(a) == is_ball(b)) {
            if is_ball(&group[0]) {
                continue;
            }
            let velocity = motion.balls[group[0].ball].velocity;
            let mut allowed = |motion: &Motion| {
                let limit = |link: &Link| HalfPlane {
                    normal: link.normal,
                    least: link.normal.dot(link.other_velocity(motion)) - link.slack,
                };
                limits.clear();
                limits.extend(group.iter().map(limit));
                let worst =
                    limits.iter().map(|limit| limit.shortfall(velocity)).fold(0.0, f64::max);
                let pressed = limits.iter().any(|limit| limit.least > 0.0);
                nearest_allowed(velocity, limits)
                    .filter(|it| !pressed || it.distance(velocity) <= SQUEEZE * worst + SETTLED)
            };
            let kept = allowed(motion).unwrap_or_else(|| {
                for link in group {
                    if let Other::Flipper { index, .. } = link.other
                        && link.normal.dot(link.other_velocity(motion)) > 0.0
                    {
                        motion.flippers[index].swing.rate = 0.0;
                    }
                }
                allowed(motion).unwrap_or_default()
            });
            let ball = &mut motion.balls[group[0].ball];
            ball.velocity = kept;
            if kept == DVec2::ZERO {
                // A wedge that stops a ball pushes at least that hard, and its friction stops the spin.
                let friction =
                    group.iter().map(|link| link.surface.friction).fold(f64::MAX, f64::min);
                let most = RIM_RESPONSE * friction * velocity.length();
                ball.rim_speed -= ball.rim_speed.max(-most).min(most);
            }
        }
    }
}
