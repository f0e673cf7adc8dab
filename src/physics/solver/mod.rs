//! The contact solver: sequential impulses on the contacts of one instant.
//!
//! Impacts are solved one at a time, so that each keeps or loses energy by itself. The contacts that
//! still press are then solved together, so that a ball can rest on several things at once.
//!
//! A ball's mass is 1, so an impulse is also the change in its velocity.

mod bounce;
mod constraint;
mod corners;
mod settle;

use bevy::{ecs::system::SystemParam, math::DVec2, prelude::*};

pub(super) use self::constraint::RIM_RESPONSE;
use self::constraint::{BallBody, ContactConstraint, FlipperBody, OtherBody, SolverBodies};
use super::{
    Ball, Contacts, Flipper, Joint, Position, Settings, Spin, Swing, Velocity,
    ball::EnergySurplus,
    contact::CONTACTS_PER_BALL,
    heap::{Islands, kinetic_energy},
};
use crate::geometry::HalfPlane;

/// Everything that an impulse can change.
#[derive(SystemParam)]
pub struct Bodies<'w, 's> {
    balls: Query<
        'w,
        's,
        (
            &'static Ball,
            &'static Position,
            &'static mut Velocity,
            &'static mut Spin,
            &'static mut EnergySurplus,
        ),
    >,
    flippers: Query<'w, 's, (AnyOf<(&'static Flipper, &'static Joint)>, &'static mut Swing)>,
}

/// A working copy of the bodies in contact.
#[derive(Default)]
pub struct Solver {
    settings: Settings,
    when: f64,
    /// The [`Contacts::generation`] that the impulse cache was filled in.
    generation: u64,
    bodies: SolverBodies,
    constraints: Vec<ContactConstraint>,
    /// Where each entity is in `bodies.balls`, by its index. A slot that holds another entity is stale.
    slots: Vec<usize>,
    limits: Vec<HalfPlane>,
    cache: settle::ImpulseCache,
}

impl Solver {
    pub(super) fn load(&mut self, contacts: &Contacts, ecs: &Bodies, settings: &Settings) {
        (self.settings, self.when) = (*settings, contacts.when);
        if std::mem::replace(&mut self.generation, contacts.generation) != contacts.generation {
            self.cache.clear();
        }
        self.bodies.balls.clear();
        self.bodies.flippers.clear();
        self.constraints.clear();
        let capacity = contacts.list.capacity();
        if self.constraints.capacity() < capacity {
            self.constraints.reserve(capacity);
            self.bodies.balls.reserve(capacity / CONTACTS_PER_BALL);
            self.cache.reserve(capacity);
        }
        for contact in &contacts.list {
            let Some(ball) = self.ball(contact.ball, ecs) else {
                continue;
            };
            let other = if let Some(other) = self.ball(contact.other, ecs) {
                (self.bodies.balls[ball].in_island, self.bodies.balls[other].in_island) =
                    (true, true);
                OtherBody::Ball(other)
            } else if let Some(index) = self.flipper(contact.other, ecs) {
                let FlipperBody { joint, swing, .. } = &self.bodies.flippers[index];
                let point = self.bodies.balls[ball].point_towards(contact.normal);
                OtherBody::Flipper { index, lever: joint.lever(point, swing) }
            } else {
                OtherBody::Wall
            };
            self.constraints.push(ContactConstraint::new(contact, ball, other, settings.tick_rate));
        }
    }

    pub(super) fn note_islands(&self, islands: &mut Islands) {
        let (balls, elapsed) = (&self.bodies.balls, self.when * self.settings.tick_seconds());
        islands.reserve(balls.capacity());
        for ball in balls {
            let energy = kinetic_energy(ball.velocity - self.settings.fall(), ball.rim_speed);
            islands.add(ball.entity, ball.centre - ball.velocity * elapsed, energy);
        }
        for constraint in &self.constraints {
            let ball = balls[constraint.ball].entity;
            match constraint.other {
                OtherBody::Ball(other) => islands.join([ball, balls[other].entity]),
                OtherBody::Flipper { index, .. } if self.bodies.flippers[index].speed() != 0.0 => {
                    islands.drive(ball);
                }
                OtherBody::Flipper { .. } | OtherBody::Wall => {}
            }
        }
    }

    pub(super) fn store(&self, ecs: &mut Bodies) {
        for state in &self.bodies.balls {
            if let Ok((_, _, mut velocity, mut spin, mut surplus)) = ecs.balls.get_mut(state.entity)
            {
                (velocity.0, spin.0, surplus.0) =
                    (state.velocity, state.rim_speed / state.radius, state.surplus);
            }
        }
        for state in &self.bodies.flippers {
            if let Ok((_, mut swing)) = ecs.flippers.get_mut(state.entity) {
                *swing = state.swing;
            }
        }
    }

    fn ball(&mut self, entity: Entity, ecs: &Bodies) -> Option<usize> {
        let (balls, key) = (&mut self.bodies.balls, entity.index_u32() as usize);
        if let Some(&slot) = self.slots.get(key)
            && balls.get(slot).is_some_and(|ball| ball.entity == entity)
        {
            return Some(slot);
        }
        let (ball, position, velocity, spin, surplus) = ecs.balls.get(entity).ok()?;
        if self.slots.len() <= key {
            self.slots.resize(key + 1, 0);
        }
        self.slots[key] = balls.len();
        balls.push(BallBody {
            entity,
            centre: position.0,
            radius: ball.radius,
            velocity: velocity.0,
            rim_speed: spin.0 * ball.radius,
            surplus: surplus.0,
            in_island: false,
        });
        Some(balls.len() - 1)
    }

    fn flipper(&mut self, entity: Entity, ecs: &Bodies) -> Option<usize> {
        let flippers = &mut self.bodies.flippers;
        flippers.iter().position(|flipper| flipper.entity == entity).or_else(|| {
            let (either, &swing) = ecs.flippers.get(entity).ok()?;
            flippers.push(FlipperBody { entity, joint: Joint::of(either), swing });
            Some(flippers.len() - 1)
        })
    }
}

impl BallBody {
    fn point_towards(&self, normal: DVec2) -> DVec2 {
        self.centre - normal * self.radius
    }
}
