//! The views that a player chooses among.

use crate::player::{layout::Layout, preferences::Preferences};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum View {
    Player,
    Whole,
    Follow,
}

impl View {
    /// The view that is chosen for this layout's window. Only a wide one has the player's view.
    pub fn chosen(preferences: &Preferences, layout: &Layout) -> Self {
        match (preferences.perspective && Layout::is_wide(layout.window), preferences.follows_ball)
        {
            (true, _) => Self::Player,
            (false, true) => Self::Follow,
            (false, false) => Self::Whole,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Player => "Player",
            Self::Whole => "Full table",
            Self::Follow => "Follow",
        }
    }

    /// Returns the change of settings that steps on to the next view, or `back` to the one before.
    pub fn step(
        preferences: &Preferences,
        layout: &Layout,
        back: bool,
    ) -> impl Fn(&mut Preferences) + use<> {
        let is_wide = Layout::is_wide(layout.window);
        let next = match (Self::chosen(preferences, layout), back) {
            (Self::Follow, false) | (Self::Whole, true) if is_wide => Self::Player,
            (Self::Player, false) | (Self::Follow, _) => Self::Whole,
            (Self::Player, true) | (Self::Whole, _) => Self::Follow,
        };
        move |settings| {
            settings.follows_ball = next != Self::Whole;
            if is_wide {
                settings.perspective = next == Self::Player;
            }
        }
    }
}
