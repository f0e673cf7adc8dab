//! Modes, and their timers.

use std::fmt::Display;

use super::{Cue, conditions::LONGEST, engine::RulesEngine, timers::ELAPSED};
use crate::{
    format::ids::{CounterId, ModeId},
    level::{
        Jingle,
        rules::{Event, Lasts, Mode},
    },
};

impl RulesEngine<'_, '_, '_> {
    pub fn start_mode(&mut self, id: &ModeId) {
        let may_start = |mode: &&Mode| !self.game.turn.is_over || mode.lasts > Lasts::Ball;
        let Some(mode) = self.rules.mode(id).filter(may_start) else {
            return;
        };
        self.value_hurry_up(mode, mode.seconds);
        self.game.player_mut().paused.remove(id);
        let modes = &mut self.game.player_mut().modes;
        if let Some((_, left)) = modes.iter_mut().find(|(running, _)| running == id) {
            *left = mode.seconds;
            return;
        }
        modes.push((id.clone(), mode.seconds));
        mode.groups.iter().for_each(|group| self.light_group(group));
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
            self.game.player_mut().paused.remove(id);
            let groups = self.rules.mode(id).into_iter().flat_map(|mode| &mode.groups);
            for group in groups {
                if !self.game.is_lit_by_mode(self.rules, group) {
                    self.reset(group);
                }
            }
            self.events.push_back(Event::Stopped(id.clone()));
            self.cut_delays_short(|rule| rule.is_inside(id));
        }
    }

    /// Stops the modes that last no longer than this.
    pub fn stop_modes(&mut self, longest: Lasts) {
        for mode in self.rules.modes.iter().filter(|mode| mode.lasts <= longest) {
            self.stop_mode(&mode.id);
        }
    }

    /// Stops the modes that last for a multiball, and those that their ends start, while there is none.
    pub fn stop_multiball_modes(&mut self) {
        let (rules, mut is_due) = (self.rules, true);
        while is_due {
            self.stop_modes(Lasts::Multiball);
            self.apply_rules();
            let mut running = self.game.player().modes.iter().filter_map(|(id, _)| rules.mode(id));
            is_due = running.any(|mode| mode.lasts == Lasts::Multiball)
                && self.table.balls_in_play() <= 1;
        }
    }

    /// Changes a running mode's clock. Time that is added in its grace period counts from zero.
    pub fn add_time(&mut self, id: &ModeId, seconds: f64) {
        if let Some((_, Some(left))) =
            self.game.player_mut().modes.iter_mut().find(|(own, _)| own == id)
        {
            *left = if seconds > 0.0 {
                left.max(0.0) + seconds
            } else {
                (*left + seconds).max(left.min(0.0))
            }
            .min(LONGEST);
        }
    }

    pub fn pause(&mut self, id: &ModeId, is_paused: bool) {
        let player = self.game.player_mut();
        match is_paused && player.is_running(&id.0) {
            true => player.paused.insert(id.clone()),
            false => player.paused.remove(id),
        };
    }

    pub fn run_modes(&mut self, seconds: f64) {
        if !self.is_timing() {
            return;
        }
        let (rules, (player, turn), mut expired) =
            (self.rules, self.game.player_and_turn(), Vec::new());
        let may_wait = player
            .modes
            .iter()
            .any(|(id, left)| left.is_some() && rules.mode(id).is_some_and(|mode| mode.waits));
        turn.clocks_wait = may_wait && self.table.is_only_ball_idle(self.level);
        for (id, left) in &mut player.modes {
            let Some(left) = left else { continue };
            let (waits, grace) =
                rules.mode(id).map_or((false, 0.0), |mode| (mode.waits, mode.grace));
            if !(waits && turn.clocks_wait || player.paused.contains(id)) {
                *left -= seconds;
                expired.extend((*left + grace <= ELAPSED).then(|| id.clone()));
            }
        }
        for mode in self.rules.modes.iter().filter(|mode| mode.worth.is_some()) {
            let running = self.game.player().modes.iter().find(|(id, _)| *id == mode.id);
            self.value_hurry_up(mode, running.and_then(|(_, left)| *left));
        }
        for id in expired {
            self.stop_mode(&id);
            self.raise(Event::TimedOut(id));
        }
    }

    /// Scores the number in a counter, or what a running hurry-up is worth.
    pub fn collect(&mut self, id: &CounterId, source: &dyn Display) {
        let hurry_up = ModeId(id.0.clone());
        if self.rules.mode(&hurry_up).is_none() || self.game.player().is_running(&id.0) {
            self.score(self.game.player().count(id), source);
            self.stop_mode(&hurry_up);
        }
    }

    /// Sets a hurry-up's worth, which falls steadily in whole tens. That raises no event.
    fn value_hurry_up(&mut self, mode: &Mode, left: Option<f64>) {
        if let (Some([first, last]), Some(seconds), Some(left)) = (mode.worth, mode.seconds, left) {
            let passed = if left < seconds { 1.0 - left.max(0.0) / seconds } else { 0.0 };
            let fallen = ((first as f64 - last as f64) * passed / 10.0).round() * 10.0;
            let worth = ((first as f64 - fallen) as u64).clamp(first.min(last), first.max(last));
            self.game.player_mut().counters.insert(mode.counter(), worth);
        }
    }
}
