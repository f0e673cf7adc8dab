//! What the rules have done, for the debugger and for `simulate`.

use std::collections::{BTreeMap, VecDeque};

use bevy::prelude::*;

use crate::format::ids::RuleId;

/// The log keeps this many of its latest lines.
const LONGEST_LOG: usize = 300;

/// The rules engine writes here if this resource exists.
#[derive(Resource, Default)]
pub(crate) struct Journal {
    pub firings: BTreeMap<RuleId, u64>,
    /// The points that each part, rule or feature has given, by its id.
    pub points: BTreeMap<String, u64>,
    /// Every event and what came of it, if that is wanted.
    pub log: Option<VecDeque<LogLine>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LogLine {
    pub tone: Tone,
    pub words: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Event,
    Fired,
    /// A rule did not fire.
    Stopped,
    Said,
}

impl Journal {
    pub fn with_log() -> Self {
        Self { log: Some(VecDeque::new()), ..default() }
    }

    pub(super) fn count_firing(&mut self, rule: &RuleId) {
        *self.firings.entry(rule.clone()).or_default() += 1;
    }

    pub(super) fn count_points(&mut self, source: String, points: u64) {
        let sum = self.points.entry(source).or_default();
        *sum = sum.saturating_add(points);
    }

    pub(super) fn write(&mut self, tone: Tone, words: impl FnOnce() -> String) {
        if let Some(log) = &mut self.log {
            log.drain(..log.len().saturating_sub(LONGEST_LOG - 1));
            log.push_back(LogLine { tone, words: words() });
        }
    }
}
