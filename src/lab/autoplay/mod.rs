//! A player that sees where the balls are and works the buttons, as late and as roughly as a person.

mod aim;
mod hand;

use bevy::{math::DVec2, prelude::*};
use fastrand::Rng;

use self::{aim::Aims, hand::Hand};
use super::{
    Fan,
    skill::{Skill, Traits},
};
use crate::{
    game::Game,
    level::Level,
    parts::{Shooter, cabinet::Origin},
    physics::{Button, Controls, Layer, Position, Velocity, all_balls},
    table::{PartIndex, TickCount},
};

/// The seconds between two looks at the table.
const GLANCE: f64 = 0.01;
/// A change of a ball's velocity, in mm/s, that takes the autoplayer by surprise.
const JOLT: f64 = 450.0;

/// The least time between two taps while it makes a choice, in seconds.
const PONDERING: f64 = 0.4;

/// A ball as the autoplayer last saw it.
#[derive(Clone, Copy)]
struct Seen {
    entity: Entity,
    layer: Layer,
    at: DVec2,
    velocity: DVec2,
    jolted_at: f64,
}

/// What both hands know at one glance.
struct Moment<'a> {
    now: f64,
    traits: Traits,
    balls: &'a [Seen],
    level: &'a Level,
    game: Option<&'a Game>,
    repeat: Option<PartIndex>,
    rng: &'a mut Rng,
}

/// Plays a table through its [`Controls`]: it plunges, flips, cradles and aims.
pub struct Autoplayer {
    level: Level,
    traits: Traits,
    flails: bool,
    /// The part that it shoots whenever it can, whatever the rules ask for.
    pub(super) repeat: Option<PartIndex>,
    rng: Rng,
    hands: [Hand; 2],
    plungers: Vec<Shooter>,
    balls: Vec<Seen>,
    query: Option<
        QueryState<(Entity, &'static Origin, &'static Layer, &'static Position, &'static Velocity)>,
    >,
    first_tick: Option<u64>,
    next_glance: u64,
    /// The times at which the plunger is pulled and let go, in seconds.
    plunge: [f64; 2],
}

impl Autoplayer {
    /// A player for one game of `level`. It aims by the `fans` of shots, and with an empty list it
    /// flips without aiming.
    pub fn new(level: &Level, fans: &[Fan], skill: Skill, seed: u64) -> Self {
        Self {
            level: level.clone(),
            traits: skill.traits(),
            flails: skill == Skill::Flail,
            repeat: None,
            rng: Rng::with_seed(seed),
            hands: [Button::Left, Button::Right]
                .map(|button| Hand::new(Aims::of(level, fans, button, skill))),
            plungers: level.plungers().copied().collect(),
            balls: Vec::new(),
            query: None,
            first_tick: None,
            next_glance: 0,
            plunge: [f64::MIN; 2],
        }
    }

    /// The controls for the next tick, and how many ticks they can be left for.
    pub fn controls(&mut self, world: &mut World) -> (Controls, u64) {
        let (settings, count) = (self.level.settings(), world.resource::<TickCount>().0);
        let tick = count - *self.first_tick.get_or_insert(count);
        let now = tick as f64 / settings.tick_rate;
        if tick >= self.next_glance {
            self.next_glance = tick + settings.ticks_in(GLANCE).max(1);
            self.look(world, now);
            let (traits, game) = (self.traits, world.get_resource());
            let mut moment = Moment {
                now,
                traits,
                balls: &self.balls,
                level: &self.level,
                game,
                repeat: self.repeat,
                rng: &mut self.rng,
            };
            let act = if self.flails { Hand::flail } else { Hand::decide };
            self.hands.iter_mut().for_each(|hand| act(hand, &mut moment));
        }
        let mut controls = Controls::default();
        let mut next = self.next_glance;
        let [left, right] = &self.hands;
        for (button, times) in [
            (Button::Left, left.press),
            (Button::Right, right.press),
            (Button::Plunger, self.plunge),
        ] {
            let [down, up] = times.map(|time| (time * settings.tick_rate) as u64);
            controls.set(button, (down..up).contains(&tick));
            next = [down, up].into_iter().filter(|&change| change > tick).fold(next, u64::min);
        }
        (controls, next - tick)
    }

    /// The ball and the part of each flip that it has aimed since it was last asked.
    pub(super) fn take_attempts(&mut self) -> impl Iterator<Item = (Entity, PartIndex)> {
        self.hands.iter_mut().filter_map(|hand| hand.attempt.take())
    }

    /// Taps a button now and then while a saucer holds the ball, as the rules may offer a choice.
    fn choose(&mut self, now: f64) {
        let [left, right] = &mut self.hands;
        let buttons = [&mut left.press, &mut right.press, &mut self.plunge];
        if buttons.iter().all(|[_, up]| now > up + PONDERING) && self.rng.f64() < GLANCE / PONDERING
        {
            let chosen = buttons.into_iter().nth(self.rng.usize(..3));
            chosen.into_iter().for_each(|press| *press = [now, now + 0.1]);
        }
    }

    fn look(&mut self, world: &mut World, now: f64) {
        let (known, mut is_held) = (self.balls.len(), false);
        for (entity, origin, layer, &Position(at), &Velocity(velocity)) in
            self.query.get_or_insert_with(|| world.query()).iter_many(world, all_balls(world))
        {
            is_held |= *layer == Layer::Sunk;
            if *origin == Origin::Plunger && matches!(layer, Layer::Playfield | Layer::Deck(_)) {
                let before = self.balls[..known].iter().find(|seen| seen.entity == entity);
                let steady = before.filter(|seen| seen.velocity.distance(velocity) < JOLT);
                let jolted_at = steady.map_or(now, |seen| seen.jolted_at);
                self.balls.push(Seen { entity, layer: *layer, at, velocity, jolted_at });
            }
        }
        self.balls.drain(..known);
        if is_held && self.balls.is_empty() && self.level.rules().hears_buttons {
            self.choose(now);
        }

        let radius = self.level.settings().ball_radius;
        let is_ready = |plunger: &&Shooter| {
            self.balls
                .iter()
                .any(|ball| ball.at.distance(plunger.at) < radius && ball.velocity.length() < 20.0)
        };
        if now > self.plunge[1] + 0.5
            && let Some(plunger) = self.plungers.iter().find(is_ready)
        {
            // A ball that is back so soon was not plunged hard enough.
            let weakest = if now < self.plunge[1] + 6.0 { 0.85 } else { 0.45 };
            let pull = weakest + (1.1 - weakest) * self.rng.f64();
            let start = now + self.traits.reaction + 0.4 * self.rng.f64();
            self.plunge = [start, start + pull * plunger.pull_time];
        }
    }
}
