//! Finds the ways that a ball comes to each flipper, by playing balls and seeing where they go.

use std::num::NonZeroUsize;

use bevy::{math::DVec2, prelude::*};

use super::{
    bench::{Bench, Sighting},
    delivery::{BallStart, Delivery, Feed},
    flip::{extend_path, hold_for_a_flip},
};
use crate::{
    geometry::direction,
    lab::threads::share_out,
    level::{Level, PartId},
    parts::{Kickback, Lane, Ramp, Saucer, Shooter, kind::Part, put_in_saucer},
    physics::{Flipper, Layer, Swing, run_ticks},
    table::Table,
};

/// The speed of a ball as it passes an inlane's switch, in mm/s.
const INLANE_SPEED: f64 = 400.0;
/// An inlane is within this many lengths of its flipper from the pivot.
const INLANE_LENGTHS: f64 = 4.0;
/// The ms between the flips that look for ramps and orbits that come back.
const SCOUTING_MS: f64 = 16.0;
/// The speeds at which a ball is sent up a ramp that none of those flips made, in mm/s.
const RAMP_SPEEDS: [f64; 3] = [2000.0, 3000.0, 4500.0];
/// The shares of a full pull with which the plunger is tried.
const PULLS: [f64; 5] = [1.0, 0.9, 0.8, 0.7, 0.6];
/// The most parts of one kind that are tried as feeds.
const MOST_TRIED: usize = 64;
/// The longest that a ball gets to reach a flipper, or to settle on it, in seconds.
const LONGEST: f64 = 6.0;
/// The seconds that a flipper gets to rise.
const RISING: f64 = 0.15;
/// A ball that has been slower than this for [`RISING`] seconds is cradled, in mm/s.
const SETTLED: f64 = 2.0;
/// A press this many ms before the ball is within reach can still strike it.
const EARLIEST_MS: f64 = 30.0;
/// The most seconds of one delivery that are swept.
const LONGEST_SWEEP: f64 = 1.5;

/// A ball that came to a flipper, with its state as it left the last part that it passed.
struct Arrival {
    flipper: PartId,
    feed: Feed,
    start: BallStart,
}

/// Follows a ball until it comes to a flipper, unless it bounces off a part on the way.
struct Scout<'a> {
    inlanes: &'a [PartId],
    /// The last part that the ball passed, and its state after that.
    last: Option<(PartId, Option<BallStart>)>,
}

impl Bench {
    /// Every delivery, flipper by flipper. A flipper's cradle comes first, and then its inlanes.
    pub fn deliveries(&mut self, threads: NonZeroUsize) -> Vec<Delivery> {
        let level = self.situation.level.clone();
        let mut arrivals =
            Vec::from_iter((0..self.flippers.len()).filter_map(|index| self.cradle(index)));
        let lanes = level.parts_of::<Lane>().filter(|(lane, _)| self.is_by_a_flipper(lane));
        let lanes = Vec::from_iter(lanes.take(MOST_TRIED));
        arrivals.extend(lanes.into_iter().filter_map(|(lane, _)| self.inlane(&level, lane)));
        let inlanes = Vec::from_iter(arrivals.iter().filter_map(|arrival| match &arrival.feed {
            Feed::Cradle => None,
            Feed::Part(id) => Some(id.clone()),
        }));
        let mut all =
            Vec::from_iter(arrivals.into_iter().filter_map(|arrival| self.timed(arrival)));

        let situation = &self.situation;
        let scout = |bench: &mut Self, delivery: &Delivery| bench.scout_flips(delivery, &inlanes);
        let scouted = share_out(&all, threads, || Self::new(situation), scout);
        let mut others = Vec::from_iter(scouted.into_iter().flatten());
        self.scout_parts(&level, &inlanes, &mut others);
        while let Some(first) = others.first() {
            let way = (first.flipper.clone(), first.feed.clone());
            let mut alike = Vec::from_iter(
                others.extract_if(.., |other| (&other.flipper, &other.feed) == (&way.0, &way.1)),
            );
            alike.sort_by(|a, b| a.start.velocity.length().total_cmp(&b.start.velocity.length()));
            all.extend(self.timed(alike.swap_remove(alike.len() / 2)));
        }
        all.sort_by_key(|delivery| level.part_index(&delivery.flipper));
        all
    }

    /// Settles a ball on a raised flipper, and lowers it.
    fn cradle(&mut self, index: usize) -> Option<Arrival> {
        let reach = &self.flippers[index];
        let (id, entity, flipper) = (reach.id.clone(), reach.entity, reach.flipper);
        let (axis, rising) = (direction(flipper.raised_angle), self.settings.ticks_in(RISING));
        let above =
            axis.perp() * flipper.sense() * (flipper.base_radius + self.settings.ball_radius);
        let at = flipper.pivot + axis * flipper.length / 4.0 + above;
        let start = BallStart::rolling(&self.situation.level, at, reach.layer, DVec2::ZERO);
        self.reset();
        let ball = start.spawn_held(&mut self.world);
        self.set(flipper.button, true);
        run_ticks(&mut self.world, rising);
        start.release(&mut self.world, ball);

        let (furthest, mut still_for) = (flipper.length + above.length(), 0);
        let has_settled = self.watch(ball, LONGEST, |sighting| {
            still_for = if sighting.velocity.length() < SETTLED { still_for + 1 } else { 0 };
            (still_for > rising || sighting.at.distance(flipper.pivot) > furthest)
                .then_some(still_for > rising)
        });
        has_settled.ok().filter(|&has| has)?;
        self.set(flipper.button, false);
        let is_down = |sighting: &mut Sighting| {
            (sighting.world.get::<Swing>(entity)?.lift() <= 0.0).then_some(())
        };
        self.watch(ball, LONGEST, is_down).ok()?;
        Some(Arrival { flipper: id, feed: Feed::Cradle, start: BallStart::of(&self.world, ball)? })
    }

    fn is_by_a_flipper(&self, part: &Part) -> bool {
        self.flippers.iter().any(|reach| {
            let Flipper { pivot, length, .. } = reach.flipper;
            reach.layer == part.layers.on && part.middle().distance(pivot) < INLANE_LENGTHS * length
        })
    }

    /// Rolls a ball down a lane, which is an inlane if the ball comes straight to a flipper.
    fn inlane(&mut self, level: &Level, lane: &Part) -> Option<Arrival> {
        let down = self.settings.gravity.try_normalize()?;
        let start =
            BallStart::rolling(level, lane.middle() - down, lane.layers.on, down * INLANE_SPEED);
        self.reset();
        let ball = start.spawn(&mut self.world);
        let arrival = self.scout(ball, Scout { inlanes: &[], last: None })?;
        (arrival.feed == Feed::Part(lane.id.clone())).then_some(Arrival { start, ..arrival })
    }

    /// The balls that come back from the flips of one delivery, by way of a ramp or an orbit.
    fn scout_flips(&mut self, delivery: &Delivery, inlanes: &[PartId]) -> Vec<Arrival> {
        self.reset();
        delivery.start.spawn(&mut self.world);
        let button = delivery.button(&self.situation.level);
        let presses = delivery.presses.clone().step_by(self.ticks_in_ms(SCOUTING_MS) as usize);
        let mut arrivals = Vec::new();
        self.branch_at(presses, |bench, _, _| {
            let Some(ball) = bench.ball() else { return };
            let mut scout = Scout { inlanes, last: None };
            bench.set(button, true);
            let arrival = bench.watch(ball, LONGEST, |sighting| {
                let is_flipping = hold_for_a_flip(sighting, button);
                scout.see(sighting, is_flipping)
            });
            arrivals.extend(arrival.ok().flatten());
        });
        arrivals
    }

    /// Adds the balls that come from the plunger, the saucers and the kickbacks, and from each ramp
    /// that is not among the `arrivals` yet.
    fn scout_parts(&mut self, level: &Level, inlanes: &[PartId], arrivals: &mut Vec<Arrival>) {
        let mut launch = |bench: &mut Self, part: &Part, at: DVec2, velocity: DVec2| {
            let feed = Feed::Part(part.id.clone());
            if part.is::<Ramp>() && arrivals.iter().any(|arrival| arrival.feed == feed) {
                return;
            }
            bench.reset();
            let ball =
                BallStart::rolling(level, at, part.layers.on, velocity).spawn(&mut bench.world);
            let saucer =
                bench.world.resource::<Table>().part(part.id.as_str()).map(|part| part.entity);
            saucer.into_iter().for_each(|saucer| put_in_saucer(&mut bench.world, saucer, ball));
            let last =
                (part.is::<Saucer>() || part.is::<Shooter>()).then(|| (part.id.clone(), None));
            arrivals.extend(bench.scout(ball, Scout { inlanes, last }));
        };
        for (part, ramp) in
            level.parts_of::<Ramp>().filter(|(part, _)| part.wall().is_some()).take(MOST_TRIED)
        {
            let inward = (ramp.middle.points[1] - part.middle()).normalize_or_zero();
            RAMP_SPEEDS
                .into_iter()
                .for_each(|speed| launch(self, part, part.middle() - inward, inward * speed));
        }
        for (part, saucer) in level.parts_of::<Saucer>().take(MOST_TRIED) {
            launch(self, part, saucer.seat, DVec2::ZERO);
        }
        for (part, kickback) in level.parts_of::<Kickback>().take(MOST_TRIED) {
            let (at, way) = kickback.entrance();
            launch(self, part, at, way * INLANE_SPEED);
        }
        for (part, plunger) in level.parts_of::<Shooter>().take(1) {
            PULLS.into_iter().for_each(|pull| {
                launch(self, part, plunger.at, plunger.direction * plunger.speed * pull)
            });
        }
    }

    fn scout(&mut self, ball: Entity, mut scout: Scout) -> Option<Arrival> {
        self.watch(ball, LONGEST, |sighting| scout.see(sighting, false)).ok().flatten()
    }

    /// Plays an arrival again, to find when its ball is within the flipper's reach.
    fn timed(&mut self, Arrival { flipper, feed, start }: Arrival) -> Option<Delivery> {
        self.reset();
        let (ball, longest) = (start.spawn(&mut self.world), self.settings.ticks_in(LONGEST_SWEEP));
        let (mut path, mut within_reach, mut has_arrived) = (vec![start.at], None, false);
        let presses = self.watch(ball, LONGEST + LONGEST_SWEEP, |sighting| {
            let reach = sighting.flippers.iter().find(|reach| reach.id == flipper)?;
            has_arrived |= sighting.arrival().is_some_and(|at| at.id == flipper);
            if reach.touches(sighting.at, sighting.layer) {
                let since = *within_reach.get_or_insert(sighting.ticks);
                return (sighting.ticks - since >= longest).then_some(since..sighting.ticks);
            }
            extend_path(&mut path, sighting);
            within_reach.take().filter(|_| has_arrived).map(|since| since..sighting.ticks)
        });
        let presses = presses.ok()?;
        path.pop();
        let presses = presses.start.saturating_sub(self.ticks_in_ms(EARLIEST_MS))..presses.end;
        Some(Delivery { flipper, feed, start, presses, path })
    }
}

impl Scout<'_> {
    /// Returns the outcome once there is one, which is `None` for a ball that does not come cleanly.
    fn see(&mut self, sighting: &Sighting, is_flipping: bool) -> Option<Option<Arrival>> {
        for part in sighting.parts().filter(|part| !self.inlanes.contains(&part.id)) {
            if part.is_struck() {
                return Some(None);
            }
            self.last = Some((part.id.clone(), None));
        }
        let arrival = sighting.arrival().filter(|_| !is_flipping);
        let Some((part, start)) = &mut self.last else {
            return (sighting.has_struck_squarely() || arrival.is_some()).then_some(None);
        };
        if start.is_none() && can_start_at(sighting) {
            *start = BallStart::of(sighting.world, sighting.ball);
        }
        let flipper = arrival?.id.clone();
        Some(start.map(|start| Arrival { flipper, feed: Feed::Part(part.clone()), start }))
    }
}

/// Whether a ball that was put here would go on as this one does. On a ramp it would not, and a
/// saucer would catch it again.
fn can_start_at(sighting: &Sighting) -> bool {
    let mut saucers = sighting.level.parts_of::<Saucer>();
    matches!(sighting.layer, Layer::Playfield | Layer::Deck(_))
        && saucers.all(|(_, saucer)| saucer.at.distance(sighting.at) > saucer.radius)
}
