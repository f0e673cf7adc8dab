//! The tilt bob. Each nudge swings it, and it settles by itself.

use super::engine::RulesEngine;
use crate::level::{
    Jingle,
    rules::{Event, Moment},
};

/// The bob touches its ring when it swings further than this many nudges. So a nudge now and then
/// is free, and the third in a flurry is not.
const RING: f64 = 2.0;
/// The seconds in which the bob loses the swing of one nudge.
const SETTLING: f64 = 1.5;

/// Touches within this many seconds count as one.
const ONE_TOUCH: f64 = 0.3;

impl RulesEngine<'_, '_, '_> {
    pub fn nudge(&mut self) {
        if !self.game.is_live() {
            return;
        }
        let turn = &mut self.game.turn;
        turn.sway = (turn.sway + 1.0).min(RING + 1.0);
        if turn.sway <= RING || turn.warning_in > 0.0 {
            return;
        }
        (turn.warnings, turn.warning_in) = (turn.warnings.saturating_add(1), ONE_TOUCH);
        if turn.warnings <= self.rules.tilt_warnings {
            return self.announce("Careful", Jingle::Alarm);
        }
        (turn.is_tilted, turn.ball_save) = (true, 0.0);
        self.table.set_tilted(true);
        self.announce("Tilt", Jingle::Lament);
        self.raise(Event::Reached(Moment::Tilt));
    }

    pub fn steady(&mut self, seconds: f64) {
        let turn = &mut self.game.turn;
        turn.sway = (turn.sway - seconds / SETTLING).max(0.0);
        turn.warning_in = (turn.warning_in - seconds).max(0.0);
    }
}
