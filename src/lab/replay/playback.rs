//! Plays a replay, and watches for it to diverge from its recording.

use bevy::prelude::*;

use super::{Difference, Replay, checksum, scores, ticks_per_checksum};
use crate::physics::{Controls, Tick};

#[derive(Resource, Debug)]
pub(crate) struct Playback {
    pub replay: Replay,
    tick: u64,
    next_input: usize,
    difference: Option<Difference>,
}

impl Playback {
    /// Sets the table as the replay starts.
    pub fn begin(replay: Replay, world: &mut World) -> Self {
        replay.set_up(world);
        world.insert_resource(Controls::default());
        let mut playback = Self { replay, tick: 0, next_input: 0, difference: None };
        playback.check_result(world);
        playback
    }

    /// Whether it has ended. A replay from other physics ends where it first differs, because its
    /// inputs mean nothing after that.
    pub fn is_over(&self) -> bool {
        self.tick == self.replay.ticks
            || self.difference.is_some() && !self.replay.has_same_physics()
    }

    pub fn difference(&self) -> Option<Difference> {
        self.difference
    }

    pub fn seconds(&self) -> f64 {
        self.tick as f64 / self.replay.level.settings().tick_rate
    }

    pub fn skip(&mut self, world: &mut World, seconds: f64) {
        self.run(world, self.replay.level.settings().ticks_in(seconds));
    }

    /// Runs `ticks` ticks, or those that are left.
    pub fn run(&mut self, world: &mut World, ticks: u64) {
        world.schedule_scope(Tick, |world, tick| {
            for _ in 0..ticks {
                if self.is_over() {
                    break;
                }
                if let Some(controls) = self.before_tick() {
                    *world.resource_mut() = controls;
                }
                tick.run(world);
                self.after_tick(world);
            }
        });
    }

    /// The controls for the next tick, if they change.
    pub fn before_tick(&mut self) -> Option<Controls> {
        let &(_, controls) =
            self.replay.inputs.get(self.next_input).filter(|(tick, _)| *tick == self.tick)?;
        self.next_input += 1;
        Some(controls)
    }

    pub fn after_tick(&mut self, world: &World) {
        self.tick += 1;
        let every = ticks_per_checksum(&self.replay.level.settings());
        if self.tick.is_multiple_of(every) {
            self.expect(self.replay.checksums[(self.tick / every - 1) as usize] == checksum(world));
        }
        self.check_result(world);
    }

    fn check_result(&mut self, world: &World) {
        if self.tick == self.replay.ticks {
            let is_same = self.replay.checksums.last() == Some(&checksum(world));
            self.expect(is_same && self.replay.scores == scores(world));
        }
    }

    fn expect(&mut self, is_same: bool) {
        if !is_same && self.difference.is_none() {
            self.difference = Some(Difference { tick: self.tick, seconds: self.seconds() });
        }
    }
}
