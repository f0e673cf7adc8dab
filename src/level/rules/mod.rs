//! A level's rules. Each file has the keys of one piece of them, its checks, and its checked type.
//!
//! A *feature* is a bank, a sequence, a combo or a group: shots that can be completed.

mod action;
mod award;
mod bank;
mod combo;
mod condition;
mod counter;
mod event;
mod group;
mod lasts;
mod light;
mod lists;
mod message;
mod mode;
mod operand;
mod references;
mod rule;
mod sequence;
mod test;

use std::collections::HashSet;

pub use self::light::Light;
pub(crate) use self::{
    action::Action,
    award::{Award, PrizeOrder},
    bank::Bank,
    combo::Combo,
    condition::{Comparison, Condition},
    counter::Counter,
    event::{Event, Moment, Press},
    group::Group,
    lasts::Lasts,
    lists::{GameKeys, RuleLists},
    message::{Message, Piece},
    mode::Mode,
    operand::{Operand, Quantity},
    references::BLINKABLE,
    rule::Rule,
    sequence::Sequence,
    test::{ShotDemand, Test, TestStep},
};
pub use crate::media::audio::Jingle;
use crate::{
    format::ids::{CounterId, FeatureId, GoalId, ModeId, PartId},
    parts::{
        Gate,
        kind::{Part, Switching},
    },
};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Rules {
    /// The balls that each player gets.
    pub balls: u32,
    /// The length of the ball save, in seconds.
    pub ball_save: f64,
    pub tilt_warnings: u32,
    pub skill_shots: Vec<PartId>,
    pub skill_shot_score: u64,
    pub banks: Vec<Bank>,
    pub sequences: Vec<Sequence>,
    pub combos: Vec<Combo>,
    pub groups: Vec<Group>,
    pub awards: Vec<Award>,
    /// The counters. Each combo, award and hurry-up has one too, with its own id.
    pub counters: Vec<Counter>,
    pub modes: Vec<Mode>,
    /// The title of each `[[goal]]`. Each is a rule too.
    pub goals: Vec<(GoalId, String)>,
    /// Every rule in the order of the file, with those inside modes and the prizes of awards.
    pub list: Vec<Rule>,
    /// The indices in `list` of the rules that repeat.
    pub repeating: Vec<usize>,
    /// Whether any rule answers a button.
    pub hears_buttons: bool,
    /// The parts that some rule or test turns on or off.
    pub switched: HashSet<PartId>,
    /// The parts that some rule or mode gives a colour.
    pub colored: HashSet<PartId>,
}

impl Rules {
    pub(crate) fn mode(&self, id: &ModeId) -> Option<&Mode> {
        self.modes.iter().find(|mode| mode.id == *id)
    }

    pub(crate) fn counter(&self, id: &CounterId) -> Option<&Counter> {
        self.counters.iter().find(|counter| counter.id == *id)
    }

    pub(crate) fn group(&self, id: &FeatureId) -> Option<&Group> {
        self.groups.iter().find(|group| group.id == *id)
    }

    /// The lamps and the shots that a mode lights, some of them only while they are a group's lit shots.
    pub(crate) fn lamps_of<'a>(&'a self, mode: &'a Mode) -> impl Iterator<Item = &'a PartId> {
        let groups = mode.groups.iter().filter_map(|id| self.group(id));
        mode.blink.iter().chain(groups.flat_map(|group| group.shots.iter().chain(&group.lamps)))
    }

    fn colorable(&self) -> impl Iterator<Item = &PartId> {
        let actions = self.list.iter().flat_map(|rule| &rule.actions);
        let by_rules = actions
            .filter_map(|action| if let Action::Color(id, _) = action { Some(id) } else { None });
        let modes = self.modes.iter().filter(|mode| mode.color.is_some());
        by_rules.chain(modes.flat_map(|mode| self.lamps_of(mode)))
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
