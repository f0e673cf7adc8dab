//! A contact constraint with Coulomb friction, and the bodies that it acts on.

use bevy::{math::DVec2, prelude::*};

use crate::physics::{Contact, Joint, Surface, Swing};

/// How much more an impulse at the rim changes a solid sphere's rim speed than its velocity.
pub(in crate::physics) const RIM_RESPONSE: f64 = 2.5;

pub(super) struct BallBody {
    pub entity: Entity,
    pub centre: DVec2,
    pub radius: f64,
    pub velocity: DVec2,
    /// Spin times radius.
    pub rim_speed: f64,
    pub surplus: f64,
    /// Whether it touches another ball.
    pub in_island: bool,
}

pub(super) struct FlipperBody {
    pub entity: Entity,
    pub joint: Joint,
    pub swing: Swing,
}

impl FlipperBody {
    pub fn speed(&self) -> f64 {
        self.swing.speed(self.joint.stroke)
    }

    /// The bat's inverse inertia, which is zero against a stop.
    fn response(&self) -> f64 {
        if self.swing.is_stopped(self.joint.stroke) { 0.0 } else { 1.0 / self.inertia() }
    }

    fn inertia(&self) -> f64 {
        self.joint.inertia * self.swing.inertia_share()
    }
}

#[derive(Default)]
pub(super) struct SolverBodies {
    pub balls: Vec<BallBody>,
    pub flippers: Vec<FlipperBody>,
}

impl SolverBodies {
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

/// The second body of a constraint, by its place in [`SolverBodies`].
#[derive(Clone, Copy)]
pub(super) enum OtherBody {
    Wall,
    Ball(usize),
    /// `lever` is the velocity of the point of contact for each rad/s of lift.
    Flipper {
        index: usize,
        lever: DVec2,
    },
}

pub(super) struct ContactConstraint {
    pub ball: usize,
    pub other: OtherBody,
    pub other_entity: Entity,
    pub normal: DVec2,
    pub surface: Surface,
    /// The approach speed that would just close the separation within a tick, in mm/s.
    pub speculative_bias: f64,
    /// The accumulated impulse along the normal.
    pub normal_impulse: f64,
    /// The accumulated impulse along the tangent.
    pub tangent_impulse: f64,
}

impl ContactConstraint {
    pub fn new(contact: &Contact, ball: usize, other: OtherBody, tick_rate: f64) -> Self {
        let (other_entity, normal, surface) = (contact.other, contact.normal, contact.surface);
        Self {
            ball,
            other,
            other_entity,
            normal,
            surface,
            speculative_bias: contact.separation * tick_rate,
            normal_impulse: 0.0,
            tangent_impulse: 0.0,
        }
    }

    /// The velocity of the other body at the point of contact.
    #[inline]
    pub fn other_velocity(&self, bodies: &SolverBodies) -> DVec2 {
        match self.other {
            OtherBody::Wall => DVec2::ZERO,
            OtherBody::Ball(index) => bodies.balls[index].velocity,
            OtherBody::Flipper { index, lever } => lever * bodies.flippers[index].speed(),
        }
    }

    /// How much faster the two close along the normal than they may.
    #[inline]
    pub fn approach(&self, bodies: &SolverBodies) -> f64 {
        self.normal.dot(self.other_velocity(bodies) - bodies.balls[self.ball].velocity)
            - self.speculative_bias
    }

    /// Adjusts the impulses so that the two part at `parting` mm/s, without ever pulling, and slip
    /// no more than friction must allow. Returns the size of the adjustment.
    #[inline]
    pub fn solve(&mut self, bodies: &mut SolverBodies, parting: f64) -> f64 {
        let normal_impulse =
            (self.approach(bodies) + parting) / (1.0 + self.other_response(bodies, self.normal));
        let normal_impulse = normal_impulse.max(-self.normal_impulse);
        self.apply(bodies, normal_impulse, 0.0);
        if self.surface.friction == 0.0 {
            return normal_impulse.abs();
        }
        let (ball, tangent) = (&bodies.balls[self.ball], self.normal.perp());
        let slip = tangent.dot(ball.velocity - self.other_velocity(bodies)) - ball.rim_speed;
        let most = self.surface.friction * self.normal_impulse;
        let wanted = self.tangent_impulse
            - slip / (1.0 + RIM_RESPONSE + self.other_response(bodies, tangent));
        let tangent_impulse = wanted.max(-most).min(most) - self.tangent_impulse;
        self.apply(bodies, 0.0, tangent_impulse);
        normal_impulse.abs().max(tangent_impulse.abs())
    }

    /// Gives the ball an impulse along the normal and across it, and the other body the opposite.
    #[inline]
    pub fn apply(&mut self, bodies: &mut SolverBodies, normal_impulse: f64, tangent_impulse: f64) {
        self.normal_impulse += normal_impulse;
        self.tangent_impulse += tangent_impulse;
        let impulse = self.normal * normal_impulse + self.normal.perp() * tangent_impulse;
        let ball = &mut bodies.balls[self.ball];
        ball.velocity += impulse;
        ball.rim_speed -= tangent_impulse * RIM_RESPONSE;
        match self.other {
            OtherBody::Wall => {}
            OtherBody::Ball(index) => bodies.balls[index].velocity -= impulse,
            OtherBody::Flipper { index, lever } => {
                let state = &mut bodies.flippers[index];
                state.swing.rate -= lever.dot(impulse) / state.inertia();
            }
        }
    }

    /// The other body's inverse effective mass in `direction`.
    #[inline]
    fn other_response(&self, bodies: &SolverBodies, direction: DVec2) -> f64 {
        match self.other {
            OtherBody::Wall => 0.0,
            OtherBody::Ball(_) => 1.0,
            OtherBody::Flipper { index, lever } => {
                let arm = lever.dot(direction);
                arm * arm * bodies.flippers[index].response()
            }
        }
    }
}
