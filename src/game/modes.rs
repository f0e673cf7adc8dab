//! Modes, and their timers.

use super::{Cue, Phase, engine::RulesEngine};
use crate::{
    format::ids::ModeId,
    level::{
        Jingle,
        rules::{Event, Lasts},
    },
};

impl RulesEngine<'_, '_, '_> {
    pub fn start_mode(&mut self, id: &ModeId) {
        let Some(mode) = self.rules.mode(id) else {
            return;
        };
        let modes = &mut self.game.player_mut().modes;
        if let Some((_, left)) = modes.iter_mut().find(|(running, _)| running == id) {
            *left = mode.seconds;
            return;
        }
        modes.push((id.clone(), mode.seconds));
        self.events.push_back(Event::Started(id.clone()));
        self.cue(Cue::ModeStarted(id.0.clone()));
        if let Some(title) = &mode.title {
            self.announce(title, Jingle::Fanfare);
        }
    }

    pub fn stop_mode(&mut self, id: &ModeId) {
        let modes = &mut self.game.player_mut().modes;
        if let Some(place) = modes.iter().position(|(running, _)| running == id) {
            modes.remove(place);
            self.events.push_back(Event::Stopped(id.clone()));
        }
    }

    /// Stops the modes that last no longer than this.
    pub fn stop_modes(&mut self, longest: Lasts) {
        for mode in self.rules.modes.iter().filter(|mode| mode.lasts <= longest) {
            self.stop_mode(&mode.id);
        }
    }

    /// Timers run from a turn's first hit to its drain, so that no time is lost between balls.
    pub fn run_modes(&mut self, seconds: f64) {
        if !self.game.turn.is_launched || self.game.phase != Phase::Playing {
            return;
        }
        let mut expired = Vec::new();
        for (id, left) in &mut self.game.player_mut().modes {
            *left = left.map(|left| left - seconds);
            expired.extend(left.is_some_and(|left| left <= 1e-9).then(|| id.clone()));
        }
        for id in expired {
            self.stop_mode(&id);
            self.raise(Event::TimedOut(id));
        }
    }
}
