//! The start of a tick: every body's path, and each ball's first appointment.
//!
//! Most balls meet nothing. One pass without branches lists those that might, and only they are
//! looked at again, so a crowd too large for the processor's cache is read once.

use std::cmp::Reverse;

use bevy::prelude::*;

use super::{
    Bodies, Sweep,
    obstacles::Obstacles,
    path::{BallPath, FlipperPath, NEVER, REPEATS},
};
use crate::{
    geometry::tolerance::NEAR,
    physics::{
        Settings,
        contact::{BOUNCES_PER_BALL, CONTACTS_PER_BALL},
        wall_index::WallIndex,
    },
};

/// The walls near this many balls are fetched together. They fit the processor's first cache.
const BATCH: usize = 48;

/// Numbers of balls.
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
    /// The balls that outrun their leashes.
    outrun: Shortlist,
}

impl Sweep {
    /// Takes every body's path for a new tick.
    pub(in crate::physics) fn begin(
        &mut self,
        bodies: &Bodies,
        walls: &WallIndex,
        settings: &Settings,
    ) {
        let seconds = settings.tick_seconds();
        (self.under_way, self.now, self.settings) = (true, 0.0, *settings);
        self.flippers.clear();
        bodies.flippers.iter().for_each(|(entity, flipper, swing)| {
            self.flippers.push(FlipperPath::new(entity, flipper, swing, seconds));
        });
        self.make_room(bodies.balls.iter().size_hint().1.unwrap_or(0), walls);
        bodies.balls.iter().for_each(|(entity, ball, position, velocity, &layer)| {
            let ball = BallPath::new(ball.radius, (position.0, layer), velocity.0, seconds);
            let index = self.balls.len();
            let exposed = !ball.stays_in(&self.clearings[index], 0.0)
                | self.flippers.iter().any(|flipper| flipper.may_reach(&ball, 0.0));
            self.shortlists.exposed.push_if(index, exposed);
            self.shortlists.outrun.push_if(index, self.neighbours.is_outrun(index, &ball));

            self.balls.push(ball);
            self.entities.push(entity);
        });
        self.neighbours.cover_all(&self.balls, self.shortlists.outrun.balls().iter().copied());

        let obstacles = Obstacles { walls, flippers: &self.flippers, now: 0.0 };
        for batch in self.shortlists.exposed.balls().chunks(BATCH) {
            if batch.len() > 1 {
                walls.fetch(
                    batch.iter().map(|&it| self.balls[it].ahead(0.0, self.clearings[it].radius)),
                );
            }
            for &index in batch {
                let ball = &mut self.balls[index];
                ball.due = obstacles.first_strike_or_overlap(ball, &mut self.clearings[index]);
                if ball.due != NEVER {
                    self.agenda.push(Reverse((ball.due.to_bits(), index)));
                }
            }
        }
        self.leaning = 0.0;
        if self.balls.len() > 1 {
            self.leaning = (settings.slowest_bounce() * seconds).min(settings.ball_radius / 2.0);
            self.predict_pairs();
        }
    }

    fn make_room(&mut self, balls: usize, walls: &WallIndex) {
        if std::mem::replace(&mut self.walls_seen, walls.generation) != walls.generation {
            self.clearings.clear();
        }
        self.balls.clear();
        self.entities.clear();
        // Only a ball that had a contact can have been eased.
        self.turns.drain(..).for_each(|(index, _)| self.easing_left[index] = None);
        if self.clearings.len() != balls {
            self.clearings.resize(balls, default());
            self.easing_left.resize(balls, None);
            self.agenda.reserve(CONTACTS_PER_BALL * balls);
            self.involved.reserve(balls);
            self.turns.reserve(BOUNCES_PER_BALL * balls + REPEATS as usize);
            self.touches.reserve(REPEATS as usize);
            self.limits.reserve(REPEATS as usize);
        }
        self.shortlists.exposed.clear(balls);
        self.shortlists.outrun.clear(balls);
    }

    fn predict_pairs(&mut self) {
        let mut bring_forward = |ball: &mut BallPath, index: usize, time: f64| {
            if time < ball.due {
                ball.due = time;
                self.agenda.push(Reverse((time.to_bits(), index)));
            }
        };
        for pair in self.neighbours.pairs() {
            let [a, b] = pair.map(|ball| ball as usize);
            if self.balls[a].is_far_from(&self.balls[b], NEAR + self.leaning) {
                continue;
            }
            // Balls that lean on each other are solved together, or a heap would never settle.
            if self.balls[a].touches(&self.balls[b], 0.0, self.leaning).is_some() {
                for index in [a, b] {
                    self.balls[index].in_heap = true;
                    bring_forward(&mut self.balls[index], index, 0.0);
                }
            } else if let Some(time) = self.balls[a].strikes(&self.balls[b], 0.0) {
                bring_forward(&mut self.balls[a], a, time);
            }
        }
    }
}
