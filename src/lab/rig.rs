//! A game in which no ball rolls unless it is shot, so that its rules see only what they are shown.

use bevy::{math::DVec2, prelude::*};

use super::shots::{self, Aim, Situation};
use crate::{
    format::ids::ModeId,
    game::{self, Game, GamePlugin, Journal, Phase, practice},
    level::{Level, rules::TestStep},
    parts::cabinet::{Captured, Origin, Trough},
    physics::{Controls, Layer, Position, Velocity, all_balls, run_ticks},
    table::{Fired, Table},
};

/// The seconds that the rules get to answer a step, in which their timers count once.
const BEAT: f64 = 0.01;

/// The longest wait for a ball to be served, in seconds.
const LONGEST_SERVE: f64 = 5.0;

/// Every ball in play waits here, under the playfield, unless it is in a saucer or on the plunger.
const PARKED: DVec2 = DVec2::ZERO;

pub(crate) struct RulesRig {
    /// The game's world. It is not an `App`, which cannot be kept in a resource.
    pub world: World,
    pub level: Level,
}

impl RulesRig {
    pub fn new(level: &Level) -> Self {
        let world = std::mem::take(App::new().add_plugins(GamePlugin).world_mut());
        let mut rig = Self { world, level: level.clone() };
        rig.restart();
        rig
    }

    pub fn restart(&mut self) {
        self.world.insert_resource(Journal::with_log());
        game::start(&mut self.world, &self.level);
        for ball in all_balls(&self.world).collect::<Vec<_>>() {
            if self.world.get(ball) != Some(&Origin::Plunger)
                && self.world.get::<Captured>(ball).is_none()
            {
                self.world.despawn(ball);
            }
        }
        practice::begin(&mut self.world);
        self.run(0.0);
    }

    /// Goes on with the same game on an edited level.
    pub fn swap_level(&mut self, level: &Level) {
        if self.level != *level {
            self.level = level.clone();
            game::swap_level(&mut self.world, level);
            self.park_balls();
        }
    }

    /// The game, or `None` in a sandbox.
    pub fn game(&self) -> Option<&Game> {
        self.world.get_resource()
    }

    /// # Errors
    ///
    /// With what was expected and what was found, if the step cannot be taken or does not hold.
    pub fn take(&mut self, step: &TestStep) -> Result<(), [String; 2]> {
        let no_game = || ["a game", "a sandbox, which has no `[[plunger]]`"].map(String::from);
        let game = self.game().ok_or_else(no_game)?;
        match step {
            TestStep::Expect(conditions) => {
                let unmet = conditions.iter().find(|condition| !game.meets(condition, &self.level));
                return unmet
                    .map_or(Ok(()), |condition| Err(game.shortfall(condition, &self.level)));
            }
            TestStep::Wait(seconds) => self.run(*seconds),
            TestStep::Hit(part) => {
                let ball = self.ball_in_play()?;
                self.park(ball, true);
                practice::hit(&mut self.world, part);
                self.run(0.0);
            }
            TestStep::Shoot(demand) => {
                let ball = self.ball_in_play()?;
                let aim = shots::meet(demand, &Situation::of(&self.world))?;
                if !self.shoot(ball, &aim) {
                    return Err([
                        format!("a shot at `{}`", demand.part),
                        "that the ball missed it".into(),
                    ]);
                }
            }
            TestStep::Press(button) => {
                for is_down in [true, false] {
                    self.world.resource_mut::<Controls>().set(button.0, is_down);
                    self.run(0.0);
                }
            }
            TestStep::Act(actions) => {
                self.launch();
                practice::act(&mut self.world, actions.clone());
                self.run(0.0);
            }
            TestStep::Drain => {
                let (ball, below) = (self.ball_in_play()?, 2.0 * self.level.size().with_x(0.0));
                self.world.entity_mut(ball).insert((Position(below), Layer::Sunk));
                self.run(BEAT);
                while self.game().is_some_and(|game| game.phase == Phase::BetweenBalls) {
                    self.run(BEAT);
                }
            }
        }
        Ok(())
    }

    /// Starts a mode that is not running, and stops one that is.
    pub fn toggle_mode(&mut self, id: &ModeId) {
        self.launch();
        practice::toggle_mode(&mut self.world, id);
        self.run(0.0);
    }

    /// Takes a turn's first ball off the plunger, if clocks would wait for it there.
    fn launch(&mut self) {
        let is_awaited = self.level.rules().modes.iter().any(|mode| mode.waits);
        if is_awaited
            && self.game().is_some_and(|game| game.phase == Phase::Playing && !game.is_timing())
            && let Ok(ball) = self.ball_in_play()
        {
            self.park(ball, true);
        }
    }

    /// Runs for `seconds`, and for at least one tick.
    pub fn run(&mut self, seconds: f64) {
        self.world.clear_trackers();
        for _ in 0..self.level.settings().ticks_in(seconds).max(1) {
            // The steps stand for a player's help.
            self.world.resource_mut::<Trough>().unaided = default();
            run_ticks(&mut self.world, 1);
            self.park_balls();
        }
    }

    /// Feeds a ball to a flipper and flips it, up to the part that is aimed at. Returns whether it got there.
    fn shoot(&mut self, ball: Entity, aim: &Aim) -> bool {
        let (settings, button) = (self.level.settings(), aim.delivery.button(&self.level));
        let held = aim.best_press()..aim.best_press() + settings.ticks_in(shots::HELD);
        let part = self.world.resource::<Table>().part(aim.part.as_str()).map(|part| part.entity);
        aim.set_toys(&mut self.world, 0.0);
        aim.delivery.start.release(&mut self.world, ball);
        let is_made = (0..held.start + settings.ticks_in(shots::LONGEST)).any(|tick| {
            self.world.resource_mut::<Controls>().set(button, held.contains(&tick));
            run_ticks(&mut self.world, 1);
            let others = Vec::from_iter(all_balls(&self.world).filter(|&other| other != ball));
            others.into_iter().for_each(|other| self.park(other, false));
            let mut fired = self.world.resource::<Messages<Fired>>().iter_current_update_messages();
            tick >= held.start && fired.any(|fired| Some(fired.part) == part)
        });
        self.world.resource_mut::<Controls>().set(button, false);
        self.park_balls();
        // The flipper falls before the next ball comes.
        self.run(shots::HELD);
        is_made
    }

    fn park_balls(&mut self) {
        for ball in all_balls(&self.world).collect::<Vec<_>>() {
            self.park(ball, false);
        }
    }

    fn ball_in_play(&mut self) -> Result<Entity, [String; 2]> {
        for _ in 0..(LONGEST_SERVE / BEAT) as u32 {
            if let Some(ball) =
                all_balls(&self.world).find(|&ball| self.world.get(ball) == Some(&Origin::Plunger))
            {
                return Ok(ball);
            }
            self.run(BEAT);
        }
        Err(["a ball in play", "the game over"].map(String::from))
    }

    fn park(&mut self, ball: Entity, is_launched: bool) {
        let (mut ball, radius) = (self.world.entity_mut(ball), self.level.settings().ball_radius);
        let Some((&layer, at)) = ball.get::<Layer>().zip(ball.get::<Position>()) else { return };
        let is_waiting = self.level.plungers().any(|plunger| plunger.at.distance(at.0) < radius);
        if layer != Layer::Sunk && !ball.contains::<Captured>() && (is_launched || !is_waiting) {
            ball.insert((Position(PARKED), Velocity::default(), Layer::Sunk));
        }
    }
}
