//! The impulses that the contacts of one instant exchange.
//!
//! Bounces are taken one at a time, so that each keeps or loses energy by itself. What then still
//! presses is settled all together, so that a ball can rest on several things at once.
//!
//! A ball's mass is 1, so an impulse is also the change in its velocity.

mod bounce;
mod corners;
mod link;
mod settle;

use bevy::{ecs::system::SystemParam, math::DVec2, prelude::*};

use self::link::{BallState, FlipperState, Link, Motion, Other};
use super::{
    Ball, Contacts, Flipper, Position, Settings, Spin, Swing, Velocity, ball::EnergySurplus,
    contact::CONTACTS_PER_BALL,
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
    flippers: Query<'w, 's, (&'static Flipper, &'static mut Swing)>,
}

/// A working copy of the bodies in contact.
#[derive(Default)]
pub struct Solver {
    settings: Settings,
    when: f64,
    motion: Motion,
    links: Vec<Link>,
    /// Where each entity is in `motion.balls`, by its index. A slot that names another is stale.
    slots: Vec<usize>,
    limits: Vec<HalfPlane>,
    supports: settle::Supports,
}

impl Solver {
    pub(super) fn load(&mut self, contacts: &Contacts, bodies: &Bodies, settings: &Settings) {
        (self.settings, self.when) = (*settings, contacts.when);
        self.motion.balls.clear();
        self.motion.flippers.clear();
        self.links.clear();
        let room = contacts.list.capacity();
        if self.links.capacity() < room {
            self.links.reserve(room);
            self.motion.balls.reserve(room / CONTACTS_PER_BALL);
            self.supports.reserve(room);
        }
        for contact in &contacts.list {
            let Some(ball) = self.ball(contact.ball, bodies) else {
                continue;
            };
            let other = if let Some(other) = self.ball(contact.other, bodies) {
                (self.motion.balls[ball].in_heap, self.motion.balls[other].in_heap) = (true, true);
                Other::Ball(other)
            } else if let Some(index) = self.flipper(contact.other, bodies) {
                let flipper = &self.motion.flippers[index].flipper;
                let arm = self.motion.balls[ball].point_towards(contact.normal) - flipper.pivot;
                Other::Flipper { index, lever: arm.perp() * flipper.sense() }
            } else {
                Other::Wall
            };
            self.links.push(Link::new(contact, ball, other, settings.tick_rate));
        }
    }

    pub(super) fn store(&self, bodies: &mut Bodies) {
        for state in &self.motion.balls {
            if let Ok((_, _, mut velocity, mut spin, mut surplus)) =
                bodies.balls.get_mut(state.entity)
            {
                (velocity.0, spin.0, surplus.0) =
                    (state.velocity, state.rim_speed / state.radius, state.surplus);
            }
        }
        for state in &self.motion.flippers {
            if let Ok((_, mut swing)) = bodies.flippers.get_mut(state.entity) {
                *swing = state.swing;
            }
        }
    }

    fn ball(&mut self, entity: Entity, bodies: &Bodies) -> Option<usize> {
        let (balls, key) = (&mut self.motion.balls, entity.index_u32() as usize);
        if let Some(&slot) = self.slots.get(key)
            && balls.get(slot).is_some_and(|ball| ball.entity == entity)
        {
            return Some(slot);
        }
        let (ball, position, velocity, spin, surplus) = bodies.balls.get(entity).ok()?;
        if self.slots.len() <= key {
            self.slots.resize(key + 1, 0);
        }
        self.slots[key] = balls.len();
        balls.push(BallState {
            entity,
            centre: position.0,
            radius: ball.radius,
            velocity: velocity.0,
            rim_speed: spin.0 * ball.radius,
            surplus: surplus.0,
            in_heap: false,
        });
        Some(balls.len() - 1)
    }

    fn flipper(&mut self, entity: Entity, bodies: &Bodies) -> Option<usize> {
        let flippers = &mut self.motion.flippers;
        flippers.iter().position(|flipper| flipper.entity == entity).or_else(|| {
            let (&flipper, &swing) = bodies.flippers.get(entity).ok()?;
            flippers.push(FlipperState { entity, flipper, swing });
            Some(flippers.len() - 1)
        })
    }
}

impl BallState {
    fn point_towards(&self, normal: DVec2) -> DVec2 {
        self.centre - normal * self.radius
    }
}
