//! Controls that would end a game or stop it from ranking, and so must be held.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, math::DVec2, prelude::*};

use super::{
    bindings::Action,
    debug_aids::DebugAids,
    state::{Pace, Session},
};
use crate::game::{Game, Phase};

/// How long a control is held before it acts.
const HOLD: Duration = Duration::from_millis(800);
/// How long the player is told of a hold after they have let go too soon.
const REMINDER: Duration = Duration::from_millis(1500);

/// What a hold is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Purpose {
    Act(Action),
    /// Picking up the ball at this place on the table, which was pressed at this pixel. The table waits,
    /// so that the ball is still there.
    Grab {
        place: DVec2,
        pixel: Vec2,
    },
}

/// The latest hold, with the real time of its start or its end.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Hold {
    #[default]
    None,
    Held(Purpose, Duration),
    Dropped(Purpose, Duration),
}

impl Hold {
    pub fn purpose(self) -> Option<Purpose> {
        if let Self::Held(purpose, _) = self { Some(purpose) } else { None }
    }

    /// What the player should be told of, and how much of its hold is done, from 0 to 1.
    pub fn progress(self, now: Duration) -> Option<(Purpose, f32)> {
        match self {
            Self::Held(purpose, since) => {
                Some((purpose, (now - since).div_duration_f32(HOLD).min(1.0)))
            }
            Self::Dropped(purpose, at) if now < at + REMINDER => Some((purpose, 0.0)),
            Self::Dropped(..) | Self::None => None,
        }
    }

    /// A hold that has lasted long enough counts, even if one slow frame brings its end as well.
    pub(super) fn is_done(self, now: Duration) -> bool {
        matches!(self, Self::Held(_, since) if now - since >= HOLD)
    }

    pub(super) fn let_go(&mut self, now: Duration) {
        if let Some(purpose) = self.purpose() {
            *self = Self::Dropped(purpose, now);
        }
    }
}

/// What the player has to lose.
#[derive(SystemParam)]
pub(super) struct Stakes<'w> {
    session: Res<'w, State<Session>>,
    pace: Option<Res<'w, State<Pace>>>,
    game: Option<Res<'w, Game>>,
    aids: Res<'w, DebugAids>,
}

impl Stakes<'_> {
    fn own_game(&self) -> Option<&Game> {
        self.game.as_deref().filter(|_| *self.session == Session::Play)
    }

    pub fn has_game(&self) -> bool {
        self.own_game().is_some_and(Game::is_under_way)
    }

    pub fn has_rank(&self) -> bool {
        self.own_game().is_some_and(|game| game.ranks && game.phase != Phase::Over)
    }

    pub fn needs_hold(&self, action: Action) -> bool {
        let is_paused = self.pace.as_ref().is_some_and(|pace| **pace == Pace::Paused);
        let is_leaving = matches!(action, Action::NewGame | Action::NextLevel);
        let is_help = action == Action::SlowMotion && !self.aids.slow_motion
            || action == Action::Step && is_paused;
        is_leaving && self.has_game() || is_help && self.has_rank()
    }
}
