//! Resting and rolling: the contacts that press without bouncing.

use bevy::{math::DVec2, platform::collections::HashMap, prelude::*};

use super::{
    Solver,
    link::{Link, Motion, Other},
};

/// The most passes over the contacts. A heap needs more, and gets them over the following ticks.
const PASSES: usize = 32;
const HEAP_PASSES_PER_SECOND: f64 = 6000.0;
const FEWEST_HEAP_PASSES: usize = 4;

/// The passes end when none changes a velocity by more than this, in mm/s.
pub(super) const SETTLED: f64 = 1e-6;

/// A supported ball left with less than this share of one tick's gravity is at rest. It is also
/// the slope, in radians, that counts as level.
const AT_REST: f64 = 1e-4;

/// The impulses that held each heap up in the last tick, which are the best guess for this one.
#[derive(Default)]
pub(super) struct Supports(HashMap<(Entity, Entity, [i8; 2]), (f64, f64)>);

impl Supports {
    pub fn reserve(&mut self, contacts: usize) {
        self.0.reserve(contacts);
    }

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
        let heap = self.when == 0.0 && self.motion.balls.iter().any(|ball| ball.in_heap);
        if heap {
            self.lean_as_before();
        }
        let alone = matches!(self.links[..], [Link { other: Other::Wall, .. }]);
        let passes = match (alone, heap) {
            (true, _) => 1,
            (_, true) => ((HEAP_PASSES_PER_SECOND / self.settings.tick_rate) as usize)
                .max(FEWEST_HEAP_PASSES),
            _ => PASSES,
        };
        if !alone {
            self.stop_in_corners();
        }
        for _ in 0..passes {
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

    /// Gives the balls of a heap the last tick's impulses, unless those are so far out of date
    /// that they would add energy.
    fn lean_as_before(&mut self) {
        // A heap sways a little as it settles, and that must not count.
        let sway = self.settings.slowest_bounce();
        let before = self.motion.energy() + sway * sway * self.motion.balls.len() as f64;
        for link in &mut self.links {
            if self.motion.balls[link.ball].in_heap
                && let Some(&(push, grip)) = self.supports.0.get(&Supports::key(link, &self.motion))
            {
                link.apply(&mut self.motion, push, grip);
            }
        }
        if self.motion.energy() > before {
            for link in &mut self.links {
                link.apply(&mut self.motion, -link.push, -link.grip);
            }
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
}
