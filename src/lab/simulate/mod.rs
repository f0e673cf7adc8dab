//! Many games by the autoplayer, and what they show about a table.

mod report;
mod tally;

use std::{
    num::NonZeroUsize,
    ops::Range,
    sync::atomic::{AtomicU64, Ordering},
    thread,
};

use bevy::prelude::*;

pub use self::report::{Drains, Incident, Report, Spread, StuckCycle};
pub(crate) use self::tally::Heat;
use self::tally::Tally;
use super::{Autoplayer, Fan, Machine, Recorder, Replay, Skill, fans};
use crate::{
    format::ids::ModeId,
    game::{self, Journal, Setup, practice},
    level::Level,
};

/// How a table is to be played. The result depends on nothing else: not even on `threads`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Simulation {
    /// The numbers of the games. A game is the same whichever others are played.
    pub games: Range<u64>,
    /// Decides everything that is left to chance.
    pub seed: u64,
    /// The autoplayer's skill.
    pub skill: Skill,
    /// A game is given up after this many seconds of play.
    pub longest_game: f64,
    /// How many games are played at once.
    pub threads: NonZeroUsize,
    /// The ids of the modes that each game starts in. One that the level lacks is ignored.
    pub modes: Vec<String>,
}

impl Simulation {
    /// A simulation of `games` games, numbered from 1, on every core.
    pub fn new(games: u64) -> Self {
        Self {
            games: 1..games.saturating_add(1),
            seed: 0,
            skill: default(),
            longest_game: 1800.0,
            threads: thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            modes: Vec::new(),
        }
    }

    /// Plays the games, calling `progress` after each. Returns `None` for a sandbox.
    pub fn run(&self, level: &Level, progress: impl Fn() + Sync) -> Option<Report> {
        let fans = level.is_game().then(|| fans(level))?;
        let next = AtomicU64::new(self.games.start);
        let work = || {
            let mut machine = Tally::machine(level);
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            for number in numbers.take_while(|number| self.games.contains(number)) {
                game::start_with(machine.world_mut(), level, self.setup(number));
                self.start_modes(machine.world_mut());
                self.play(&mut machine, level, &fans, number, None);
                progress();
            }
            let journal = machine.world_mut().remove_resource::<Journal>()?;
            Some((machine.world_mut().remove_resource::<Tally>()?, journal))
        };
        let helpers = (self.threads.get() - 1).min(self.games.clone().skip(1).take(1024).count());
        let (tallies, journals): (Vec<_>, Vec<_>) = thread::scope(|scope| {
            // If the system refuses a thread, the others play its games.
            let helpers: Vec<_> = (0..helpers)
                .filter_map(|_| thread::Builder::new().spawn_scoped(scope, work).ok())
                .collect();
            let own = work();
            let join = |helper: thread::ScopedJoinHandle<_>| {
                helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            };
            helpers.into_iter().map(join).chain([own]).flatten().collect()
        });
        Some(Report::new(self, level, &tallies, &journals))
    }

    /// Plays the game of this number, and records it. Returns `None` for a sandbox.
    pub fn record(&self, level: &Level, number: u64) -> Option<Replay> {
        let fans = level.is_game().then(|| fans(level))?;
        let mut machine = Tally::machine(level);
        let mut recorder = Recorder::begin(machine.world_mut(), level, self.setup(number));
        if !self.modes.is_empty() {
            self.start_modes(machine.world_mut());
            recorder = Recorder::resume(machine.world_mut())?;
        }
        self.play(&mut machine, level, &fans, number, Some(&mut recorder));
        Some(recorder.finish(machine.world_mut()))
    }

    fn start_modes(&self, world: &mut World) {
        self.modes.iter().for_each(|id| practice::start_mode(world, &ModeId(id.clone())));
    }

    /// The setup of one game. Its seed has 48 bits, which any reader of a replay's JSON keeps
    /// whole.
    fn setup(&self, number: u64) -> Setup {
        let first = fastrand::Rng::with_seed(self.seed).u64(..);
        Setup::seeded(fastrand::Rng::with_seed(first ^ number).u64(..) >> 16)
    }

    fn play(
        &self,
        machine: &mut Machine,
        level: &Level,
        fans: &[Fan],
        number: u64,
        mut recorder: Option<&mut Recorder>,
    ) {
        let mut player = Autoplayer::new(level, fans, self.skill, !self.setup(number).seed);
        let world = machine.world_mut();
        world.clear_trackers();
        world.resource_mut::<Tally>().begin_game(number, self.longest_game, &self.modes);
        match &mut recorder {
            Some(recorder) => {
                while world.resource::<Tally>().is_playing() {
                    let (controls, ticks) = player.controls(world);
                    recorder.run(world, controls, ticks);
                }
            }
            None => world.schedule_scope(crate::physics::Tick, |world, tick| {
                while world.resource::<Tally>().is_playing() {
                    let (controls, ticks) = player.controls(world);
                    *world.resource_mut() = controls;
                    (0..ticks).for_each(|_| tick.run(world));
                }
            }),
        }
    }
}
