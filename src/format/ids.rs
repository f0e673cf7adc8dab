//! The names that a level gives things. A game keeps its state by name, so that it survives an edit.

use std::{fmt, ops::Range};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

macro_rules! ids {
    ($($(#[$attribute:meta])* $visibility:vis struct $name:ident;)*) => {$(
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        $visibility struct $name(pub(crate) String);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}

ids! {
    /// The `id` of a part or a ball, kept on its entity. A part that the level gives no id is named
    /// for its kind and its position, as in `bumper#2`.
    #[derive(Component, Reflect)]
    #[reflect(Component)]
    pub struct PartId;
    /// The id of a bank, a sequence, a combo or a group.
    pub(crate) struct FeatureId;
    pub(crate) struct CounterId;
    pub(crate) struct ModeId;
    /// The id of a `[[goal]]`.
    pub(crate) struct GoalId;
    pub(crate) struct ShowId;
    pub(crate) struct MusicId;
    pub(crate) struct ClipId;
    /// The id of a figure, a toy or a deck, any of which can carry art.
    pub(crate) struct FigureId;
    /// The id of a rule or a prize. A rule with no id is named like `rule#2`, and a prize for its
    /// award, like `mystery#2`.
    pub(crate) struct RuleId;
}

impl PartId {
    /// The id that every ball of the player's has.
    pub(crate) fn of_served_ball() -> Self {
        Self("ball#".into())
    }

    /// The id of the ball that this part keeps captive.
    pub(crate) fn captive(&self) -> Self {
        Self(format!("{self}#ball"))
    }

    /// The part that keeps this ball captive, if one does.
    pub(crate) fn captor(&self) -> Option<Self> {
        self.0.strip_suffix("#ball").map(|id| Self(id.into()))
    }

    /// The id as the file spells it.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// The bytes of the level's text that something came from. It takes no part in comparisons, so
/// two files that differ only in their layout give equal levels.
#[derive(Clone, Debug, Default)]
pub(crate) struct Span(pub Range<usize>);

impl Eq for Span {}

impl PartialEq for Span {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
