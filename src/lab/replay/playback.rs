//! Plays a replay, and watches for it to go astray.

use bevy::prelude::*;

use super::{Difference, Replay, checksum, scores, ticks_per_checksum};
use crate::physics::{Controls, run_ticks};

#[derive(Debug)]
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
        playback.run(world, 0);
        playback
    }

    pub fn is_over(&self) -> bool {
        self.tick == self.replay.ticks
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

    /// Runs so many ticks, or those that are left.
    pub fn run(&mut self, world: &mut World, ticks: u64) {
        let every = ticks_per_checksum(&self.replay.level.settings());
        let end = self.tick.saturating_add(ticks).min(self.replay.ticks);
        while self.tick < end {
            let mut inputs = self.replay.inputs[self.next_input..].iter().peekable();
            if let Some((_, controls)) = inputs.next_if(|(tick, _)| *tick == self.tick) {
                *world.resource_mut() = *controls;
                self.next_input += 1;
            }
            let change = inputs.peek().map_or(end, |(tick, _)| *tick);
            let next = change.min(end).min(self.tick - self.tick % every + every);
            run_ticks(world, next - self.tick);
            self.tick = next;
            if next.is_multiple_of(every) {
                self.expect(self.replay.checksums[(next / every - 1) as usize] == checksum(world));
            }
        }
        if self.is_over() {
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
