//! Events: what sets a rule off.

use std::fmt;

use super::references::SCORING;
use crate::{
    format::{
        ids::{CounterId, FeatureId, ModeId, PartId, RuleId},
        keys, numbers,
        values::*,
    },
    parts::kind::{Builder, Wanted},
    physics::Button,
};

keys! {
    /// The events that set a rule off. Any one will do.
    struct When {
        /// One of these scoring parts is hit.
        hit: Ids => "{scoring} is hit",
        /// One of these banks, sequences, combos or groups is completed.
        complete: Ids => "{bank sequence combo group} is completed",
        /// A lit shot of one of these groups is made.
        shot: Ids => "a lit shot of {group} is made",
        /// One of these modes starts.
        start: Ids => "{mode} starts",
        /// One of these modes ends, for any reason.
        stop: Ids => "{mode} ends",
        /// The time of one of these modes runs out.
        timeout: Ids => "{timed} runs out of time",
        /// One of these counters changes.
        change: Ids => "{counter combo award} changes",
        /// The player presses one of these buttons.
        button: Option<Several<Choice<Press>>> => "the button # is pressed",
        /// Its conditions have held for this long again.
        every: Option<numbers::Moment> => "another # have passed",
        /// The game reaches one of these points. `drain` is the end of a turn, before its bonus.
        event: Option<Several<Choice<Moment>>> => "the game reaches #",
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Event {
    Hit(PartId),
    Completed(FeatureId),
    /// A lit shot of this group is made.
    Shot(FeatureId),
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

impl Builder {
    pub(super) fn events(&mut self, keys: &When) -> Vec<Event> {
        let mut all: Vec<_> =
            self.parts_in(&keys.hit, SCORING).into_iter().map(Event::Hit).collect();
        all.extend(
            self.ids_in(&keys.complete, Wanted::Feature).map(FeatureId).map(Event::Completed),
        );
        all.extend(self.ids_in(&keys.shot, Wanted::Group).map(FeatureId).map(Event::Shot));
        all.extend(self.modes_in(&keys.start).map(Event::Started));
        all.extend(self.modes_in(&keys.stop).map(Event::Stopped));
        all.extend(self.modes_in(&keys.timeout).map(Event::TimedOut));
        all.extend(self.ids_in(&keys.change, Wanted::Counter).map(CounterId).map(Event::Changed));
        all.extend(
            keys.button
                .iter()
                .flat_map(|buttons| &buttons.0)
                .map(|button| Event::Pressed(button.0)),
        );
        all.extend(
            keys.event.iter().flat_map(|moments| &moments.0).map(|moment| Event::Reached(moment.0)),
        );
        all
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

/// Writes the event in the words of a rule's `when`.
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
