//! How long a piece of a player's progress is kept.

use crate::format::values::Named;

/// How long a piece of a player's progress is kept, from the shortest to the longest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Lasts {
    Multiball,
    Ball,
    Game,
}

impl Named for Lasts {
    const NAMES: &[(&str, Self)] =
        &[("game", Self::Game), ("ball", Self::Ball), ("multiball", Self::Multiball)];
}
