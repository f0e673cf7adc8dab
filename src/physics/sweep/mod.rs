//! Event-driven continuous collision detection: which ball touches what next.
//!
//! Between contacts every body moves steadily, so each ball's next contact can be predicted. They
//! are taken in order of time. Only the bodies in a contact are moved and predicted afresh; the
//! rest keep their paths, so a contact costs the same however many balls there are.
//!
//! Time here runs from 0 at the start of the tick to 1 at its end.

mod begin;
mod depenetration;
mod neighbours;
mod obstacles;
mod path;
mod probe;
mod spatial_hash;
mod touching;

use std::{cmp::Reverse, collections::BinaryHeap};

use bevy::{ecs::system::SystemParam, math::DVec2, prelude::*};

pub(crate) use self::probe::Probe;
use self::{
    neighbours::NeighbourList,
    obstacles::{Obstacles, Touch},
    path::{BallPath, Disc, FlipperPath, NEVER},
};
use super::{
    Ball, Contacts, Dragging, Flipper, Joint, Layer, Position, Settings, Swing, Velocity,
    contact::CONTACTS_PER_BALL, order::SpawnOrder, wall_index::WallIndex,
};
use crate::geometry::{HalfPlane, nearest_allowed};

/// Everything that moves.
#[derive(SystemParam)]
pub struct Bodies<'w, 's> {
    balls: Query<
        'w,
        's,
        (Entity, &'static Ball, &'static mut Position, &'static Velocity, &'static Layer),
        Without<Dragging>,
    >,
    /// Toys are swept as flippers are.
    flippers: Query<'w, 's, (Entity, &'static SpawnOrder, Jointed, &'static mut Swing)>,
}

type Jointed = (AnyOf<(&'static Flipper, &'static Joint)>, Option<&'static Layer>);

/// The progress of one tick, kept between the runs of `segment_collision` within it.
#[derive(Default)]
pub struct Sweep {
    under_way: bool,
    settings: Settings,
    now: f64,
    /// The distance that the slowest bounce covers in a tick, up to half a radius. In an island,
    /// anything nearer than this that also moves less is a speculative contact. Otherwise a heap
    /// would collapse piece by piece in every tick.
    speculative_distance: f64,
    balls: Vec<BallPath>,
    /// Each ball's entity.
    entities: Vec<Entity>,
    /// For each ball that has been depenetrated in this tick, how many more mm it may be moved.
    depenetration_left: Vec<Option<f64>>,
    flippers: Vec<FlipperPath>,
    neighbours: NeighbourList,
    /// For each ball, a disc with no wall in it, valid for the walls' `wall_generation`.
    clear_discs: Vec<Disc>,
    wall_generation: u64,
    /// Each time of impact, as bits that sort as it does, with the index of its ball.
    event_queue: BinaryHeap<Reverse<(u64, usize)>>,
    /// The balls in the contacts of this instant.
    involved: Vec<usize>,
    /// Each ball that has been in a contact, and where it had set off from.
    waypoints: Vec<(usize, DVec2)>,
    shortlists: begin::Shortlists,
    touches: Vec<Touch>,
    limits: Vec<HalfPlane>,
}

impl Sweep {
    pub(super) fn is_under_way(&self) -> bool {
        self.under_way
    }

    /// Visits each straight leg of each free ball's path in the last tick, in order. The legs of
    /// one tick and the next join up exactly.
    #[inline]
    pub(crate) fn legs(&self, mut visit: impl FnMut(Entity, Layer, [DVec2; 2])) {
        for (index, ball) in self.balls.iter().enumerate() {
            let waypoints = self.waypoints.iter().filter(|(turned, _)| *turned == index);
            let mut from = None;
            for to in waypoints.map(|&(_, at)| at).chain([ball.start, ball.at(1.0)]) {
                if let Some(from) = from.replace(to).filter(|&from| from != to) {
                    visit(self.entities[index], ball.layer, [from, to]);
                }
            }
        }
    }

    /// The balls that were halted in the last tick, in the order of their entities.
    pub(super) fn halted(&self) -> Vec<Entity> {
        let had_contacts = self.waypoints.iter().map(|&(index, _)| index);
        let halted = had_contacts.filter(|&index| self.balls[index].is_halted());
        let mut halted: Vec<_> = halted.map(|index| self.entities[index]).collect();
        halted.sort_unstable();
        halted
    }

    /// Takes the new paths of the bodies that `reflection` has just dealt with.
    pub(super) fn resume(&mut self, bodies: &Bodies, walls: &WallIndex) {
        debug_assert!(self.under_way, "a sweep was resumed before it began");
        let seconds = self.settings.tick_seconds();
        for place in 0..self.involved.len() {
            let index = self.involved[place];
            if let Ok((.., velocity, _)) = bodies.balls.get(self.entities[index]) {
                self.balls[index].steer(velocity.0 * seconds);
            }
            if self.balls[index].is_sliding() {
                self.slide(index, walls);
            }
        }
        for flipper in self.flippers.iter_mut().filter(|flipper| flipper.involved) {
            if let Ok((.., swing)) = bodies.flippers.get(flipper.entity) {
                flipper.steer(swing);
            }
        }
        self.predict_involved(walls);
    }

    /// Moves time on until some ball touches something, and records the contacts of that instant.
    /// It records none when the tick ends first.
    pub(super) fn advance_to_next_contact(&mut self, walls: &WallIndex, contacts: &mut Contacts) {
        contacts.list.clear();
        while let Some(&Reverse((instant, _))) = self.event_queue.peek() {
            let due = f64::from_bits(instant);
            // Rounding can put a contact a hair past the end.
            debug_assert!(due >= self.now, "time went back from {} to {due}", self.now);
            self.now = due.min(1.0);
            while let Some(&Reverse((time, index))) = self.event_queue.peek()
                && time == instant
            {
                self.event_queue.pop();
                // An entry is out of date if its ball has been predicted afresh since.
                if self.balls[index].time_of_impact == due {
                    self.activate(index);
                }
            }
            contacts.list.reserve(CONTACTS_PER_BALL * self.balls.len());
            self.record_contacts(walls, contacts);
            debug_assert!(
                contacts
                    .list
                    .iter()
                    .all(|contact| contact.normal.is_normalized() && contact.separation >= 0.0),
                "a contact has no unit normal, or a negative separation"
            );
            if !contacts.list.is_empty() {
                return;
            }
            self.predict_involved(walls);
        }
    }

    /// Writes the present places of the bodies in contact to their components.
    pub(super) fn pause(&self, bodies: &mut Bodies) {
        for &index in &self.involved {
            if let Ok((_, _, mut position, ..)) = bodies.balls.get_mut(self.entities[index]) {
                position.0 = self.balls[index].start;
            }
        }
        for flipper in self.flippers.iter().filter(|flipper| flipper.involved) {
            if let Ok((.., mut swing)) = bodies.flippers.get_mut(flipper.entity) {
                *swing = flipper.swing;
            }
        }
    }

    /// Moves every body to the end of its path.
    pub(super) fn finish(&mut self, bodies: &mut Bodies) {
        debug_assert!(self.event_queue.is_empty(), "the tick ended before its last impact");
        debug_assert!(self.involved.is_empty(), "a ball was not predicted again after a contact");
        self.under_way = false;
        // The query's order is usually that of the paths, which saves looking each ball up.
        let done = bodies.balls.iter_mut().fold(0, |done, (entity, _, mut position, ..)| {
            if self.entities.get(done) != Some(&entity) {
                return done;
            }
            position.0 = self.balls[done].at(1.0);
            done + 1
        });
        for (path, &entity) in self.balls[done..].iter().zip(&self.entities[done..]) {
            if let Ok((_, _, mut position, ..)) = bodies.balls.get_mut(entity) {
                position.0 = path.at(1.0);
            }
        }
        for flipper in self.flippers.iter_mut().filter(|flipper| flipper.is_moving_or_halted()) {
            flipper.advance(1.0);
            if let Ok((.., mut swing)) = bodies.flippers.get_mut(flipper.entity) {
                *swing = flipper.swing;
            }
        }
    }

    /// Advances a ball to its time of impact, which is now.
    fn activate(&mut self, index: usize) {
        let is_jammed = self.balls[index].count_contact(self.now);
        self.involve(index);
        let ball = &self.balls[index];
        let is_chased = |flipper: &FlipperPath| {
            flipper.is_turning(self.now) && flipper.may_reach(ball, self.now)
        };
        if ball.is_halted()
            || ball.is_sliding() && (is_jammed || self.flippers.iter().any(is_chased))
        {
            // The ball stays put for the rest of the tick, and so must whatever could crush it.
            self.balls[index].halt();
            for flipper in &mut self.flippers {
                if flipper.may_reach(&self.balls[index], self.now) {
                    flipper.halt(self.now);
                }
            }
        }
    }

    /// Projects a rattling ball's path along the walls that it touches. Its velocity is unchanged.
    #[cold]
    fn slide(&mut self, index: usize, walls: &WallIndex) {
        self.list_touches(index, walls);
        let (ball, Some(nearest)) = (&mut self.balls[index], self.touches.first()) else { return };
        self.limits.clear();
        self.limits.extend(
            self.touches.iter().map(|touch| HalfPlane { normal: touch.normal, least: 0.0 }),
        );
        let along = ball.travel.reject_from_normalized(nearest.normal);
        ball.travel = nearest_allowed(along, &self.limits).unwrap_or_default();
    }

    fn involve(&mut self, index: usize) {
        let ball = &mut self.balls[index];
        if !std::mem::replace(&mut ball.involved, true) {
            self.waypoints.push((index, ball.start));
            debug_assert!(ball.since <= self.now, "a ball was moved back in time");
            ball.advance(self.now);
            self.involved.push(index);
        }
    }

    /// Predicts afresh each ball whose path has changed, or that is near a flipper whose path has.
    fn predict_involved(&mut self, walls: &WallIndex) {
        for flipper in &mut self.flippers {
            flipper.involved = false;
            if std::mem::take(&mut flipper.changed) {
                let near = |(_, ball): &(usize, &BallPath)| {
                    !ball.involved && flipper.may_reach(ball, self.now)
                };
                self.involved
                    .extend(self.balls.iter().enumerate().filter(near).map(|(index, _)| index));
            }
        }
        self.neighbours.cover(&self.balls, self.involved.iter().copied(), self.now);
        let obstacles = Obstacles { walls, flippers: &self.flippers, now: self.now };
        for index in self.involved.drain(..) {
            let ball = &self.balls[index];
            let others = self
                .neighbours
                .of(index)
                .filter_map(|other| ball.strikes(&self.balls[other], self.now));
            let due = if ball.is_halted() {
                NEVER
            } else {
                others.fold(obstacles.time_of_impact(ball), f64::min)
            };
            if due != NEVER {
                self.event_queue.push(Reverse((due.to_bits(), index)));
            }
            if ball.is_halted() {
                // A halted ball has no events, so the balls that are heading for it get them.
                for other in self.neighbours.of(index) {
                    if let Some(time) = self.balls[other].strikes(&self.balls[index], self.now)
                        && time < self.balls[other].time_of_impact
                    {
                        self.balls[other].time_of_impact = time;
                        self.event_queue.push(Reverse((time.to_bits(), other)));
                    }
                }
            }
            (self.balls[index].time_of_impact, self.balls[index].involved) = (due, false);
        }
    }
}
