//! The short games that any table can be played as.

use serde::{Deserialize, Serialize};

use super::{Game, engine::RulesEngine, timers::ELAPSED};
use crate::level::Jingle;

/// The seconds that each player has in a game against the clock.
const TIME_LIMIT: f64 = 180.0;

/// A short game, with high scores of its own. None gives extra balls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Challenge {
    /// Each player has one ball.
    OneBall,
    /// Each player has three minutes, and as many balls as fit in them.
    ThreeMinutes,
}

impl Challenge {
    /// Its name for players. High scores are stored under it too, so it never changes.
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::OneBall => "One ball",
            Self::ThreeMinutes => "3 minutes",
        }
    }
}

impl Game {
    /// The seconds that the player who is up has left, in a game against the clock.
    pub fn time_left(&self) -> Option<f64> {
        let is_timed = self.challenge == Some(Challenge::ThreeMinutes);
        is_timed.then(|| (TIME_LIMIT - self.player().seconds_played).max(0.0))
    }

    /// Whether the player who is up gets another ball because they still have time.
    pub(super) fn has_time(&self) -> bool {
        self.time_left().is_some_and(|left| left > ELAPSED)
    }
}

impl RulesEngine<'_, '_, '_> {
    /// Counts a player's time. When it is up the flippers die and nothing scores, but the bonus is
    /// still paid.
    pub fn run_clock(&mut self, seconds: f64) {
        if self.game.has_time() && self.game.is_timing() {
            self.game.player_mut().seconds_played += seconds;
            if !self.game.has_time() {
                (self.game.turn.is_out_of_time, self.game.turn.ball_save) = (true, 0.0);
                self.table.set_tilted(true);
                self.announce("Time is up", Jingle::Lament);
            }
        }
    }
}
