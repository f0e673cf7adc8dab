//! Makes a replay as a game is played.

use bevy::{math::DVec2, prelude::*};

use super::{
    Difference, GameSpeed, Playback, Replay, Start, checksum, file::FORMAT, scores,
    ticks_per_checksum,
};
use crate::{
    game::{self, Game, Phase, Setup, Snapshot},
    level::Level,
    physics::{Controls, Tick},
    table::Table,
};

/// Records a game. It must be told of every tick, before and after.
#[derive(Debug)]
pub(crate) struct Recorder {
    replay: Replay,
    /// The checksum of the game when its ending was last noted.
    last_checksum: u16,
}

impl Recorder {
    /// Starts a new game, and its recording.
    pub fn begin(world: &mut World, level: &Level, setup: Setup) -> Self {
        game::start_with(world, level, setup);
        Self::new(level, Start::NewGame(setup))
    }

    /// Starts a recording in the middle of a game. The table is rebuilt from the state that is
    /// recorded, so that nothing else can affect what follows.
    pub fn resume(world: &mut World) -> Option<Self> {
        let (snapshot, level) = (Snapshot::of(world)?, world.resource::<Table>().level().clone());
        snapshot.restore(world, &level);
        Some(Self::new(&level, Start::State(Box::new(snapshot))))
    }

    /// Plays an unfinished replay to its end, so that its game and its recording go on from there.
    pub fn go_on(world: &mut World, replay: Replay) -> Result<Self, Difference> {
        let mut playback = Playback::begin(replay, world);
        playback.run(world, u64::MAX);
        playback.difference().map_or(Ok(()), Err)?;
        let mut replay = Replay { physics: Replay::PHYSICS.into(), ..playback.replay };
        world.resource_mut::<Game>().ranks &= replay.bookmark.take().is_some_and(|mark| mark.ranks);
        let last_checksum = replay.checksums.pop().unwrap_or_default();
        Ok(Self { replay, last_checksum })
    }

    pub fn at_speed(mut self, speed: GameSpeed) -> Self {
        self.replay.speed = speed;
        self
    }

    pub fn speed(&self) -> GameSpeed {
        self.replay.speed
    }

    /// Whether it starts with its game, and not at an edit.
    pub fn is_from_start(&self) -> bool {
        matches!(self.replay.start, Start::NewGame(_))
    }

    fn new(level: &Level, start: Start) -> Self {
        let replay = Replay {
            physics: Replay::PHYSICS.into(),
            format: FORMAT,
            level: level.clone(),
            start,
            inputs: Vec::new(),
            ticks: 0,
            checksums: Vec::new(),
            scores: Vec::new(),
            is_finished: false,
            speed: default(),
            bookmark: None,
        };
        Self { replay, last_checksum: 0 }
    }

    /// Runs some ticks with the same controls.
    pub fn run(&mut self, world: &mut World, controls: Controls, ticks: u64) {
        *world.resource_mut() = self.before_tick(controls);
        world.schedule_scope(Tick, |world, tick| {
            for _ in 0..ticks {
                tick.run(world);
                self.after_tick(world);
            }
        });
    }

    /// Records the controls of the next tick, and returns them as they were recorded.
    pub fn before_tick(&mut self, mut controls: Controls) -> Controls {
        let replay = &mut self.replay;
        let last = replay.inputs.last().map(|&(_, last)| last);
        // The pointer matters only while it holds something, and as it lets go.
        if !controls.grab && last.is_some_and(|last| !last.grab) {
            controls.pointer = last.map_or(DVec2::ZERO, |last| last.pointer);
        }
        if last != Some(controls) {
            replay.inputs.push((replay.ticks, controls));
        }
        controls
    }

    pub fn after_tick(&mut self, world: &World) {
        let replay = &mut self.replay;
        replay.ticks += 1;
        if replay.ticks.is_multiple_of(ticks_per_checksum(&replay.level.settings())) {
            replay.checksums.push(checksum(world));
        }
    }

    /// Whether the player has done anything.
    pub fn has_input(&self) -> bool {
        self.replay.inputs.iter().any(|(_, controls)| controls.bits() & 0x7f != 0)
    }

    pub fn finish(&mut self, world: &World) -> Replay {
        self.note_ending(world);
        self.as_last_noted()
    }

    /// Notes the result as it stands, so that the replay can be finished when the world has gone.
    pub fn note_ending(&mut self, world: &World) {
        (self.last_checksum, self.replay.scores) = (checksum(world), scores(world));
        self.replay.is_finished =
            world.get_resource::<Game>().is_some_and(|game| game.phase == Phase::Over);
    }

    pub fn as_last_noted(&self) -> Replay {
        let mut replay = self.replay.clone();
        replay.checksums.push(self.last_checksum);
        replay
    }
}
