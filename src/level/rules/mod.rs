//! The checked rules of a level.

mod features;
mod rule;
mod signals;
mod test;

use std::collections::HashSet;

pub use self::signals::Light;
pub(crate) use self::{features::*, rule::*, test::*};
pub use crate::audio::Jingle;
use crate::{
    format::ids::{AchievementId, CounterId, GoalId, ModeId, PartId},
    part::{Part, Switching},
    parts::Gate,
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
    pub combos: Vec<Combo>,
    pub groups: Vec<Group>,
    pub awards: Vec<Award>,
    /// Each combo, award and hurry-up has one too, of the same id.
    pub counters: Vec<Counter>,
    pub modes: Vec<Mode>,
    /// The title of each `[[goal]]`. Each is a rule too.
    pub achievements: Vec<(AchievementId, String)>,
    /// In the order of the file, with the rules inside modes and the prizes of awards.
    pub list: Vec<Rule>,
    /// The places in `list` of the rules that repeat.
    pub repeating: Vec<usize>,
    /// Whether any rule answers a button.
    pub hears_buttons: bool,
    /// The parts that some rule or test turns on or off.
    pub switched: HashSet<PartId>,
}

impl Rules {
    pub(crate) fn mode(&self, id: &ModeId) -> Option<&Mode> {
        self.modes.iter().find(|mode| mode.id == *id)
    }

    pub(crate) fn counter(&self, id: &CounterId) -> Option<&Counter> {
        self.counters.iter().find(|counter| counter.id == *id)
    }

    pub(crate) fn group(&self, id: &GoalId) -> Option<&Group> {
        self.groups.iter().find(|group| group.id == *id)
    }

    /// Whether a game can change how a part works.
    pub(crate) fn is_switched(&self, part: &Part) -> bool {
        match part.kind.switching() {
            Switching::Lights => false,
            Switching::Sinks | Switching::Idles => !part.on || self.switched.contains(&part.id),
            Switching::Always | Switching::OffWhenFired | Switching::DownWhenHit => true,
        }
    }

    /// Whether a game can take a part out of the ball's way.
    pub(crate) fn can_sink(&self, part: &Part) -> bool {
        self.is_switched(part) && part.kind.switching() != Switching::Idles
    }

    /// Whether a part is always in the ball's way, from both sides.
    pub(crate) fn is_fixed(&self, part: &Part) -> bool {
        !part.is::<Gate>() && !self.can_sink(part)
    }

    pub(crate) fn bank_of(&self, part: &PartId) -> Option<&Bank> {
        self.banks.iter().find(|bank| bank.parts.contains(part))
    }
}
