//! The physics plugin, ticked as a game ticks it.

use bevy::{math::DVec2, prelude::*};
use pinball::physics::{Ball, PhysicsPlugin, Position, Velocity, run_ticks};

use super::Engine;
use crate::scene::Scene;

struct Ours {
    app: App,
    balls: Vec<Entity>,
}

pub fn build(scene: &Scene) -> Box<dyn Engine> {
    let mut app = App::new();
    app.add_plugins(PhysicsPlugin).insert_resource(scene.settings);
    app.world_mut().spawn_batch(scene.walls.clone());
    let ball = Ball { radius: scene.settings.ball_radius };
    let balls = scene.balls.iter().map(|&(at, velocity)| (ball, Position(at), Velocity(velocity)));
    let balls = app.world_mut().spawn_batch(balls).collect();
    Box::new(Ours { app, balls })
}

impl Engine for Ours {
    fn run(&mut self, ticks: u64) {
        run_ticks(self.app.world_mut(), ticks);
    }

    fn positions(&self) -> Vec<DVec2> {
        self.balls
            .iter()
            .filter_map(|&ball| self.app.world().get::<Position>(ball))
            .map(|at| at.0)
            .collect()
    }
}
