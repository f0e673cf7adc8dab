//! A recorded game: its level, its seed and its inputs, from which it can be played again to the bit.

mod file;
mod member_per_line;
mod playback;
mod recorder;
mod speed;

use std::{fmt, io, path::Path};

use bevy::prelude::*;

pub use self::file::ReplayError;
pub(crate) use self::{file::Summary, playback::Playback, recorder::Recorder, speed::GameSpeed};
use super::Machine;
use crate::{
    game::{self, Game, Setup, Snapshot},
    level::Level,
    parts::cabinet::Behaviour,
    physics::{Controls, Position, Settings, Velocity, all_balls},
    platform::disk::write_atomically,
};

/// One game, or the part of one that was played on one version of its level.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    physics: String,
    /// The version of its file, which also decides the table's [`Behaviour`].
    format: u64,
    level: Level,
    start: Start,
    /// Each change of the controls, with the number of ticks that ran before it.
    inputs: Vec<(u64, Controls)>,
    ticks: u64,
    /// A checksum for each tenth of a second, and one for the end.
    checksums: Vec<u16>,
    scores: Vec<u64>,
    is_finished: bool,
    speed: GameSpeed,
    bookmark: Option<Bookmark>,
}

/// What a game that has been left needs, besides its inputs, to be gone on with.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Bookmark {
    /// The name of its built-in table, or the path of its file. An unsaved table has neither.
    pub source: Option<String>,
    /// Slow motion ends a game's rank, and leaves no trace in the inputs.
    pub ranks: bool,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
enum Start {
    NewGame(Setup),
    /// Where the recording before this one left off.
    State(Box<Snapshot>),
}

/// The first moment at which a game that was played again differed from its recording.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// The tick at which it was seen. A tenth of a second earlier all was the same.
    pub tick: u64,
    /// The time of that tick, in seconds.
    pub seconds: f64,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "the game first differs from its recording at {:.1} s (tick {})",
            self.seconds, self.tick
        )
    }
}

impl std::error::Error for Difference {}

impl Replay {
    /// Names this version's physics and rules. It is the hash of some chaotic games, so it changes
    /// when they do.
    pub const PHYSICS: &str = "0ef0ae3ad6b008fb";

    /// Reads a replay file.
    ///
    /// # Errors
    ///
    /// If it cannot be read, is damaged, or is in a newer format.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ReplayError> {
        file::load(path.as_ref())
    }

    /// Writes a replay file, whole or not at all.
    ///
    /// # Errors
    ///
    /// If it cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        write_atomically(path.as_ref(), file::text(self)?.as_bytes())
    }

    /// The level that was played.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// How long it is, in seconds.
    pub fn seconds(&self) -> f64 {
        self.ticks as f64 / self.level.settings().tick_rate
    }

    /// Each player's score when the recording ended.
    pub fn scores(&self) -> &[u64] {
        &self.scores
    }

    /// Whether it goes on to the end of the game.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// Whether it was made under this version's physics. If not, its game may have met a fault that
    /// has since been corrected, and then it plays only up to there.
    pub fn has_same_physics(&self) -> bool {
        self.physics == Self::PHYSICS
    }

    /// Plays it for `seconds`, or to its end if that comes first, and hands over the table.
    pub fn run(&self, seconds: f64) -> Machine {
        let mut machine = Machine::new(&self.level);
        Playback::begin(self.clone(), machine.world_mut()).skip(machine.world_mut(), seconds);
        machine
    }

    /// Plays it again and compares every checksum and the scores.
    ///
    /// # Errors
    ///
    /// At the first that differs.
    pub fn verify(&self) -> Result<(), Difference> {
        let mut machine = Machine::new(&self.level);
        let mut playback = Playback::begin(self.clone(), machine.world_mut());
        while playback.difference().is_none() && !playback.is_over() {
            playback.skip(machine.world_mut(), 1.0);
        }
        playback.difference().map_or(Ok(()), Err)
    }

    pub(crate) fn speed(&self) -> GameSpeed {
        self.speed
    }

    pub(crate) fn with_bookmark(self, bookmark: Bookmark) -> Self {
        Self { bookmark: Some(bookmark), ..self }
    }

    /// This replay on a `level` that has its media, if that plays as its own does.
    pub(crate) fn on(self, level: &Level) -> Self {
        if level.edition() == self.level.edition() {
            Self { level: level.clone(), ..self }
        } else {
            self
        }
    }

    fn set_up(&self, world: &mut World) {
        match &self.start {
            Start::NewGame(setup) => game::start_with(world, &self.level, *setup),
            Start::State(snapshot) => snapshot.restore(world, &self.level),
        }
        world.insert_resource(if self.format <= 2 {
            Behaviour::Format2
        } else {
            Behaviour::Current
        });
    }
}

/// The first edition of a built-in table, as a frozen replay keeps it.
#[cfg(test)]
pub(crate) fn first_edition(table: &str) -> Level {
    let folder = if table == "starter" { "games" } else { "rolling-games" };
    Replay::load(format!("tests/formats/{folder}/{table}-average.replay")).unwrap().level().clone()
}

fn ticks_per_checksum(settings: &Settings) -> u64 {
    settings.ticks_in(0.1)
}

fn scores(world: &World) -> Vec<u64> {
    world
        .get_resource::<Game>()
        .iter()
        .flat_map(|game| game.players())
        .map(|player| player.score)
        .collect()
}

/// A hash of the balls and the scores. It can be short, because a game that has diverged stays
/// different.
fn checksum(world: &World) -> u16 {
    let balls = all_balls(world)
        .filter_map(|ball| world.get::<Position>(ball).zip(world.get::<Velocity>(ball)));
    let numbers = balls.flat_map(|(at, velocity)| [at.x, at.y, velocity.x, velocity.y]);
    let mix =
        |hash: u64, bits: u64| (hash.rotate_left(23) ^ bits).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mix(numbers.map(f64::to_bits).chain(scores(world)).fold(1, mix), 0) >> 48) as u16
}
