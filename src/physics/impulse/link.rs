//! One contact between two bodies, and what an impulse through it does to them.

use bevy::{math::DVec2, prelude::*};

use crate::physics::{Contact, Flipper, Surface, Swing};

/// How much more an impulse at the rim changes a solid sphere's rim speed than its velocity.
pub(super) const RIM_RESPONSE: f64 = 2.5;

pub(super) struct BallState {
    pub entity: Entity,
    pub centre: DVec2,
    pub radius: f64,
    pub velocity: DVec2,
    /// Spin times radius.
    pub rim_speed: f64,
    pub surplus: f64,
    /// Whether it touches another ball.
    pub in_heap: bool,
}

pub(super) struct FlipperState {
    pub entity: Entity,
    pub flipper: Flipper,
    pub swing: Swing,
}

impl FlipperState {
    pub fn speed(&self) -> f64 {
        self.swing.speed(self.flipper.stroke())
    }

    /// The change in the bat's speed for a unit of angular impulse: none against a stop.
    fn response(&self) -> f64 {
        if self.swing.is_stopped(self.flipper.stroke()) {
            0.0
        } else {
            1.0 / self.flipper.inertia()
        }
    }
}

#[derive(Default)]
pub(super) struct Motion {
    pub balls: Vec<BallState>,
    pub flippers: Vec<FlipperState>,
}

impl Motion {
    /// Twice the kinetic energy of the balls.
    pub fn energy(&self) -> f64 {
        self.balls
            .iter()
            .map(|ball| {
                ball.velocity.length_squared() + ball.rim_speed * ball.rim_speed / RIM_RESPONSE
            })
            .sum()
    }
}

/// The far side of a link, by its place in [`Motion`].
#[derive(Clone, Copy)]
pub(super) enum Other {
    Wall,
    Ball(usize),
    /// `lever` is the velocity of the point of contact for each rad/s of lift.
    Flipper {
        index: usize,
        lever: DVec2,
    },
}

pub(super) struct Link {
    pub ball: usize,
    pub other: Other,
    pub other_entity: Entity,
    pub normal: DVec2,
    pub surface: Surface,
    /// The approach that does no more than use up the room between the two.
    pub slack: f64,
    /// The impulses given so far along the normal and across it.
    pub push: f64,
    pub grip: f64,
}

impl Link {
    pub fn new(contact: &Contact, ball: usize, other: Other, tick_rate: f64) -> Self {
        let (other_entity, normal, surface) = (contact.other, contact.normal, contact.surface);
        Self {
            ball,
            other,
            other_entity,
            normal,
            surface,
            slack: contact.room * tick_rate,
            push: 0.0,
            grip: 0.0,
        }
    }

    /// The velocity of the far side at the point of contact.
    #[inline]
    pub fn other_velocity(&self, motion: &Motion) -> DVec2 {
        match self.other {
            Other::Wall => DVec2::ZERO,
            Other::Ball(index) => motion.balls[index].velocity,
            Other::Flipper { index, lever } => lever * motion.flippers[index].speed(),
        }
    }

    /// How much faster the two close along the normal than they may.
    #[inline]
    pub fn approach(&self, motion: &Motion) -> f64 {
        self.normal.dot(self.other_velocity(motion) - motion.balls[self.ball].velocity) - self.slack
    }

    /// Adjusts the impulses so that the two part at `parting` mm/s, without ever pulling, and slip
    /// no more than friction must allow. Returns the size of the adjustment.
    #[inline]
    pub fn relax(&mut self, motion: &mut Motion, parting: f64) -> f64 {
        let push =
            (self.approach(motion) + parting) / (1.0 + self.other_response(motion, self.normal));
        let push = push.max(-self.push);
        self.apply(motion, push, 0.0);
        if self.surface.friction == 0.0 {
            return push.abs();
        }
        let (ball, tangent) = (&motion.balls[self.ball], self.normal.perp());
        let slip = tangent.dot(ball.velocity - self.other_velocity(motion)) - ball.rim_speed;
        let most = self.surface.friction * self.push;
        let wanted = self.grip - slip / (1.0 + RIM_RESPONSE + self.other_response(motion, tangent));
        let grip = wanted.max(-most).min(most) - self.grip;
        self.apply(motion, 0.0, grip);
        push.abs().max(grip.abs())
    }

    /// Gives the ball an impulse along the normal and across it, and the far side the opposite.
    #[inline]
    pub fn apply(&mut self, motion: &mut Motion, push: f64, grip: f64) {
        self.push += push;
        self.grip += grip;
        let impulse = self.normal * push + self.normal.perp() * grip;
        let ball = &mut motion.balls[self.ball];
        ball.velocity += impulse;
        ball.rim_speed -= grip * RIM_RESPONSE;
        match self.other {
            Other::Wall => {}
            Other::Ball(index) => motion.balls[index].velocity -= impulse,
            Other::Flipper { index, lever } => {
                let state = &mut motion.flippers[index];
                state.swing.rate -= lever.dot(impulse) / state.flipper.inertia();
            }
        }
    }

    /// How much the far side gives way to a unit impulse in `direction`.
    #[inline]
    fn other_response(&self, motion: &Motion, direction: DVec2) -> f64 {
        match self.other {
            Other::Wall => 0.0,
            Other::Ball(_) => 1.0,
            Other::Flipper { index, lever } => {
                let arm = lever.dot(direction);
                arm * arm * motion.flippers[index].response()
            }
        }
    }
}
