//! Lists the contacts of one instant.

use bevy::math::DVec2;

use super::{Sweep, obstacles::Obstacles};
use crate::{
    geometry::tolerance::{CONTACT_MARGIN, FLUSH},
    physics::{Contact, Contacts, Surface, wall_index::WallIndex},
};

impl Sweep {
    /// Records the contacts of the balls whose time of impact is now. A ball that one of them runs
    /// into is included, with the walls and flippers that it touches.
    pub(super) fn record_contacts(&mut self, walls: &WallIndex, contacts: &mut Contacts) {
        contacts.when = self.now;
        let due = self.involved.len();
        for place in 0..due {
            self.record_obstacles(self.involved[place], true, walls, contacts);
        }
        for place in 0..due {
            self.record_balls(self.involved[place], due, contacts);
        }
        for place in due..self.involved.len() {
            self.record_obstacles(self.involved[place], false, walls, contacts);
        }
    }

    fn record_obstacles(
        &mut self,
        index: usize,
        may_depenetrate: bool,
        walls: &WallIndex,
        contacts: &mut Contacts,
    ) {
        self.list_touches(index, walls);
        if may_depenetrate && !self.balls[index].is_halted() {
            let overlap_with_balls = self.overlap_with_balls(index);
            let overlaps = self.touches.first().is_some_and(|nearest| nearest.gap < -FLUSH);
            if (overlaps || overlap_with_balls.is_some())
                && self.depenetrate(index, overlap_with_balls.unwrap_or_default(), walls)
            {
                self.list_touches(index, walls);
            }
        }
        for touch in &self.touches {
            contacts.list.push(Contact {
                separation: separation(touch.gap),
                ..Contact::new(self.entities[index], touch.other, touch.normal, touch.surface)
            });
            if let Some(flipper) = touch.flipper {
                self.flippers[flipper].advance(self.now);
                self.flippers[flipper].involved = true;
            }
        }
    }

    fn speculative_distance_of(&self, index: usize) -> f64 {
        if self.now == 0.0 && self.balls[index].in_island { self.speculative_distance } else { 0.0 }
    }

    pub(super) fn list_touches(&mut self, index: usize, walls: &WallIndex) {
        let speculative_distance = self.speculative_distance_of(index);
        Obstacles { walls, flippers: &self.flippers, now: self.now }.touches(
            &self.balls[index],
            speculative_distance,
            &mut self.touches,
        );
    }

    /// `due` is how many of the involved balls list their own contacts.
    fn record_balls(&mut self, index: usize, due: usize, contacts: &mut Contacts) {
        let surface = Surface::frictionless(self.settings.ball_restitution);
        for other_index in self.neighbours.of(index) {
            let (ball, other) = (&self.balls[index], &self.balls[other_index]);
            let Some(proximity) = ball
                .touches(other, self.now, self.speculative_distance_of(index))
                .filter(|touch| touch.normal != DVec2::ZERO)
            else {
                continue;
            };
            let also_due = other.involved && !self.involved[due..].contains(&other_index);
            let approaching = proximity.normal.dot(ball.travel - other.travel) < 0.0;
            let listed_here = if also_due { index < other_index } else { approaching };
            if listed_here {
                contacts.list.push(Contact {
                    separation: separation(proximity.gap),
                    ..Contact::new(
                        self.entities[index],
                        self.entities[other_index],
                        proximity.normal,
                        surface,
                    )
                });
                let other = &mut self.balls[other_index];
                if !std::mem::replace(&mut other.involved, true) {
                    self.waypoints.push((other_index, other.start));
                    other.advance(self.now);
                    self.involved.push(other_index);
                }
            }
        }
    }
}

/// How far a speculative contact may close. It stops short of touching, so that no impact follows.
fn separation(gap: f64) -> f64 {
    if gap > CONTACT_MARGIN { gap - CONTACT_MARGIN / 2.0 } else { 0.0 }
}
