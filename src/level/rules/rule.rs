//! One rule: its events, its conditions and its actions.

use std::fmt;

use super::{Jingle, Light, Rules};
use crate::{
    format::{
        ids::{AchievementId, ClipId, CounterId, GoalId, ModeId, PartId, RuleId, ShowId, Span},
        values::Named,
    },
    physics::Button,
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rule {
    pub id: RuleId,
    pub span: Span,
    pub events: Vec<Event>,
    pub conditions: Vec<Condition>,
    pub actions: Vec<Action>,
    /// The seconds between its [`Event::Timer`]s.
    pub every: Option<f64>,
    /// The seconds from its event to its actions.
    pub after: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Event {
    Hit(PartId),
    Completed(GoalId),
    /// A lit shot of this group is made.
    Shot(GoalId),
    Started(ModeId),
    Stopped(ModeId),
    TimedOut(ModeId),
    Changed(CounterId),
    Pressed(Press),
    Timer(RuleId),
    /// An award gives its prize of this number.
    Prize(CounterId, usize),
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

/// A button that rules can answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Press(pub Button);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Condition {
    Running(ModeId, bool),
    /// The rule is inside this mode, so it acts while that runs and as it ends.
    Inside(ModeId),
    On(PartId, bool),
    Compare(Quantity, Comparison, u64),
    Multiball(bool),
}

/// A number that a condition tests, or a message shows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Quantity {
    Counter(CounterId),
    Score,
    Ball,
    Player,
    BallsInPlay,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    AtLeast,
    Below,
    Equal,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    Score { points: u64, times: Option<CounterId> },
    Collect(CounterId),
    Bonus(u64),
    Multiplier(u32),
    Playfield(u64),
    Set(CounterId, u64),
    Add(CounterId, i64),
    Switch(PartId, Light),
    Reset(GoalId),
    Light(GoalId),
    Stop(ModeId),
    Start(ModeId),
    Award(CounterId),
    Hold(PartId),
    Eject(PartId),
    Lock(PartId),
    Release(PartId),
    AddBalls(u32),
    BallSave(f64),
    ExtraBall,
    Say(Message),
    Sound(Jingle),
    Play(ClipId),
    Show(ShowId),
    Achieve(AchievementId),
}

/// Words for the backglass, with numbers to fill in.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Message(pub Vec<Piece>);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Piece {
    Words(String),
    Number(Quantity),
    /// What the rule has just scored.
    Points,
}

impl Rule {
    /// Whether it fires only in a turn that has drained or tilted.
    pub(crate) fn is_after_play(&self) -> bool {
        self.events.iter().all(|it| matches!(it, Event::Reached(Moment::Drain | Moment::Tilt)))
    }

    /// Whether it is one of a mode's own rules.
    pub(crate) fn is_inside(&self, mode: &ModeId) -> bool {
        matches!(self.conditions.first(), Some(Condition::Inside(own)) if own == mode)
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

impl Action {
    /// Whether it earns the player something, which a turn that has tilted cannot. The other actions
    /// still work then, so that rules can tidy up as their modes end.
    pub fn is_progress(&self, rules: &Rules) -> bool {
        matches!(
            self,
            Self::Bonus(_)
                | Self::Multiplier(_)
                | Self::Add(_, 1..)
                | Self::Award(_)
                | Self::Achieve(_)
        ) || matches!(self, Self::Set(..)) && !self.resets_counter(rules)
    }

    /// Whether it sets a counter to 0, or to what that starts at.
    pub fn resets_counter(&self, rules: &Rules) -> bool {
        let Self::Set(id, number) = self else { return false };
        *number == 0 || rules.counter(id).is_some_and(|counter| counter.start == *number)
    }
}

impl Comparison {
    /// The least and the most that pass against `number`. None does if the first is the greater.
    pub fn range(self, number: u64) -> [u64; 2] {
        match self {
            Self::AtLeast => [number, u64::MAX],
            Self::Below => number.checked_sub(1).map_or([1, 0], |most| [0, most]),
            Self::Equal => [number; 2],
        }
    }
}

impl Quantity {
    /// Those that every game has. A counter of the same id hides one.
    pub const BUILT_IN: [(&str, Self); 4] = [
        ("score", Self::Score),
        ("ball", Self::Ball),
        ("player", Self::Player),
        ("balls_in_play", Self::BallsInPlay),
    ];

    pub fn name(&self) -> &str {
        if let Self::Counter(id) = self {
            return &id.0;
        }
        Self::BUILT_IN.iter().find(|(_, it)| it == self).map_or("", |(name, _)| name)
    }
}

impl Named for Press {
    const NAMES: &[(&str, Self)] = &[
        ("left", Self(Button::Left)),
        ("right", Self(Button::Right)),
        ("plunger", Self(Button::Plunger)),
    ];
}

impl Named for Moment {
    const NAMES: &[(&str, Self)] = &[
        ("game_start", Self::GameStart),
        ("ball_start", Self::BallStart),
        ("skill_shot", Self::SkillShot),
        ("multiball_end", Self::MultiballEnd),
        ("tilt", Self::Tilt),
        ("drain", Self::Drain),
    ];
}

/// In the words of a rule's `when`.
impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hit(id) => write!(f, "hit {id}"),
            Self::Completed(id) => write!(f, "complete {id}"),
            Self::Shot(id) => write!(f, "shot {id}"),
            Self::Started(id) => write!(f, "start {id}"),
            Self::Stopped(id) => write!(f, "stop {id}"),
            Self::TimedOut(id) => write!(f, "timeout {id}"),
            Self::Changed(id) => write!(f, "change {id}"),
            Self::Pressed(button) => write!(f, "button {}", button.name()),
            Self::Timer(id) => write!(f, "timer of {id}"),
            Self::Prize(id, _) => write!(f, "award {id}"),
            Self::Reached(moment) => f.write_str(moment.name()),
        }
    }
}
