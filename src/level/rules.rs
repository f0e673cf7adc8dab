//! The checked rules of a level.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use crate::{
    format::ids::{CounterId, GoalId, ModeId, PartId, Span},
    part::Part,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Rules {
    /// The balls that each player gets.
    pub balls: u32,
    /// In seconds.
    pub ball_save: f64,
    pub tilt_warnings: u32,
    pub skill_shots: Vec<PartId>,
    pub skill_shot_score: u64,
    pub banks: Vec<Bank>,
    pub sequences: Vec<Sequence>,
    pub counters: Vec<(CounterId, Lasts)>,
    pub modes: Vec<Mode>,
    pub list: Vec<Rule>,
    /// The parts that some rule turns on or off.
    pub switched: HashSet<PartId>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bank {
    pub id: GoalId,
    pub parts: Vec<PartId>,
    pub lane_change: bool,
    pub resets: bool,
    pub lasts: Lasts,
    pub score: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sequence {
    pub id: GoalId,
    /// Any part of a step will do for it.
    pub steps: Vec<Vec<PartId>>,
    pub within: f64,
    pub score: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mode {
    pub id: ModeId,
    pub span: Span,
    pub title: Option<String>,
    pub goal: Option<String>,
    pub seconds: Option<f64>,
    pub lasts: Lasts,
    pub blink: Vec<PartId>,
}

/// How long a piece of a player's progress is kept, from the shortest to the longest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Lasts {
    Multiball,
    Ball,
    Game,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rule {
    pub span: Span,
    pub events: Vec<Event>,
    pub conditions: Vec<Condition>,
    pub actions: Vec<Action>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Event {
    Hit(PartId),
    Completed(GoalId),
    Started(ModeId),
    Stopped(ModeId),
    TimedOut(ModeId),
    Changed(CounterId),
    Reached(Moment),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Moment {
    /// The start of each player's game.
    GameStart,
    BallStart,
    SkillShot,
    MultiballEnd,
    Tilt,
    Drain,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Condition {
    Running(ModeId, bool),
    On(PartId, bool),
    AtLeast(CounterId, u64),
    Below(CounterId, u64),
    Multiball(bool),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    Score { points: u64, times: Option<CounterId> },
    Bonus(u64),
    Multiplier(u32),
    Set(CounterId, u64),
    Add(CounterId, i64),
    Switch(PartId, Light),
    Reset(GoalId),
    Stop(ModeId),
    Start(ModeId),
    Lock(PartId),
    Release(PartId),
    AddBalls(u32),
    BallSave(f64),
    ExtraBall,
    Say(String),
    Sound(Jingle),
}

/// The state of a lamp, or of another part that rules switch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Light {
    /// Dark. A wall is down, and a magnet or a kickback does nothing.
    Off,
    /// Lit, up or working.
    On,
    /// On, and asking to be shot.
    Blinking,
}

impl Light {
    /// The state that a part starts a game in.
    pub(crate) fn at_start(part: &Part) -> Self {
        if part.on == Some(true) { Self::On } else { Self::Off }
    }
}

/// A short tune that a rule can play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Jingle {
    /// For a small step.
    Chime,
    /// For a completed goal.
    Award,
    /// For the largest scores.
    Jackpot,
    /// For the start of a mode.
    Fanfare,
    /// For a warning.
    Alarm,
    /// For a loss.
    Lament,
}

impl Rule {
    /// Whether it fires only in a turn that has drained or tilted.
    pub(crate) fn is_after_play(&self) -> bool {
        self.events.iter().all(|it| matches!(it, Event::Reached(Moment::Drain | Moment::Tilt)))
    }

    /// The saucers that it locks a ball in.
    pub(crate) fn locks(&self) -> impl Iterator<Item = &PartId> {
        self.actions.iter().filter_map(|it| if let Action::Lock(id) = it { Some(id) } else { None })
    }

    /// The saucers that it releases.
    pub(crate) fn releases(&self) -> impl Iterator<Item = &PartId> {
        self.actions
            .iter()
            .filter_map(|it| if let Action::Release(id) = it { Some(id) } else { None })
    }
}

impl Rules {
    pub(crate) fn mode(&self, id: &ModeId) -> Option<&Mode> {
        self.modes.iter().find(|mode| mode.id == *id)
    }

    pub(crate) fn bank_of(&self, part: &PartId) -> Option<&Bank> {
        self.banks.iter().find(|bank| bank.parts.contains(part))
    }
}
