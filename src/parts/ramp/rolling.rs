//! What a ramp does to a ball's speed. Every change is paid for, so no ride gives energy.
//!
//! Energy is counted as half the square of the speed. A ball's [`ClimbWork`] is what it has paid for its
//! height. That is settled with the true height on each beat, and as the ball leaves.

use crate::{
    parts::{cabinet::ClimbWork, kind::prelude::*},
    physics::Settings,
};

/// A solid sphere's inertia of rotation, as a share of its mass.
const ROTATION: f64 = 0.4;

/// The piece of track that is under a ball.
#[derive(Clone, Copy)]
pub(super) struct Incline {
    /// The unit vector along it.
    pub axis: DVec2,
    /// The acceleration along it, in mm/s².
    pub pull: f64,
    /// The [`ClimbWork`] of a ball at this place.
    pub lift: f64,
}

/// The motion of a ball that is on a ramp.
pub(super) struct Rider<'a> {
    pub velocity: &'a mut DVec2,
    pub roll: &'a mut DVec2,
    pub settings: &'a Settings,
}

impl Rider<'_> {
    /// Makes the ball roll at once, which keeps v + 0.4 u as the playfield's friction does. So a
    /// ball that slides in rolls on at 5/7 of its speed. The rails turn its roll with it, at no
    /// cost.
    pub fn grip(&mut self) {
        if self.settings.is_realistic() {
            let way = self.velocity.try_normalize().unwrap_or(self.roll.normalize_or_zero());
            let roll = self.roll.length().copysign(self.roll.dot(way));
            self.set(way * (self.velocity.length() + ROTATION * roll) / (1.0 + ROTATION));
        }
    }

    /// Moves the ball's speed on by one beat on an incline.
    pub fn climb(&mut self, ClimbWork(paid): &mut ClimbWork, incline: Incline, seconds: f64) {
        let (before, push) = (self.velocity.dot(incline.axis), incline.pull * seconds);
        let square = before * before + 2.0 * (*paid - incline.lift);
        let after = if square.min(before * before) > push * push {
            *paid = incline.lift;
            square.sqrt().copysign(before)
        } else {
            // Energy alone neither starts a ball nor turns it round, so a slow one is pushed on credit.
            let most = (before * before + 2.0 * *paid).sqrt();
            let after = (before + push).clamp(-most, most);
            // A ball that a wall holds on the incline is pushed on every beat, and its debt must not grow.
            let least = (incline.lift - 2.0 * push * push).max(0.0);
            *paid = (*paid - (after * after - before * before) / 2.0).max(least);
            after
        };
        self.set(*self.velocity + incline.axis * (after - before));
    }

    /// Applies one beat of a `drag` per mm, by dv/ds = −drag v. That slows a ball and never stops it.
    pub fn slow(&mut self, drag: f64, seconds: f64) {
        self.set(*self.velocity / (1.0 + drag * self.velocity.length() * seconds));
    }

    /// Changes the ball's speed for being moved `by` so many mm on the sloping table.
    pub fn shift(&mut self, by: DVec2) {
        let share = if self.settings.is_realistic() { 1.0 / (1.0 + ROTATION) } else { 1.0 };
        self.gain(share * self.settings.gravity.dot(by));
    }

    /// Adds to the ball's kinetic energy, which stops at zero.
    pub fn gain(&mut self, energy: f64) {
        let speed = (self.velocity.length_squared() + 2.0 * energy).max(0.0).sqrt();
        self.set(self.velocity.normalize_or_zero() * speed);
    }

    pub fn set(&mut self, velocity: DVec2) {
        *self.velocity = velocity;
        *self.roll = velocity * f64::from(self.settings.is_realistic());
    }
}
