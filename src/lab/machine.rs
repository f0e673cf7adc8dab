//! A level in a headless `App`, run tick by tick.

use bevy::{math::DVec2, prelude::*};

use crate::{
    game::{self, Game, GamePlugin},
    level::{Level, Light, PartId},
    parts::cabinet::{Origin, spawn_ball},
    physics::{Button, Controls, Position, Settings, Spin, Velocity, run_ticks},
    table::{self, BallId, TickCount},
};

/// A table that runs only when told to. `docs/testing.md` shows how to write tests with it.
#[derive(Debug)]
pub struct Machine {
    app: App,
}

/// One ball at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BallState {
    /// Its number.
    pub id: BallId,
    /// Its entity.
    pub entity: Entity,
    /// Its centre, in mm.
    pub position: DVec2,
    /// Its velocity, in mm/s.
    pub velocity: DVec2,
    /// Its spin, in radians a second clockwise.
    pub spin: f64,
}

impl Machine {
    /// `level` as it starts, before the first tick.
    pub fn new(level: &Level) -> Self {
        Self::started(|world| game::start(world, level))
    }

    pub(super) fn started(start: impl FnOnce(&mut World)) -> Self {
        let mut app = App::new();
        start(app.add_plugins(GamePlugin).world_mut());
        Self { app }
    }

    /// Starts `level` again with only one of the player's balls, which has these components.
    pub(super) fn restart_with_one_ball(&mut self, level: &Level, motion: impl Bundle) -> Entity {
        let world = self.app.world_mut();
        game::start(world, level);
        // A captive ball is a piece of its part.
        let mut balls = world.query_filtered::<(Entity, &PartId), With<BallId>>();
        let free = balls.iter(world).filter(|(_, id)| id.captor().is_none()).map(|(ball, _)| ball);
        for ball in free.collect::<Vec<_>>() {
            world.despawn(ball);
        }
        spawn_ball(world, Origin::Plunger).insert(motion).id()
    }

    /// Runs one tick.
    pub fn tick(&mut self) {
        self.run_ticks(1);
    }

    /// Runs the whole number of ticks nearest to `seconds`.
    pub fn run(&mut self, seconds: f64) {
        self.run_ticks(self.ticks_in(seconds));
    }

    /// Runs until `done`, which is asked after every tick, but for at most `seconds`. Returns whether
    /// it was done.
    #[must_use]
    pub fn run_until(&mut self, seconds: f64, mut done: impl FnMut(&Self) -> bool) -> bool {
        (0..self.ticks_in(seconds)).any(|_| {
            self.tick();
            done(self)
        })
    }

    /// Holds a button down.
    pub fn press(&mut self, button: Button) {
        self.controls().set(button, true);
    }

    /// Lets a button go.
    pub fn release(&mut self, button: Button) {
        self.controls().set(button, false);
    }

    /// Holds a button for `seconds`, and lets it go.
    pub fn hold(&mut self, button: Button, seconds: f64) {
        self.press(button);
        self.run(seconds);
        self.release(button);
    }

    /// The controls for the next tick.
    pub fn controls(&mut self) -> &mut Controls {
        self.app.world_mut().resource_mut::<Controls>().into_inner()
    }

    /// How many ticks have run.
    pub fn ticks(&self) -> u64 {
        self.world().resource::<TickCount>().0
    }

    /// The balls on the table, by number.
    pub fn balls(&self) -> Vec<BallState> {
        let Some(mut query) =
            self.world().try_query::<(&BallId, Entity, &Position, &Velocity, &Spin)>()
        else {
            return Vec::new();
        };
        let mut balls: Vec<_> = query
            .iter(self.world())
            .map(|(&id, entity, at, velocity, spin)| BallState {
                id,
                entity,
                position: at.0,
                velocity: velocity.0,
                spin: spin.0,
            })
            .collect();
        balls.sort_by_key(|ball| ball.id);
        balls
    }

    /// The ball with the lowest number, if there is one on the table.
    pub fn ball(&self) -> Option<BallState> {
        self.balls().first().copied()
    }

    /// The score and the balls left. A sandbox has none.
    pub fn game(&self) -> Option<&Game> {
        self.world().get_resource()
    }

    /// How the lamp or the scoring part with this `id` is lit. In a sandbox none is.
    pub fn light(&self, id: &str) -> Light {
        let level = self.world().resource::<table::Table>().level();
        self.game().map_or(Light::Off, |game| game.light(level, &PartId(id.into())))
    }

    /// The entity of the part with this `id`.
    pub fn part(&self, id: &str) -> Option<Entity> {
        let mut parts = self.world().try_query::<(Entity, &PartId)>()?;
        parts.iter(self.world()).find(|(_, part)| part.as_str() == id).map(|(entity, _)| entity)
    }

    /// The messages of the last tick, such as [`Hit`](crate::physics::Hit).
    pub fn messages<M: Message>(&self) -> impl Iterator<Item = &M> {
        self.world()
            .get_resource::<Messages<M>>()
            .into_iter()
            .flat_map(Messages::iter_current_update_messages)
    }

    /// The world, for anything else.
    pub fn world(&self) -> &World {
        self.app.world()
    }

    /// The world, to change.
    pub fn world_mut(&mut self) -> &mut World {
        self.app.world_mut()
    }

    pub(super) fn run_ticks(&mut self, ticks: u64) {
        // Bevy notes every despawn until a frame ends, and here none does.
        self.app.world_mut().clear_trackers();
        run_ticks(self.app.world_mut(), ticks);
    }

    fn ticks_in(&self, seconds: f64) -> u64 {
        self.world().resource::<Settings>().ticks_in(seconds)
    }
}
