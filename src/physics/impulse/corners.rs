//! Exact answers for a ball that is held by several walls and flippers at once.
//!
//! The passes of `settle` only approach the answer, and slowly where two normals are nearly
//! parallel. What they left over would creep, or be stopped again at once by the sweep.

use bevy::math::DVec2;

use super::{
    Solver,
    link::{Link, Motion, Other, RIM_RESPONSE},
    settle::SETTLED,
};
use crate::geometry::{HalfPlane, nearest_allowed};

/// A flipper stalls rather than squeeze a ball out this many times faster than it closes on it.
const SQUEEZE: f64 = 4.0;

impl Solver {
    /// Stops each ball that is heading straight into a corner of walls, unless its spin could
    /// climb one.
    pub(super) fn stop_in_corners(&mut self) {
        let Self { links, motion, limits, .. } = self;
        for group in obstacles_by_ball(links) {
            let ball = &motion.balls[group[0].ball];
            let among_walls =
                !ball.in_heap && group.iter().all(|link| matches!(link.other, Other::Wall));
            let smooth = group.iter().all(|link| link.surface.friction == 0.0);
            let gripped = ball.rim_speed.abs() <= grip(group, ball.velocity);
            if among_walls
                && (smooth || gripped)
                && allowed(group, motion, limits) == Some(DVec2::ZERO)
            {
                stop(group, motion);
            }
        }
    }

    /// Gives each ball the nearest velocity that takes it into no wall or flipper.
    pub(super) fn keep_out_of_obstacles(&mut self) {
        let Self { links, motion, limits, .. } = self;
        for group in obstacles_by_ball(links) {
            let kept = allowed(group, motion, limits).unwrap_or_else(|| {
                stall_flippers(group, motion);
                allowed(group, motion, limits).unwrap_or_default()
            });
            if kept == DVec2::ZERO {
                stop(group, motion);
            } else {
                motion.balls[group[0].ball].velocity = kept;
            }
        }
    }
}

fn stop(group: &[Link], motion: &mut Motion) {
    let ball = &mut motion.balls[group[0].ball];
    let most = grip(group, std::mem::take(&mut ball.velocity));
    ball.rim_speed -= ball.rim_speed.max(-most).min(most);
}

/// The rim speed that friction is sure to take from a ball when a corner takes its `velocity`.
fn grip(group: &[Link], velocity: DVec2) -> f64 {
    let friction = group.iter().map(|link| link.surface.friction).fold(f64::MAX, f64::min);
    RIM_RESPONSE * friction * velocity.length()
}

/// Each ball's links to walls and flippers, which the sweep lists together.
fn obstacles_by_ball(links: &[Link]) -> impl Iterator<Item = &[Link]> {
    let is_ball = |link: &Link| matches!(link.other, Other::Ball(_));
    links
        .chunk_by(move |a, b| a.ball == b.ball && is_ball(a) == is_ball(b))
        .filter(move |group| !is_ball(&group[0]))
}

/// The velocity nearest to a ball's own that its obstacles allow, unless they pinch it.
fn allowed(group: &[Link], motion: &Motion, limits: &mut Vec<HalfPlane>) -> Option<DVec2> {
    let velocity = motion.balls[group[0].ball].velocity;
    limits.clear();
    limits.extend(group.iter().map(|link| HalfPlane {
        normal: link.normal,
        least: link.normal.dot(link.other_velocity(motion)) - link.slack,
    }));
    let worst = limits.iter().map(|limit| limit.shortfall(velocity)).fold(0.0, f64::max);
    let pressed = limits.iter().any(|limit| limit.least > 0.0);
    nearest_allowed(velocity, limits)
        .filter(|it| !pressed || it.distance(velocity) <= SQUEEZE * worst + SETTLED)
}

fn stall_flippers(group: &[Link], motion: &mut Motion) {
    for link in group {
        if let Other::Flipper { index, .. } = link.other
            && link.normal.dot(link.other_velocity(motion)) > 0.0
        {
            motion.flippers[index].swing.rate = 0.0;
        }
    }
}
