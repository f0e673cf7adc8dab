//! A level's rules: when this happens, if that holds, do these.

use std::fmt::Display;

use bevy::color::ColorToPacked;

use super::{Cue, Tone, engine::RulesEngine};
use crate::{
    format::{ids::CounterId, numerals::grouped},
    level::{
        Jingle,
        rules::{Action, Condition, Event, Moment, Rule},
    },
};

/// Rules that set each other off are cut short after this much work in one tick. An action counts
/// as 1.
pub(super) const MOST_WORK: usize = 20_000;
/// The work that an event counts as.
const EVENT_WORK: usize = 50;

/// The most balls in play, and the most in one lock.
const MOST_BALLS: u32 = 12;

impl RulesEngine<'_, '_, '_> {
    /// Answers each event that is waiting, and those that the answers raise.
    pub fn apply_rules(&mut self) {
        while let Some(event) = self.events.pop_front() {
            self.work += EVENT_WORK;
            if self.work > MOST_WORK {
                self.log(Tone::Stopped, |_| "rules that set each other off are cut short".into());
                return self.events.clear();
            }
            self.log(Tone::Event, |game| {
                let Event::Changed(id) = &event else { return event.to_string() };
                format!("{event} to {}", grouped(game.player().count(id)))
            });
            self.game.turn.balls_in_play = self.table.balls_in_play();
            let rules = self.rules.list.iter().filter(|rule| rule.events.contains(&event));
            // A prize's conditions were tested as it was drawn.
            let is_drawn = matches!(event, Event::Prize(..));
            let verdicts = rules.map(|rule| {
                (rule, self.game.unmet(rule, &event, self.level).filter(|_| !is_drawn))
            });
            let verdicts: Vec<_> = verdicts.collect();
            for &(rule, unmet) in &verdicts {
                unmet.into_iter().for_each(|unmet| self.log_unmet(rule, unmet));
            }
            self.is_answering_tilt = event == Event::Reached(Moment::Tilt);
            for (rule, _) in verdicts.into_iter().filter(|(_, unmet)| unmet.is_none()) {
                match rule.after {
                    Some(seconds) => self.delay(rule, seconds),
                    None => self.fire(rule),
                }
            }
            self.is_answering_tilt = false;
        }
    }

    fn log_unmet(&mut self, rule: &Rule, unmet: &Condition) {
        let level = self.level;
        self.log(Tone::Stopped, |game| {
            let [wanted, found] = game.shortfall(unmet, level);
            format!("{} needs {wanted}, found {found}", rule.id)
        });
    }

    pub fn fire(&mut self, rule: &Rule) {
        self.log(Tone::Fired, |_| format!("{} fires", rule.id));
        self.journal.iter_mut().for_each(|journal| journal.count_firing(&rule.id));
        self.act(&rule.actions, &rule.id);
    }

    /// Carries out some actions. The journal credits their points to `source`.
    pub fn act(&mut self, actions: &[Action], source: &dyn Display) {
        let before = self.game.score();
        self.work += actions.len();
        actions.iter().for_each(|action| self.take(action, source, before));
    }

    fn take(&mut self, action: &Action, source: &dyn Display, score_before: u64) {
        if self.is_forfeit() && !self.is_answering_tilt && action.is_progress(&self.rules.counters)
        {
            return;
        }
        let gives_balls = self.game.is_live() && !self.table.has_run_out();
        let is_challenge = self.game.challenge.is_some();
        let game = &mut *self.game;
        match action {
            Action::Score { points, times } => {
                let times = times.as_ref().map_or(1, |quantity| game.number(quantity));
                self.score(self.game.amount(points).saturating_mul(times), source);
            }
            Action::Collect(counter) => self.collect(counter, source),
            Action::Bonus(points) => {
                game.turn.bonus = game.turn.bonus.saturating_add(game.amount(points))
            }
            Action::Multiplier(more) => {
                game.turn.boost = game.turn.boost.saturating_add(narrowed(game.amount(more)))
            }
            Action::Playfield(times) => game.turn.playfield = Some(game.amount(times).max(1)),
            Action::Set(counter, number) => {
                let number = game.change(number);
                self.count(counter, |_| number);
            }
            Action::Add(counter, more) => {
                let more = game.change(more);
                self.count(counter, |number| number + more);
            }
            Action::Switch(part, light) => {
                game.player_mut().switched.insert(part.clone(), *light);
            }
            Action::Color(part, color) => {
                game.player_mut().colors.insert(part.clone(), color.to_u8_array());
            }
            Action::Reset(feature) => self.reset(feature),
            Action::Light(group) => self.light_group(group),
            Action::Stop(mode) => self.stop_mode(mode),
            Action::Start(mode) => self.start_mode(mode),
            Action::AddTime(mode, seconds) => self.add_time(mode, self.game.seconds(seconds)),
            Action::Pause(mode, is_paused) => self.pause(mode, *is_paused),
            Action::Award(award) => self.award(award),
            Action::Hold(saucer) => self.table.hold(saucer, true),
            Action::Eject(saucer) => self.table.hold(saucer, false),
            Action::Say(message) => {
                game.turn.balls_in_play = self.table.balls_in_play();
                self.cue(Cue::Say(self.game.fill_in(message, self.game.score() - score_before)));
            }
            Action::Sound(jingle) => self.cue(Cue::Play(*jingle)),
            Action::Play(clip) => self.cue(Cue::Clip(clip.0.clone())),
            Action::Show(show) => self.cue(Cue::Show(show.0.clone())),
            Action::MeetGoal(goal) => self.cue(Cue::Goal(goal.0.clone())),
            _ if !gives_balls && action.key_that_gives_balls().is_some() => {}
            Action::Lock(saucer) => {
                let player = game.player_mut();
                if player.locked_in(saucer) < MOST_BALLS && self.table.lock(saucer) {
                    *player.locked.entry(saucer.clone()).or_default() += 1;
                    self.table.queue_ball(false);
                }
            }
            Action::Release(saucer) => {
                let balls =
                    game.player_mut().locked.remove(saucer).unwrap_or(0).min(self.room_for_balls());
                self.table.release(saucer, balls);
                self.game.turn.is_multiball |= balls > 0;
            }
            Action::AddBalls(balls) => {
                let balls = narrowed(game.amount(balls));
                game.turn.is_multiball |= balls > 0;
                (0..self.room_for_balls().min(balls)).for_each(|_| self.table.queue_ball(true));
            }
            Action::BallSave(seconds) => {
                game.turn.ball_save = game.turn.ball_save.max(game.seconds(seconds))
            }
            Action::ExtraBall if is_challenge => {}
            Action::ExtraBall => {
                let player = game.player_mut();
                player.extra_balls = player.extra_balls.saturating_add(1);
                self.announce("Extra ball", Jingle::Jackpot);
            }
        }
    }

    pub fn room_for_balls(&self) -> u32 {
        MOST_BALLS.saturating_sub(self.table.balls_in_play())
    }

    pub fn count(&mut self, id: &CounterId, change: impl Fn(i128) -> i128) {
        let Some(counter) = self.rules.counter(id) else { return };
        let number = self.game.player_mut().counters.entry(id.clone()).or_default();
        if std::mem::replace(number, counter.fit(change((*number).into()))) != *number {
            self.events.push_back(Event::Changed(id.clone()));
        }
    }
}

fn narrowed(number: u64) -> u32 {
    number.try_into().unwrap_or(u32::MAX)
}
