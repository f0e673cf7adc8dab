//! A level's rules: when this happens, if that holds, do these.

use super::{Cue, Game, engine::RulesEngine};
use crate::{
    format::ids::CounterId,
    level::{
        Jingle, Level,
        rules::{Action, Condition, Event, Light},
    },
};

/// Rules that set each other off are cut short after this much work in one tick. An action counts
/// as one, and an event as the second number.
const MOST_WORK: usize = 20_000;
const EVENT_WORK: usize = 50;

/// The most balls in play, and the most in one lock.
const MOST_BALLS: u32 = 12;

impl Game {
    pub(crate) fn meets(&self, condition: &Condition, level: &Level) -> bool {
        let player = self.player();
        match condition {
            Condition::Running(mode, wanted) => player.is_running(&mode.0) == *wanted,
            Condition::On(id, wanted) => {
                level.part(id).is_some_and(|part| self.switch_of(part) != Light::Off) == *wanted
            }
            Condition::AtLeast(counter, least) => player.count(counter) >= *least,
            Condition::Below(counter, limit) => player.count(counter) < *limit,
            Condition::Multiball(wanted) => self.turn.is_multiball == *wanted,
        }
    }
}

impl RulesEngine<'_, '_, '_> {
    /// Answers each event that is waiting, and those that the answers raise.
    pub fn apply_rules(&mut self) {
        while let Some(event) = self.events.pop_front() {
            self.work += EVENT_WORK;
            if self.work > MOST_WORK {
                return self.events.clear();
            }
            let due = self.rules.list.iter().filter(|rule| {
                rule.events.contains(&event)
                    && rule.conditions.iter().all(|it| self.game.meets(it, self.level))
            });
            for rule in due.collect::<Vec<_>>() {
                self.work += rule.actions.len();
                rule.actions.iter().for_each(|action| self.act(action));
            }
        }
    }

    fn act(&mut self, action: &Action) {
        let gives_balls = self.game.is_live() && !self.table.has_run_out();
        let (player, turn) = self.game.player_and_turn();
        match action {
            Action::Score { points, times } => {
                let times = times.as_ref().map_or(1, |counter| player.count(counter));
                self.score(points.saturating_mul(times));
            }
            Action::Bonus(points) => turn.bonus = turn.bonus.saturating_add(*points),
            Action::Multiplier(more) => turn.boost = turn.boost.saturating_add(*more),
            Action::Set(counter, number) => self.count(counter, |_| *number),
            Action::Add(counter, more) => self.count(counter, |it| it.saturating_add_signed(*more)),
            Action::Switch(part, light) => drop(player.switched.insert(part.clone(), *light)),
            Action::Reset(bank) => self.reset(bank),
            Action::Stop(mode) => self.stop_mode(mode),
            Action::Start(mode) => self.start_mode(mode),
            Action::Say(words) => self.cue(Cue::Say(self.game.fill_in(words))),
            Action::Sound(jingle) => self.cue(Cue::Play(*jingle)),
            // These give balls, which a turn that has tilted, ended or run out cannot have.
            Action::Lock(_)
            | Action::Release(_)
            | Action::AddBalls(_)
            | Action::BallSave(_)
            | Action::ExtraBall
                if !gives_balls => {}
            Action::Lock(saucer) => {
                if player.locked_in(saucer) < MOST_BALLS && self.table.lock(saucer) {
                    *player.locked.entry(saucer.clone()).or_default() += 1;
                    self.table.queue_ball(false);
                }
            }
            Action::Release(saucer) => {
                let balls = player.locked.remove(saucer).unwrap_or(0).min(self.room_for_balls());
                self.table.release(saucer, balls);
                self.game.turn.is_multiball |= balls > 0;
            }
            Action::AddBalls(balls) => {
                turn.is_multiball |= *balls > 0;
                (0..self.room_for_balls().min(*balls)).for_each(|_| self.table.queue_ball(true));
            }
            Action::BallSave(seconds) => turn.ball_save = turn.ball_save.max(*seconds),
            Action::ExtraBall => {
                player.extra_balls = player.extra_balls.saturating_add(1);
                self.announce("Extra ball", Jingle::Jackpot);
            }
        }
    }

    pub fn room_for_balls(&self) -> u32 {
        MOST_BALLS.saturating_sub(self.table.balls_in_play())
    }

    fn count(&mut self, counter: &CounterId, change: impl Fn(u64) -> u64) {
        let number = self.game.player_mut().counters.entry(counter.clone()).or_default();
        if std::mem::replace(number, change(*number)) != *number {
            self.events.push_back(Event::Changed(counter.clone()));
        }
    }
}
