//! Exact answers for a ball that is held by several walls and flippers at once.
//!
//! The iterations of `settle` only approach the answer, and slowly where two normals are nearly
//! parallel. What they left over would creep, or be stopped again at once by the sweep.

use bevy::math::DVec2;

use super::{
    Solver,
    constraint::{ContactConstraint, OtherBody, RIM_RESPONSE, SolverBodies},
    settle::SETTLED,
};
use crate::geometry::{HalfPlane, nearest_allowed};

/// A flipper stalls if it would squeeze a ball out this many times faster than it closes on it.
const SQUEEZE: f64 = 4.0;

impl Solver {
    /// Stops each ball that is heading straight into a corner of walls, unless its spin could
    /// climb one.
    pub(super) fn stop_in_corners(&mut self) {
        let Self { constraints, bodies, limits, .. } = self;
        for group in obstacles_by_ball(constraints) {
            let ball = &bodies.balls[group[0].ball];
            let among_walls = !ball.in_island
                && group.iter().all(|constraint| matches!(constraint.other, OtherBody::Wall));
            let smooth = group.iter().all(|constraint| constraint.surface.friction == 0.0);
            let gripped = ball.rim_speed.abs() <= friction_limit(group, ball.velocity);
            if among_walls
                && (smooth || gripped)
                && allowed(group, bodies, limits) == Some(DVec2::ZERO)
            {
                stop(group, bodies);
            }
        }
    }

    /// Gives each ball the nearest velocity that takes it into no wall or flipper.
    pub(super) fn keep_out_of_obstacles(&mut self) {
        let Self { constraints, bodies, limits, .. } = self;
        for group in obstacles_by_ball(constraints) {
            let kept = allowed(group, bodies, limits).unwrap_or_else(|| {
                stall_flippers(group, bodies);
                allowed(group, bodies, limits).unwrap_or_default()
            });
            if kept == DVec2::ZERO {
                stop(group, bodies);
            } else {
                bodies.balls[group[0].ball].velocity = kept;
            }
        }
    }
}

fn stop(group: &[ContactConstraint], bodies: &mut SolverBodies) {
    let ball = &mut bodies.balls[group[0].ball];
    let most = friction_limit(group, std::mem::take(&mut ball.velocity));
    ball.rim_speed -= ball.rim_speed.max(-most).min(most);
}

/// The least rim speed that friction removes when a corner stops a ball of this `velocity`.
fn friction_limit(group: &[ContactConstraint], velocity: DVec2) -> f64 {
    let friction =
        group.iter().map(|constraint| constraint.surface.friction).fold(f64::MAX, f64::min);
    RIM_RESPONSE * friction * velocity.length()
}

/// Each ball's constraints with walls and flippers, which the sweep lists together.
fn obstacles_by_ball(
    constraints: &[ContactConstraint],
) -> impl Iterator<Item = &[ContactConstraint]> {
    let is_ball = |constraint: &ContactConstraint| matches!(constraint.other, OtherBody::Ball(_));
    constraints
        .chunk_by(move |a, b| a.ball == b.ball && is_ball(a) == is_ball(b))
        .filter(move |group| !is_ball(&group[0]))
}

/// The velocity nearest to a ball's own that its obstacles allow, unless they pinch it.
fn allowed(
    group: &[ContactConstraint],
    bodies: &SolverBodies,
    limits: &mut Vec<HalfPlane>,
) -> Option<DVec2> {
    let velocity = bodies.balls[group[0].ball].velocity;
    limits.clear();
    limits.extend(group.iter().map(|constraint| HalfPlane {
        normal: constraint.normal,
        least: constraint.normal.dot(constraint.other_velocity(bodies))
            - constraint.speculative_bias,
    }));
    let worst = limits.iter().map(|limit| limit.shortfall(velocity)).fold(0.0, f64::max);
    let pressed = limits.iter().any(|limit| limit.least > 0.0);
    nearest_allowed(velocity, limits)
        .filter(|allowed| !pressed || allowed.distance(velocity) <= SQUEEZE * worst + SETTLED)
}

fn stall_flippers(group: &[ContactConstraint], bodies: &mut SolverBodies) {
    for constraint in group {
        if let OtherBody::Flipper { index, .. } = constraint.other
            && constraint.normal.dot(constraint.other_velocity(bodies)) > 0.0
        {
            bodies.flippers[index].swing.rate = 0.0;
        }
    }
}
