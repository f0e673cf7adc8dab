//! Questions about where a ball could go, for the parts that move one or stand in its way.

use bevy::{math::DVec2, prelude::*};

use super::{
    Sweep,
    obstacles::{Obstacles, Touch},
    path::BallPath,
};
use crate::{
    geometry::{
        Capsule, HalfPlane, nearest_allowed,
        tolerance::{CONTACT_MARGIN, LINEAR_SLOP},
    },
    physics::{Layer, wall_index::WallIndex},
};

/// The most straight moves in which a probe slides along what is in its way.
const MOVES: usize = 64;

/// The walls and flippers as the last tick left them, tried with a ball on one layer.
pub(crate) struct Probe<'a> {
    sweep: &'a Sweep,
    obstacles: Obstacles<'a>,
    layer: Layer,
}

impl<'a> Probe<'a> {
    pub(in crate::physics) fn new(sweep: &'a Sweep, walls: &'a WallIndex, layer: Layer) -> Self {
        Self { sweep, layer, obstacles: Obstacles { walls, flippers: &sweep.flippers, now: 1.0 } }
    }

    /// Whether a ball can slide from one place to another, and fits there.
    pub fn can_roll(&self, radius: f64, from: DVec2, to: DVec2) -> bool {
        let mut at = from;
        for _ in 0..MOVES {
            let limits = self.limits(radius, at);
            let step = nearest_allowed(to - at, &limits).unwrap_or_default();
            if step.length() < CONTACT_MARGIN {
                break;
            }
            at = self.moved(radius, at, step);
        }
        // A ball that starts inside a wall can cover a place on its other side.
        let is_in_sight =
            self.obstacles.free_fraction(&self.still(LINEAR_SLOP, at), to - at) == 1.0;
        is_in_sight && at.distance(to) < 2.0 * LINEAR_SLOP && self.fits(radius, to)
    }

    /// Whether a ball at a place would be clear of every wall and flipper.
    pub fn fits(&self, radius: f64, at: DVec2) -> bool {
        self.touches(radius, at).iter().all(|touch| touch.gap > -LINEAR_SLOP)
    }

    /// Whether one short, straight move takes a ball clear of some `more` walls. Depenetration is
    /// quick only then.
    pub fn can_clear(&self, radius: f64, at: DVec2, more: &[Capsule]) -> bool {
        let reach = 2.0 * more.iter().fold(radius, |most, wall| most.max(radius + wall.radius));
        let mut limits = self.limits(radius, at);
        let near = more.iter().filter_map(|wall| wall.proximity(at, radius, CONTACT_MARGIN));
        limits.extend(near.map(|touch| HalfPlane { normal: touch.normal, least: -touch.gap }));
        nearest_allowed(DVec2::ZERO, &limits).filter(|step| step.length() < reach).is_some_and(
            |step| {
                let end = self.moved(radius, at, step);
                more.iter().all(|wall| wall.proximity(end, radius, -LINEAR_SLOP).is_none())
            },
        )
    }

    /// Each ball that is balanced on a point, with a unit vector along which it has room to fall off.
    pub fn balanced(&self, down: DVec2) -> impl Iterator<Item = (Entity, DVec2)> {
        let balls = &self.sweep.balls;
        balls.iter().enumerate().filter_map(move |(index, ball)| {
            let (radius, at, sides) = (ball.radius, ball.at(1.0), [down.perp(), -down.perp()]);
            let others = self.sweep.neighbours.of(index).map(|other| &balls[other]);
            let others: Vec<_> =
                others.filter_map(|other| ball.touches(other, 1.0, LINEAR_SLOP)).collect();
            let falls_off = |side: DVec2| {
                let beside = self.moved(radius, at, side * radius / 4.0);
                self.moved(radius, beside, down * radius).distance(beside) > CONTACT_MARGIN
            };
            let is_on_point = match others[..] {
                [] => true,
                [only] => only.normal.dot(down) < -0.999,
                _ => false,
            };
            let has_room =
                |side: &DVec2| self.moved(radius, at, side * radius) == at + side * radius;
            (ball.layer == self.layer && is_on_point && sides.into_iter().all(falls_off))
                .then(|| Some((self.sweep.entities[index], sides.into_iter().find(has_room)?)))?
        })
    }

    fn touches(&self, radius: f64, at: DVec2) -> Vec<Touch> {
        let mut touches = Vec::new();
        self.obstacles.touches(&self.still(radius, at), 0.0, &mut touches);
        touches
    }

    /// The moves that go no deeper into anything that a ball touches.
    fn limits(&self, radius: f64, at: DVec2) -> Vec<HalfPlane> {
        let limit = |touch: &Touch| HalfPlane { normal: touch.normal, least: 0.0 };
        self.touches(radius, at).iter().map(limit).collect()
    }

    fn moved(&self, radius: f64, at: DVec2, step: DVec2) -> DVec2 {
        at + step * self.obstacles.free_fraction(&self.still(radius, at), step)
    }

    fn still(&self, radius: f64, at: DVec2) -> BallPath {
        BallPath::new(radius, (at, self.layer), DVec2::ZERO, 0.0)
    }
}
