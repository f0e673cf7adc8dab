//! Resting and rolling: the contacts that press without bouncing.

use bevy::{math::DVec2, platform::collections::HashMap, prelude::*};

use super::{
    Solver,
    constraint::{ContactConstraint, OtherBody, SolverBodies},
};

/// The most iterations for balls that are not in an island.
const ITERATIONS: usize = 32;
/// The iterations that an island gets in a second of ticks. It converges over several ticks.
const ISLAND_ITERATIONS_PER_SECOND: f64 = 6000.0;
/// The fewest iterations that an island gets in one tick.
const MIN_ISLAND_ITERATIONS: usize = 4;

/// The iterations end when none changes a velocity by more than this, in mm/s.
pub(super) const SETTLED: f64 = 1e-6;

/// A supported ball left with less than this share of one tick's gravity is at rest. It is also
/// the slope, in radians, that counts as level.
const AT_REST: f64 = 1e-4;

/// The accumulated impulses of the last tick's islands, which warm-start this tick's.
#[derive(Default)]
pub(super) struct ImpulseCache(HashMap<(Entity, Entity, [i8; 2]), (f64, f64)>);

impl ImpulseCache {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn reserve(&mut self, contacts: usize) {
        self.0.reserve(contacts);
    }

    /// A ball can touch one wall in several places, so the rough direction is part of the key.
    fn key(constraint: &ContactConstraint, bodies: &SolverBodies) -> (Entity, Entity, [i8; 2]) {
        let direction = if matches!(constraint.other, OtherBody::Ball(_)) {
            DVec2::ZERO
        } else {
            constraint.normal * 3.9
        };
        (
            bodies.balls[constraint.ball].entity,
            constraint.other_entity,
            [direction.x as i8, direction.y as i8],
        )
    }
}

impl Solver {
    /// Takes away every approach that is left, by projected Gauss–Seidel.
    pub(in crate::physics) fn settle(&mut self) {
        if self.constraints.iter().all(|constraint| constraint.approach(&self.bodies) <= 0.0) {
            return;
        }
        let island = self.when == 0.0 && self.bodies.balls.iter().any(|ball| ball.in_island);
        if island {
            self.warm_start();
        }
        let alone =
            matches!(self.constraints[..], [ContactConstraint { other: OtherBody::Wall, .. }]);
        let iterations = match (alone, island) {
            (true, _) => 1,
            (_, true) => ((ISLAND_ITERATIONS_PER_SECOND / self.settings.tick_rate) as usize)
                .max(MIN_ISLAND_ITERATIONS),
            _ => ITERATIONS,
        };
        if !alone {
            self.stop_in_corners();
        }
        for _ in 0..iterations {
            let changes = self
                .constraints
                .iter_mut()
                .map(|constraint| constraint.solve(&mut self.bodies, 0.0));
            if changes.fold(0.0, f64::max) < SETTLED {
                break;
            }
        }
        if island {
            self.cache.clear();
            let pressing =
                self.constraints.iter().filter(|constraint| constraint.normal_impulse > 0.0);
            self.cache.0.extend(pressing.map(|constraint| {
                (
                    ImpulseCache::key(constraint, &self.bodies),
                    (constraint.normal_impulse, constraint.tangent_impulse),
                )
            }));
        }
        self.stop_the_slowest();
        if !alone {
            self.keep_out_of_obstacles();
        }
    }

    /// Applies the last tick's impulses to the balls of an island, unless those are so far out of date
    /// that they would add energy.
    fn warm_start(&mut self) {
        // An island sways a little as it settles, which does not count as added energy.
        let sway = self.settings.slowest_bounce();
        let before = self.bodies.energy() + sway * sway * self.bodies.balls.len() as f64;
        for constraint in &mut self.constraints {
            if self.bodies.balls[constraint.ball].in_island
                && let Some(&(normal, tangent)) =
                    self.cache.0.get(&ImpulseCache::key(constraint, &self.bodies))
            {
                constraint.apply(&mut self.bodies, normal, tangent);
            }
        }
        if self.bodies.energy() > before {
            for constraint in &mut self.constraints {
                constraint.apply(
                    &mut self.bodies,
                    -constraint.normal_impulse,
                    -constraint.tangent_impulse,
                );
            }
        }
    }

    fn stop_the_slowest(&mut self) {
        let least = AT_REST * AT_REST * self.settings.fall().length_squared();
        for ball in &mut self.bodies.balls {
            if ball.velocity.length_squared() < least {
                ball.velocity = DVec2::ZERO;
                if ball.rim_speed * ball.rim_speed < least {
                    ball.rim_speed = 0.0;
                }
            }
        }
    }
}
