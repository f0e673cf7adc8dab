//! A player's turn: its start, ball saves, multiball, its bonus, and whose turn is next.

use super::{Cue, Phase, engine::RulesEngine, state::Turn};
use crate::{
    format::numerals::grouped,
    level::{
        Jingle,
        rules::{Event, Lasts, Moment},
    },
    parts::{cabinet::Origin, kind::Part},
    table::{BallLost, Loss},
};

/// The seconds between one turn and the next, if there is no bonus.
const PAUSE: f64 = 0.8;
/// The seconds between one turn and the next, if a bonus is shown.
const BONUS_PAUSE: f64 = 1.8;

/// How often in one turn a ball that escapes is put back.
const MOST_ESCAPES: usize = 5;

/// The seconds that a ball which hits nothing costs in a game against the clock.
const WASTED_BALL: f64 = 10.0;

impl RulesEngine<'_, '_, '_> {
    /// Sets the table for the player who is up, unless that has been done.
    pub fn begin_turn(&mut self) {
        if std::mem::replace(&mut self.game.turn.has_begun, true) {
            return;
        }
        let shots = &self.rules.skill_shots;
        if !shots.is_empty() {
            let chosen = (self.table.rng.fraction() * shots.len() as f64) as usize;
            self.game.turn.skill_shot = shots.get(chosen).cloned();
        }
        self.game.turn.ball_save = self.rules.ball_save;
        if !std::mem::replace(&mut self.game.player_mut().has_begun, true) {
            self.restart_groups(Lasts::Game);
            self.raise(Event::Reached(Moment::GameStart));
        }
        self.raise(Event::Reached(Moment::BallStart));
    }

    /// Notes a hit. The first of a turn starts its ball save, and may be a skill shot.
    pub fn launch(&mut self, part: &Part) {
        self.game.turn.is_launched = true;
        if self.game.turn.skill_shot.take().is_some_and(|shot| shot == part.id) {
            self.score(self.rules.skill_shot_score, &"skill shot");
            self.announce("Skill shot", Jingle::Award);
            self.events.push_back(Event::Reached(Moment::SkillShot));
        }
    }

    pub fn lose(&mut self, lost: &BallLost) {
        let may_save = self.room_for_balls() > 0 && !self.table.has_run_out();
        let is_live = self.game.is_live();
        let turn = &mut self.game.turn;
        if lost.how == Loss::Escaped {
            self.game.escapes = self.game.escapes.saturating_add(1);
            let earlier = turn.escapes.iter().filter(|&&origin| origin == lost.origin).count();
            if earlier < MOST_ESCAPES && (is_live || lost.origin != Origin::Plunger) {
                turn.escapes.push(lost.origin);
                self.table.serve_again(lost.origin);
            }
        } else if lost.origin == Origin::Plunger
            && turn.ball_save > 0.0
            && !turn.is_tilted
            && may_save
        {
            if !turn.is_multiball {
                turn.ball_save = 0.0;
            }
            self.table.queue_ball(true);
            self.announce("Ball saved", Jingle::Chime);
        }
    }

    pub fn run_turn(&mut self, seconds: f64) {
        let turn = &mut self.game.turn;
        if turn.is_launched {
            turn.ball_save = (turn.ball_save - seconds).max(0.0);
        }
        turn.pause -= seconds;
        if self.game.phase == Phase::BetweenBalls && turn.pause <= 0.0 {
            self.next_turn();
        }
    }

    /// Notices the end of a multiball, and of a turn.
    pub fn count_balls(&mut self) {
        if self.game.phase != Phase::Playing {
            return;
        }
        let is_multiball = self.table.balls_in_play() > 1;
        if std::mem::replace(&mut self.game.turn.is_multiball, is_multiball) && !is_multiball {
            self.raise(Event::Reached(Moment::MultiballEnd));
            self.forget(Lasts::Multiball);
            if self.table.balls_in_play() <= 1 {
                self.stop_multiball_modes();
            }
        } else if !is_multiball && self.work > 0 {
            // A rule may have started such a mode, and then found no balls to release.
            self.stop_multiball_modes();
        }
        self.game.turn.balls_in_play = self.table.balls_in_play();
        if self.game.turn.balls_in_play == 0 {
            self.end_turn();
        }
    }

    fn end_turn(&mut self) {
        self.game.phase = Phase::BetweenBalls;
        self.cut_delays_short(|_| true);
        self.raise(Event::Reached(Moment::Drain));
        self.game.turn.is_over = true;
        self.forget(Lasts::Ball);
        let (bonus, multiplier) = self.game.bonus();
        self.game.turn.pause = PAUSE;
        self.game.turn.ball_save = 0.0;
        if bonus > 0 && !self.game.turn.is_tilted {
            self.pay(bonus.saturating_mul(multiplier.into()), &"end-of-ball bonus");
            self.cue(Cue::Say(format!("Bonus {} × {multiplier}", grouped(bonus))));
            self.game.turn.pause = BONUS_PAUSE;
        }
        self.cue(Cue::TurnOver);
        if self.game.has_time() && !self.game.turn.is_launched {
            self.game.player_mut().seconds_played += WASTED_BALL;
        }
        let has_time = self.game.has_time();
        let player = self.game.player_mut();
        if player.extra_balls == 0 && !has_time {
            player.balls_left = player.balls_left.saturating_sub(1);
        }
        if self.game.players().iter().all(|player| player.balls_left == 0) {
            self.game.phase = Phase::Over;
        }
    }

    fn next_turn(&mut self) {
        // The drain itself may have delayed some rules.
        self.cut_delays_short(|_| true);
        self.apply_rules();
        let players = self.game.players().len();
        if self.game.player().extra_balls > 0 {
            self.game.player_mut().extra_balls -= 1;
            self.announce("Shoot again", Jingle::Award);
        } else if players > 1 && !self.game.has_time() {
            self.game.up = (self.game.up + 1) % players;
            self.cue(Cue::Say(format!("Player {}", self.game.up + 1)));
        }
        (self.game.phase, self.game.turn) = (Phase::Playing, Turn::default());
        self.table.set_tilted(false);
        self.table.queue_ball(false);
        self.begin_turn();
    }

    /// Drops the progress that lasts no longer than this.
    pub fn forget(&mut self, longest: Lasts) {
        self.stop_modes(longest);
        self.apply_rules();
        self.reset_banks(longest);
        self.restart_groups(longest);
        for counter in self.rules.counters.iter().filter(|counter| counter.lasts <= longest) {
            self.game.player_mut().counters.insert(counter.id.clone(), counter.start);
        }
    }
}
