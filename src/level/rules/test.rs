//! A level's own tests of its rules.

use super::{Action, Condition, Press};
use crate::format::ids::{PartId, Span};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Test {
    pub name: String,
    /// A step of the file that names several parts is several here.
    pub steps: Vec<(Span, TestStep)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum TestStep {
    Hit(PartId),
    Press(Press),
    /// In seconds.
    Wait(f64),
    Drain,
    Act(Vec<Action>),
    Expect(Vec<Condition>),
}
