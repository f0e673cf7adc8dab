//! The start of a tick: every body's path, and each ball's first time of impact.
//!
//! Most balls meet nothing. One pass without branches lists those that might, and only they are
//! looked at again, so a crowd too large for the processor's cache is read once.

use std::cmp::Reverse;

use bevy::prelude::*;

use super::{
    Bodies, Sweep,
    obstacles::Obstacles,
    path::{BallPath, FlipperPath, MAX_CONTACTS, NEVER},
};
use crate::{
    geometry::tolerance::CONTACT_MARGIN,
    physics::{
        Ball, Joint, Layer, Position, Settings, Velocity,
        ball_order::BallOrder,
        contact::{BOUNCES_PER_BALL, CONTACTS_PER_BALL},
        wall_index::WallIndex,
    },
};

/// The walls near this many balls are fetched together. They fit the processor's first cache.
const BATCH: usize = 48;

/// A list of ball indices that is filled without branches.
#[derive(Default)]
struct Shortlist {
    slots: Vec<usize>,
    count: usize,
}

impl Shortlist {
    fn clear(&mut self, most: usize) {
        self.count = 0;
        self.slots.resize(most + 1, 0);
    }

    #[inline]
    fn push_if(&mut self, index: usize, wanted: bool) {
        self.slots[self.count] = index;
        self.count += usize::from(wanted);
    }

    fn balls(&self) -> &[usize] {
        &self.slots[..self.count]
    }
}

#[derive(Default)]
pub(super) struct Shortlists {
    /// The balls that may meet a wall or a flipper.
    exposed: Shortlist,
    /// The balls whose paths leave their skins.
    outside_skin: Shortlist,
}

impl Sweep {
    /// Takes every body's path for a new tick.
    pub(in crate::physics) fn begin(
        &mut self,
        bodies: &Bodies,
        order: &BallOrder,
        walls: &WallIndex,
        settings: &Settings,
    ) {
        let seconds = settings.tick_seconds();
        (self.under_way, self.now, self.settings) = (true, 0.0, *settings);
        self.flippers.clear();
        bodies.flippers.iter().for_each(|(entity, &order, (either, layer), swing)| {
            let body = (Joint::of(either), layer.copied().unwrap_or_default());
            self.flippers.push(FlipperPath::new(entity, order, body, swing, seconds));
        });
        if !self.flippers.is_sorted_by_key(|flipper| flipper.order) {
            self.flippers.sort_unstable_by_key(|flipper| flipper.order);
        }
        let balls = bodies.balls.iter();
        let most = balls.len().max(order.free.len());
        self.take_balls(balls, most, walls);
        if !order.starts_with(&self.entities) {
            self.take_balls_by_look_up(bodies, order, walls);
        }
        self.neighbours
            .cover_all(&self.balls, self.shortlists.outside_skin.balls().iter().copied());

        let obstacles = Obstacles { walls, flippers: &self.flippers, now: 0.0 };
        for batch in self.shortlists.exposed.balls().chunks(BATCH) {
            if batch.len() > 1 {
                walls.fetch(
                    batch
                        .iter()
                        .map(|&index| self.balls[index].ahead(0.0, self.clear_discs[index].radius)),
                );
            }
            for &index in batch {
                let ball = &mut self.balls[index];
                ball.time_of_impact =
                    obstacles.time_of_impact_or_overlap(ball, &mut self.clear_discs[index]);
                if ball.time_of_impact != NEVER {
                    self.event_queue.push(Reverse((ball.time_of_impact.to_bits(), index)));
                }
            }
        }
        self.speculative_distance = 0.0;
        if self.balls.len() > 1 {
            self.speculative_distance =
                (settings.slowest_bounce() * seconds).min(settings.ball_radius / 2.0);
            self.predict_pairs();
        }
    }

    /// Takes the balls again, because a host's components have changed the query's order.
    #[cold]
    fn take_balls_by_look_up(&mut self, bodies: &Bodies, order: &BallOrder, walls: &WallIndex) {
        self.take_balls(bodies.balls.iter_many(&order.free), order.free.len(), walls);
    }

    /// Makes the paths of up to `most` balls, in the order given.
    #[inline(always)]
    fn take_balls<'a>(
        &mut self,
        balls: impl Iterator<Item = (Entity, &'a Ball, &'a Position, &'a Velocity, &'a Layer)>,
        most: usize,
        walls: &WallIndex,
    ) {
        self.reset_buffers(most, walls);
        let seconds = self.settings.tick_seconds();
        balls.for_each(|(entity, ball, position, velocity, &layer)| {
            let ball = BallPath::new(ball.radius, (position.0, layer), velocity.0, seconds);
            let index = self.balls.len();
            let exposed = !ball.stays_in(&self.clear_discs[index], 0.0)
                | self.flippers.iter().any(|flipper| flipper.may_reach(&ball, 0.0));
            self.shortlists.exposed.push_if(index, exposed);
            self.shortlists.outside_skin.push_if(index, self.neighbours.leaves_skin(index, &ball));
            self.balls.push(ball);
            self.entities.push(entity);
        });
    }

    #[inline(always)]
    fn reset_buffers(&mut self, balls: usize, walls: &WallIndex) {
        if std::mem::replace(&mut self.wall_generation, walls.generation) != walls.generation {
            self.clear_discs.clear();
        }
        self.balls.clear();
        self.entities.clear();
        // Only a ball that had a contact can have been depenetrated.
        self.waypoints.drain(..).for_each(|(index, _)| self.depenetration_left[index] = None);
        if self.clear_discs.len() != balls {
            self.clear_discs.resize(balls, default());
            self.depenetration_left.resize(balls, None);
            self.event_queue.reserve(CONTACTS_PER_BALL * balls);
            self.involved.reserve(balls);
            self.waypoints.reserve(BOUNCES_PER_BALL * balls + MAX_CONTACTS as usize);
            self.touches.reserve(MAX_CONTACTS as usize);
            self.limits.reserve(MAX_CONTACTS as usize);
        }
        self.shortlists.exposed.clear(balls);
        self.shortlists.outside_skin.clear(balls);
    }

    fn predict_pairs(&mut self) {
        let mut bring_forward = |ball: &mut BallPath, index: usize, time: f64| {
            if time < ball.time_of_impact {
                ball.time_of_impact = time;
                self.event_queue.push(Reverse((time.to_bits(), index)));
            }
        };
        for pair in self.neighbours.pairs() {
            let [a, b] = pair.map(|ball| ball as usize);
            if self.balls[a].is_far_from(&self.balls[b], CONTACT_MARGIN + self.speculative_distance)
            {
                continue;
            }
            // Balls that touch are solved together as an island, or a heap would never settle.
            if self.balls[a].touches(&self.balls[b], 0.0, self.speculative_distance).is_some() {
                for index in [a, b] {
                    self.balls[index].in_island = true;
                    bring_forward(&mut self.balls[index], index, 0.0);
                }
            } else if let Some(time) = self.balls[a].strikes(&self.balls[b], 0.0) {
                bring_forward(&mut self.balls[a], a, time);
            }
        }
    }
}
