//! Many games by the autoplayer, and what they show about a table.

mod attempts;
mod report;
mod tally;

use std::{
    num::NonZeroUsize,
    ops::Range,
    sync::atomic::{AtomicU64, Ordering},
};

use bevy::prelude::*;

pub(crate) use self::tally::Heat;
use self::{attempts::Attempts, tally::Tally};
pub use self::{
    attempts::ShotTally,
    report::{Drains, Incident, Report, Spread, StuckCycle},
};
use super::{
    Autoplayer, Fan, Machine, Recorder, Replay, Skill,
    shots::fans_on,
    threads::{all_cores, with_helpers},
};
use crate::{
    format::ids::{ModeId, PartId},
    game::{self, Challenge, Journal, Setup, practice},
    level::Level,
    table::PartIndex,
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
    /// The id of a part that the autoplayer shoots whenever it can, whatever is lit. One that the level
    /// lacks is ignored.
    pub repeat: Option<String>,
    /// A game is given up after this many seconds of play.
    pub longest_game: f64,
    /// How many games are played at once.
    pub threads: NonZeroUsize,
    /// The ids of the modes that each game starts in. One that the level lacks is ignored.
    pub modes: Vec<String>,
    /// The short game that is played in place of the level's own, if one is.
    pub challenge: Option<Challenge>,
}

impl Simulation {
    /// A simulation of `games` games, numbered from 1, on every core.
    pub fn new(games: u64) -> Self {
        Self {
            games: 1..games.saturating_add(1),
            seed: 0,
            skill: default(),
            repeat: None,
            longest_game: 1800.0,
            threads: all_cores(),
            modes: Vec::new(),
            challenge: None,
        }
    }

    /// Plays the games, calling `progress` after each. Returns `None` for a sandbox.
    pub fn run(&self, level: &Level, progress: impl Fn() + Sync) -> Option<Report> {
        let fans = level.is_game().then(|| fans_on(level, self.threads))?;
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
            let world = machine.world_mut();
            Some((
                world.remove_resource::<Tally>()?,
                world.remove_resource::<Journal>()?,
                world.remove_resource::<Attempts>()?,
            ))
        };
        let helpers = (self.threads.get() - 1).min(self.games.clone().skip(1).take(1024).count());
        let (tallies, journals, attempts): (Vec<_>, Vec<_>, Vec<_>) =
            with_helpers(helpers, work).into_iter().flatten().collect();
        Some(Report::new(self, level, &tallies, &journals, &attempts))
    }

    /// Plays the game of this number, and records it. Returns `None` for a sandbox.
    pub fn record(&self, level: &Level, number: u64) -> Option<Replay> {
        let fans = level.is_game().then(|| fans_on(level, self.threads))?;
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
            .with_challenge(self.challenge)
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
        player.repeat =
            self.repeat.clone().and_then(|id| level.part_index(&PartId(id))).map(PartIndex);
        let world = machine.world_mut();
        world.clear_trackers();
        world.resource_mut::<Tally>().begin_game(number, self.longest_game, &self.modes);
        world.resource_mut::<Attempts>().begin_game();
        let mut decide = |world: &mut World| {
            let decision = player.controls(world);
            player.take_attempts().for_each(|(ball, part)| Attempts::aim(world, ball, part));
            decision
        };
        match &mut recorder {
            Some(recorder) => {
                while world.resource::<Tally>().is_playing() {
                    let (controls, ticks) = decide(world);
                    recorder.run(world, controls, ticks);
                }
            }
            None => world.schedule_scope(crate::physics::Tick, |world, tick| {
                while world.resource::<Tally>().is_playing() {
                    let (controls, ticks) = decide(world);
                    *world.resource_mut() = controls;
                    (0..ticks).for_each(|_| tick.run(world));
                }
            }),
        }
    }
}
