//! A world in which one ball is played again and again.

use bevy::{math::DVec2, prelude::*};

use super::{
    reach::Reach,
    situation::{Checkpoint, Situation, game_world},
};
use crate::{
    level::Level,
    parts::{Cup, Ramp, cabinet::Origin, kind::Part},
    physics::{
        Button, Controls, Flipper, Hit, Layer, Position, Settings, Tick, Velocity, all_balls,
        run_ticks,
    },
    table::{BallLost, Fired, PartIndex},
};

/// A hit that takes over this share of a ball's speed is a square one.
const SQUARE: f64 = 0.6;
/// The same for the mouth of a ramp, which a ball can glance off harder and still go in.
const SQUARE_ON_MOUTH: f64 = 0.85;
/// A ball that a rule holds in a saucer is let go after this many seconds.
const LONGEST_HOLD: f64 = 1.0;

pub(super) struct Bench {
    pub world: World,
    pub situation: Situation,
    pub settings: Settings,
    pub flippers: Vec<Reach>,
}

/// A ball that is being watched, at the end of a tick.
pub(super) struct Sighting<'a> {
    pub world: &'a mut World,
    pub level: &'a Level,
    pub flippers: &'a [Reach],
    pub ball: Entity,
    /// The ticks that it has been watched for.
    pub ticks: u64,
    pub at: DVec2,
    pub velocity: DVec2,
    pub layer: Layer,
    speed_before: f64,
}

/// Why a ball could be watched no longer.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    /// It drained or escaped.
    Lost,
    /// A rule took it away.
    Locked,
    OutOfTime,
}

impl Bench {
    pub fn new(situation: &Situation) -> Self {
        let mut world = game_world(&situation.level);
        situation.enter(&mut world);
        let (settings, flippers) = (situation.level.settings(), Reach::all(&world));
        Self { world, situation: situation.clone(), settings, flippers }
    }

    /// Goes back to the situation, with no ball and no button down.
    pub fn reset(&mut self) {
        self.situation.enter(&mut self.world);
        *self.world.resource_mut() = Controls::default();
        // Bevy notes every despawn until a frame ends, and here none does.
        self.world.clear_trackers();
    }

    pub fn set(&mut self, button: Button, is_held: bool) {
        self.world.resource_mut::<Controls>().set(button, is_held);
    }

    /// The ball that is being played. One that has drained is another entity after a rewind.
    pub fn ball(&self) -> Option<Entity> {
        all_balls(&self.world).find(|&ball| self.world.get(ball) == Some(&Origin::Plunger))
    }

    /// The ticks in so many ms, and at least one.
    pub fn ticks_in_ms(&self, ms: f64) -> u64 {
        self.settings.ticks_in(ms / 1000.0).max(1)
    }

    /// Plays on to each of these rising `ticks`, and there lets `branch` try something. What it does
    /// is then undone, so the ticks before it are played only once.
    pub fn branch_at(
        &mut self,
        ticks: impl Iterator<Item = u64>,
        mut branch: impl FnMut(&mut Self, u64, &Checkpoint),
    ) {
        let (controls, mut now) = (*self.world.resource::<Controls>(), 0);
        for tick in ticks {
            run_ticks(&mut self.world, tick - std::mem::replace(&mut now, tick));
            let checkpoint = Checkpoint::of(&self.world);
            branch(self, tick, &checkpoint);
            checkpoint.rewind(&mut self.world);
            *self.world.resource_mut() = controls;
        }
    }

    /// Runs ticks until `see` has an answer, for at most `seconds`.
    pub fn watch<T>(
        &mut self,
        ball: Entity,
        seconds: f64,
        mut see: impl FnMut(&mut Sighting) -> Option<T>,
    ) -> Result<T, Ending> {
        let Self { world, situation, settings, flippers } = self;
        let (level, longest_hold) = (&situation.level, settings.ticks_in(LONGEST_HOLD));
        let mut speed = motion_of(world, ball).map_or(0.0, |(_, velocity, _)| velocity.length());
        let mut sunk_for = 0;
        world.schedule_scope(Tick, |world, tick| {
            for ticks in 1..=settings.ticks_in(seconds) {
                tick.run(world);
                let Some((at, velocity, layer)) = motion_of(world, ball) else {
                    let is_lost = !world.resource::<Messages<BallLost>>().is_empty();
                    return Err(if is_lost { Ending::Lost } else { Ending::Locked });
                };
                sunk_for = if layer == Layer::Sunk { sunk_for + 1 } else { 0 };
                if sunk_for == longest_hold {
                    world.query::<&mut Cup>().iter_mut(world).for_each(|mut cup| cup.end_hold());
                }
                let speed_before = std::mem::replace(&mut speed, velocity.length());
                let mut sighting = Sighting {
                    world,
                    level,
                    flippers,
                    ball,
                    ticks,
                    at,
                    velocity,
                    layer,
                    speed_before,
                };
                if let Some(answer) = see(&mut sighting) {
                    return Ok(answer);
                }
            }
            Err(Ending::OutOfTime)
        })
    }
}

pub(super) fn motion_of(world: &World, ball: Entity) -> Option<(DVec2, DVec2, Layer)> {
    let ball = world.get_entity(ball).ok()?;
    Some((ball.get::<Position>()?.0, ball.get::<Velocity>()?.0, *ball.get()?))
}

/// The parts that some ball set off in the last tick, each with that ball.
pub(super) fn fired<'a>(
    world: &'a World,
    level: &'a Level,
) -> impl Iterator<Item = (&'a Part, Entity)> {
    let fired = world.resource::<Messages<Fired>>().iter_current_update_messages();
    fired.filter_map(|fired| {
        Some((&level.parts()[world.get::<PartIndex>(fired.part)?.0], fired.ball?))
    })
}

impl Sighting<'_> {
    /// The parts that the ball set off in this tick.
    pub fn parts(&self) -> impl Iterator<Item = &Part> {
        fired(self.world, self.level).filter(|&(_, by)| by == self.ball).map(|(part, _)| part)
    }

    /// The ball's bounces in this tick, each with what it struck.
    pub fn hits(&self) -> impl Iterator<Item = (&Hit, Entity)> {
        let hits = self.world.resource::<Messages<Hit>>().iter_current_update_messages();
        hits.filter_map(|hit| match self.ball {
            ball if ball == hit.ball => Some((hit, hit.other)),
            ball => (ball == hit.other).then_some((hit, hit.ball)),
        })
    }

    /// Whether the ball struck something squarely. A flipper and a ramp's rails do not count.
    pub fn has_struck_squarely(&self) -> bool {
        let is_square = |(hit, other): (&Hit, Entity)| {
            let part = self.world.get::<PartIndex>(other).map(|index| &self.level.parts()[index.0]);
            let share = if part.is_some_and(Part::is::<Ramp>) { SQUARE_ON_MOUTH } else { SQUARE };
            hit.speed > share * self.speed_before && !part.is_some_and(Part::is::<Flipper>)
        };
        !matches!(self.layer, Layer::Ramp(_)) && self.hits().any(is_square)
    }

    /// The flipper that the ball has come down to: it is in its sweep, or has landed on its face.
    pub fn arrival(&self) -> Option<&Reach> {
        let is_falling = self.velocity.dot(self.level.settings().gravity) >= 0.0;
        let landed = self.hits().find_map(|(hit, other)| {
            let reach = self.flippers.iter().find(|reach| reach.entity == other)?;
            (hit.normal.dot(reach.flipper.resting_face().0) > 0.0).then_some(reach)
        });
        landed.or_else(|| {
            self.flippers.iter().find(|reach| is_falling && reach.covers(self.at, self.layer))
        })
    }
}
