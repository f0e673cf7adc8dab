//! What a game remembers. It is kept by id, so that it means the same after the level is edited.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Challenge, Setup};
use crate::{
    format::ids::{CounterId, FeatureId, ModeId, RuleId},
    level::{Light, PartId, rules::Rules},
    parts::cabinet::Origin,
};

/// The game being played. A sandbox has none.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Game {
    /// Where the game has got to.
    pub phase: Phase,
    /// The balls that each player began with.
    pub balls: u32,
    /// How many balls have left through a gap in the cabinet.
    pub escapes: u32,
    /// Whether its scores may be high scores. That ends when a ball is dragged, slow motion is
    /// used, a host serves a ball or fires a switch, or an edit changes how the table plays.
    pub ranks: bool,
    /// The challenge that it is, if it is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub challenge: Option<Challenge>,
    players: Vec<Player>,
    pub(super) up: usize,
    pub(super) turn: Turn,
}

/// The stages of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Phase {
    /// A ball is on the plunger or the playfield.
    Playing,
    /// A turn has ended, and the next ball is on its way.
    BetweenBalls,
    /// The last ball has drained.
    Over,
}

/// One player's progress.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Player {
    /// The points so far. They stop at the largest number that this holds.
    pub score: u64,
    /// The balls that have not drained, counting one in play but no extra ones.
    pub balls_left: u32,
    /// The turns that have been won and not yet taken.
    pub extra_balls: u32,
    pub(super) has_begun: bool,
    /// Counted only in a game against the clock.
    pub(super) seconds_played: f64,
    pub(super) counters: BTreeMap<CounterId, u64>,
    /// The parts that rules have switched.
    pub(super) switched: BTreeMap<PartId, Light>,
    /// The parts of banks that have been hit, and the targets that are down.
    pub(super) marked: BTreeSet<PartId>,
    /// The running modes from the oldest, each with the seconds on its clock. Those are below zero in
    /// its grace period.
    pub(super) modes: Vec<(ModeId, Option<f64>)>,
    /// Those whose clocks rules have stopped.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) paused: BTreeSet<ModeId>,
    /// The colours that rules have given to lamps.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) colors: BTreeMap<PartId, [u8; 4]>,
    /// How many balls are locked in each saucer.
    pub(super) locked: BTreeMap<PartId, u32>,
    /// Which shots are lit, in each group that has any.
    pub(super) groups: BTreeMap<FeatureId, Vec<bool>>,
}

/// The state of one player's ball. Each time is the seconds that are left.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Turn {
    pub has_begun: bool,
    /// Whether anything has been hit.
    pub is_launched: bool,
    pub is_multiball: bool,
    pub is_tilted: bool,
    pub is_out_of_time: bool,
    /// Whether the rules have answered its drain. Nothing that lasts for a ball can start after that.
    pub is_over: bool,
    /// The origin of each ball that has left through a gap in the cabinet, and has been put back.
    pub escapes: Vec<Origin>,
    pub skill_shot: Option<PartId>,
    pub bonus: u64,
    /// What has been added to the bonus's multiplier of 1.
    pub boost: u32,
    pub ball_save: f64,
    pub pause: f64,
    /// How far the tilt bob is swinging, in nudges.
    pub sway: f64,
    pub warnings: u32,
    pub warning_in: f64,
    /// The completed banks that are about to reset.
    pub resets: BTreeMap<FeatureId, f64>,
    /// The steps of each sequence that are done, and the time for the next.
    pub sequences: BTreeMap<FeatureId, (usize, f64)>,
    pub combos: BTreeMap<CounterId, f64>,
    /// The groups that rotate by themselves.
    pub rotations: BTreeMap<FeatureId, f64>,
    /// The rules that will act after a delay.
    pub delayed: Vec<Delayed>,
    /// The rules whose `every` timers are running.
    pub repeating: BTreeMap<RuleId, f64>,
    /// What a rule has multiplied this ball's scores by.
    pub playfield: Option<u64>,
    /// The balls in play, as the rules last counted them.
    pub balls_in_play: u32,
    /// Whether some mode's clock is waiting for the ball.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub clocks_wait: bool,
}

/// A rule that will act, the seconds until it does, and how many more times than once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Delayed(pub RuleId, pub f64, #[serde(default)] pub u16);

impl Game {
    pub(super) fn new(balls: u32, Setup { players, challenge, .. }: Setup) -> Self {
        let balls = if challenge.is_some() { 1 } else { balls };
        let players = vec![Player { balls_left: balls, ..default() }; players.get().into()];
        Self {
            phase: Phase::Playing,
            balls,
            escapes: 0,
            ranks: true,
            challenge,
            players,
            up: 0,
            turn: default(),
        }
    }

    pub(super) fn is_plausible(&self) -> bool {
        self.up < self.players.len()
            && self.players.iter().all(|player| player.balls_left <= self.balls)
    }

    /// Whether a ball is in play and the flippers work.
    pub(super) fn is_live(&self) -> bool {
        self.phase == Phase::Playing && !self.turn.is_tilted && !self.turn.is_out_of_time
    }

    /// Whether a ball has hit something, and the game has not ended.
    pub(crate) fn is_under_way(&self) -> bool {
        let has_played = |player: &Player| player.score > 0 || player.balls_left < self.balls;
        self.phase != Phase::Over && (self.turn.is_launched || self.players.iter().any(has_played))
    }

    /// Whether timers are running. They run from a turn's first hit to its drain, so that no time
    /// is lost between balls.
    pub(crate) fn is_timing(&self) -> bool {
        self.turn.is_launched && self.phase == Phase::Playing
    }

    /// What a score is multiplied by now.
    pub(crate) fn playfield(&self, rules: &Rules) -> u64 {
        let modes = self.player().modes.iter().filter_map(|(id, _)| rules.mode(id));
        modes.map(|mode| mode.playfield).fold(self.turn.playfield.unwrap_or(1), u64::saturating_mul)
    }

    /// Gives each player the counters that they lack, at their starting numbers.
    pub(super) fn start_counters(&mut self, rules: &Rules) {
        for counter in rules.counters.iter().filter(|counter| counter.start > 0) {
            for player in &mut self.players {
                player.counters.entry(counter.id.clone()).or_insert(counter.start);
            }
        }
    }

    /// The number of the ball that is in play, from 1. An extra ball has the number of the last.
    pub fn ball(&self) -> u32 {
        self.balls.saturating_sub(self.player().balls_left).saturating_add(1).min(self.balls)
    }

    /// Everyone, in the order of their turns.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The index of the player whose turn it is, or was last.
    pub fn up(&self) -> usize {
        self.up
    }

    /// The player who is up.
    pub fn player(&self) -> &Player {
        &self.players[self.up]
    }

    /// The player who is up, to change.
    pub fn player_mut(&mut self) -> &mut Player {
        &mut self.players[self.up]
    }

    pub(super) fn player_and_turn(&mut self) -> (&mut Player, &mut Turn) {
        (&mut self.players[self.up], &mut self.turn)
    }

    /// The score of the player who is up.
    pub fn score(&self) -> u64 {
        self.player().score
    }

    /// The bonus that this ball has earned, and what it will be multiplied by.
    pub fn bonus(&self) -> (u64, u32) {
        (self.turn.bonus, self.turn.boost.saturating_add(1))
    }

    /// Whether the table has tilted on this ball.
    pub fn is_tilted(&self) -> bool {
        self.turn.is_tilted
    }

    /// For how many more seconds a ball that drains is given back.
    pub fn ball_save(&self) -> f64 {
        self.turn.ball_save
    }
}

impl Player {
    /// The number in the counter of this id.
    pub fn counter(&self, id: &str) -> u64 {
        self.counters.get(&CounterId(id.into())).copied().unwrap_or(0)
    }

    /// Whether the mode of this id is running.
    pub fn is_running(&self, id: &str) -> bool {
        self.modes.iter().any(|(mode, _)| mode.0 == id)
    }

    /// How many balls are locked in a saucer.
    pub fn locked_in(&self, saucer: &PartId) -> u32 {
        self.locked.get(saucer).copied().unwrap_or(0)
    }

    pub(super) fn count(&self, id: &CounterId) -> u64 {
        self.counters.get(id).copied().unwrap_or(0)
    }
}
