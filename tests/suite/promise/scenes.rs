//! The worst geometry that we can think of, at any speed, tick rate, scale and place.

use std::f64::consts::TAU;

use bevy::{
    math::{DVec2, dvec2},
    prelude::*,
};
use fastrand::Rng;
use pinball::physics::{Button, Flipper, Surface, Velocity, Wall};

use super::referee::{Sealed, gap_to_flipper};
use crate::rig::{Rig, distance_to_segment, towards};

/// A scene under construction. It is drawn in ball radii about its own origin, and turned.
struct Draft<'a> {
    rig: Rig,
    rng: &'a mut Rng,
    origin: DVec2,
    turn: f64,
    radius: f64,
    walls: Vec<Wall>,
    flippers: Vec<Flipper>,
    balls: Vec<DVec2>,
}

pub fn scene(rng: &mut Rng) -> Rig {
    let mut rig = Rig::new();
    let settings = rig.settings();
    settings.tick_rate = pick(rng, &[30.0, 60.0, 240.0, 1000.0, 1000.0, 10_000.0]);
    settings.max_speed = pick(rng, &[1500.0, 12_000.0, 100_000.0]);
    settings.gravity = towards(rng.f64() * TAU) * pick(rng, &[0.0, 1110.0, 1110.0, 100_000.0]);
    settings.ball_radius = pick(rng, &[0.1, 2.0, 13.5, 13.5, 13.5, 200.0]);
    settings.ball_restitution = pick(rng, &[0.0, 0.9, 1.0]);
    let radius = settings.ball_radius;
    let origin = towards(rng.f64() * TAU) * pick(rng, &[0.0, 500.0, 95_000.0]);
    let turn = if rng.bool() { 0.0 } else { rng.f64() * TAU };
    let mut draft =
        Draft { rig, rng, origin, turn, radius, walls: vec![], flippers: vec![], balls: vec![] };

    draft.wall(
        &[
            dvec2(-12.0, -12.0),
            dvec2(12.0, -12.0),
            dvec2(12.0, 12.0),
            dvec2(-12.0, 12.0),
            dvec2(-12.0, -12.0),
        ],
        0.0,
    );
    match draft.rng.u32(..5) {
        0 => draft.tangle(),
        1 => draft.wedge(),
        2 => draft.lane(),
        3 => draft.pinch(),
        _ => draft.sealed_flipper(),
    }
    draft.rig
}

pub fn throw_a_ball(rig: &mut Rig, rng: &mut Rng) {
    let speed = rig.settings().max_speed * pick(rng, &[0.0, 0.01, 0.1, 1.0]);
    let world = rig.0.world_mut();
    let mut query = world.query::<&mut Velocity>();
    if let Some(mut velocity) = rng.choice(query.iter_mut(world).collect::<Vec<_>>()) {
        velocity.0 = towards(rng.f64() * TAU) * speed;
    }
}

fn pick(rng: &mut Rng, choices: &[f64]) -> f64 {
    choices[rng.usize(..choices.len())]
}

impl Draft<'_> {
    /// Crossing, doubled and zero-length segments.
    fn tangle(&mut self) {
        for _ in 0..self.rng.u32(3..25) {
            let (a, thickness) = (self.anywhere(), pick(self.rng, &[0.0, 0.0, 0.01, 1.0]));
            let b = a + self.anywhere() * pick(self.rng, &[0.0, 1e-9, 0.1, 1.0]);
            self.wall(&[a, b], thickness);
            if self.rng.bool() {
                let hair = pick(self.rng, &[0.0, 1e-7, 1e-3]);
                self.wall(&[b + hair, b + hair, a], thickness);
            }
        }
        self.scatter(Self::anywhere);
    }

    fn wedge(&mut self) {
        let slope = pick(self.rng, &[1e-5, 1e-3, 0.02, 0.1, 0.5]);
        for side in [-1.0, 1.0] {
            self.cut(
                dvec2(-12.0, side * (1.0 + slope * 18.0)),
                dvec2(12.0, side * (1.0 - slope * 6.0)),
            );
        }
        self.scatter(|draft| draft.anywhere().with_y(0.0));
    }

    fn lane(&mut self) {
        let half = 1.0 + pick(self.rng, &[1e-9, 1e-6, 1e-4, 1e-2]);
        for side in [-half, half] {
            self.cut(dvec2(-9.0, side), dvec2(12.0, side));
        }
        self.scatter(|draft| draft.anywhere().with_y(0.0));
    }

    /// Flippers that sweep through walls and each other, with balls in their way.
    fn pinch(&mut self) {
        for button in [Button::Left, Button::Right] {
            let (pivot, rest, stroke) =
                (self.anywhere() / 4.0, self.rng.f64() * TAU, self.rng.f64() * 5.0 - 2.5);
            self.flipper(button, pivot, rest, rest + stroke);
            let along = towards(rest + stroke * (0.4 + self.rng.f64()));
            let base = pivot + along.perp() * stroke.signum() * self.rng.f64() * 3.0;
            self.wall(&[base, base + along * 9.0], 0.0);
        }
        self.scatter(|draft| draft.anywhere() / 2.0);
    }

    /// A flipper that divides a slice of pie, so that the only way to its other side is through it.
    fn sealed_flipper(&mut self) {
        let rim = (0..=12).map(|step| towards(f64::from(step - 6) * 0.2) * 7.5);
        self.wall(
            &[DVec2::ZERO].into_iter().chain(rim).chain([DVec2::ZERO]).collect::<Vec<_>>(),
            0.0,
        );
        let rest = pick(self.rng, &[-1.1, -0.5, 0.5, 1.1]);
        let flipper = self.flipper(Button::Left, DVec2::ZERO, rest, -rest);
        self.rig.0.world_mut().entity_mut(flipper).insert(Sealed);
        self.scatter(|draft| towards(draft.rng.f64() * 2.0 - 1.0) * (2.0 + 4.0 * draft.rng.f64()));
    }

    fn anywhere(&mut self) -> DVec2 {
        dvec2(self.rng.f64(), self.rng.f64()) * 22.0 - 11.0
    }

    fn on_table(&self, point: DVec2) -> DVec2 {
        self.origin + towards(self.turn).rotate(point) * self.radius
    }

    fn surface(&mut self) -> Surface {
        Surface {
            restitution: pick(self.rng, &[0.0, 0.46, 0.95, 1.0]),
            falloff: pick(self.rng, &[0.0, 0.0, 0.4]),
            friction: pick(self.rng, &[0.0, 0.0, 0.3, 2.0]),
        }
    }

    fn wall(&mut self, points: &[DVec2], thickness: f64) {
        let wall = Wall::new(points.iter().map(|&point| self.on_table(point)));
        let wall = wall.with_thickness(thickness * self.radius).with_surface(self.surface());
        self.rig.spawn(wall.clone());
        self.walls.push(wall);
    }

    fn cut(&mut self, from: DVec2, to: DVec2) {
        let pieces = self.rng.u32(1..20);
        let points: Vec<_> =
            (0..=pieces).map(|piece| from.lerp(to, f64::from(piece) / f64::from(pieces))).collect();
        self.wall(&points, 0.0);
    }

    fn flipper(&mut self, button: Button, pivot: DVec2, rest: f64, raised: f64) -> Entity {
        let mut flipper = Flipper::new(button, self.on_table(pivot));
        (flipper.rest_angle, flipper.raised_angle) = (rest + self.turn, raised + self.turn);
        flipper.length = 6.5 * self.radius;
        flipper.base_radius = pick(self.rng, &[0.05, 0.85]) * self.radius;
        flipper.tip_radius = pick(self.rng, &[0.05, 0.5]) * self.radius;
        flipper.strength = pick(self.rng, &[0.1, 1.0, 1.0, 10.0]);
        flipper.surface = self.surface();
        self.flippers.push(flipper);
        self.rig.spawn(flipper)
    }

    /// Throws in some balls, at those of the proposed places that are clear.
    fn scatter(&mut self, propose: impl Fn(&mut Self) -> DVec2) {
        let wanted = pick(self.rng, &[1.0, 1.0, 2.0, 4.0, 10.0]) as usize;
        for _ in 0..200 {
            let at = propose(self);
            let at = self.on_table(at);
            let clear_of = |wall: &Wall| {
                wall.segments().all(|segment| {
                    distance_to_segment(at, segment) >= self.radius + wall.thickness() / 2.0
                })
            };
            if self.balls.len() < wanted
                && self.walls.iter().all(clear_of)
                && self
                    .flippers
                    .iter()
                    .all(|flipper| gap_to_flipper(at, flipper, flipper.rest_angle) >= self.radius)
                && self.balls.iter().all(|other| other.distance(at) >= 2.0 * self.radius)
            {
                self.balls.push(at);
                self.rig.ball(at, [0.0, 0.0]);
                throw_a_ball(&mut self.rig, self.rng);
            }
        }
    }
}
