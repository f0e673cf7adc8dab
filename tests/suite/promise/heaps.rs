//! Balls poured into bins of several shapes, at any tick rate.

use bevy::{math::dvec2, prelude::Entity};
use fastrand::Rng;
use pinball::physics::{Roll, Surface, Wall};

use crate::rig::{GRAVITY, RADIUS, Rig};

/// The balls start this far above the bottom of the bin at most, in mm.
const DROP: f64 = 600.0;

pub struct Heap {
    pub rig: Rig,
    balls: Vec<Entity>,
}

impl Heap {
    pub fn poured(rng: &mut Rng) -> Self {
        let mut rig = Rig::new();
        rig.settings().tick_rate =
            rng.choice([30.0, 30.0, 45.0, 60.0, 120.0, 250.0, 1000.0]).unwrap();
        rig.settings().ball_restitution = rng.choice([0.0, 0.5, 0.9, 0.9]).unwrap();
        rig.settings().playfield_grip = rng.choice([0.0, 0.0, 731.0]).unwrap();
        let (half, foot) =
            (rng.choice([15.0, 45.0, 100.0]).unwrap(), rng.choice([0.0, 0.0, 1.0]).unwrap());
        let side = |x: f64| [[x, -2.0 * DROP], [x, -200.0], [x * foot, 0.0]];
        let bin = Wall::new(side(-half).into_iter().chain(side(half).into_iter().rev()));
        let (restitution, friction) =
            (rng.choice([0.0, 0.46, 0.8]).unwrap(), rng.choice([0.0, 0.0, 0.3]).unwrap());
        rig.spawn(bin.with_surface(Surface { restitution, friction, ..Surface::PLAIN }));
        let columns = (2.0 * half / 30.0) as u32;
        let count = rng.choice([2, 3, 4, 8, 20, 40]).unwrap().min(12 * columns);
        let mut pour = |index: u32| {
            let cell = dvec2(f64::from(index % columns), -f64::from(index / columns)) * 30.0;
            rig.ball(dvec2(14.0 - half + 2.0 * rng.f64(), -220.0) + cell, [0.0, 0.0])
        };
        Self { balls: (0..count).map(&mut pour).collect(), rig }
    }

    /// Kinetic and potential, counting spin and roll.
    pub fn energy(&self) -> f64 {
        let of_ball = |&ball: &Entity| {
            let rim_speed = self.rig.spin(ball) * RADIUS;
            self.rig.velocity(ball).length_squared() / 2.0
                + (rim_speed * rim_speed + self.rig.get::<Roll>(ball).length_squared()) / 5.0
                - GRAVITY * self.rig.position(ball).y
        };
        self.balls.iter().map(of_ball).sum()
    }

    /// One tick's gravity on the fastest that a ball can fall, which is what its bounce on a wall may
    /// be out by.
    pub fn one_bounce(&mut self) -> f64 {
        GRAVITY * self.rig.settings().tick_seconds() * (2.0 * GRAVITY * DROP).sqrt()
    }
}
