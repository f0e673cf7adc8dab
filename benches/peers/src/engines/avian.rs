//! avian2d, with only its own schedules run.

use std::time::Duration;

use avian2d::prelude::*;
use bevy::{
    ecs::schedule::{ScheduleLabel, Schedules, SingleThreadedExecutor},
    math::DVec2,
    prelude::*,
};

use super::{
    Engine,
    outline::{Outline, loop_indices},
};
use crate::scene::Scene;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Step;

struct Avian {
    app: App,
    balls: Vec<Entity>,
    tick: Duration,
}

pub fn build(scene: &Scene) -> Box<dyn Engine> {
    let (settings, mut app) = (scene.settings, App::new());
    app.add_plugins((
        MinimalPlugins,
        TransformPlugin,
        PhysicsPlugins::new(Step).with_length_unit(1000.0),
    ))
    .insert_resource(Gravity(settings.gravity.as_vec2()))
    .insert_resource(SubstepCount(1))
    .insert_resource(avian2d::dynamics::solver::SolverConfig {
        restitution_threshold: 0.005,
        ..default()
    })
    .finish();
    let world = app.world_mut();
    for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    let bounce = |restitution: f64| {
        Restitution::new(restitution as f32).with_combine_rule(CoefficientCombine::Max)
    };
    for wall in &scene.walls {
        let shapes = match Outline::of(wall, scene) {
            Outline::Loop { points, is_cabinet } => {
                let solid = (!is_cabinet && is_convex(&points))
                    .then(|| Collider::convex_hull(points.clone()))
                    .flatten();
                let indices = Some(loop_indices(points.len()));
                vec![solid.unwrap_or_else(|| Collider::polyline(points, indices))]
            }
            Outline::Capsules(ends, radius) => {
                ends.into_iter().map(|(a, b)| Collider::capsule_endpoints(radius, a, b)).collect()
            }
        };
        for shape in shapes {
            world.spawn((
                RigidBody::Static,
                shape,
                bounce(wall.surface().restitution),
                Friction::new(wall.surface().friction as f32),
            ));
        }
    }
    let ball = |&(at, velocity): &(DVec2, DVec2)| {
        let body =
            (RigidBody::Dynamic, Collider::circle(settings.ball_radius as f32), SleepingDisabled);
        let motion = (
            Transform::from_translation(at.as_vec2().extend(0.0)),
            LinearVelocity(velocity.as_vec2()),
        );
        world.spawn((body, motion, bounce(settings.ball_restitution), Friction::ZERO)).id()
    };
    let balls = scene.balls.iter().map(ball).collect();
    app.update();
    Box::new(Avian { app, balls, tick: Duration::from_secs_f64(settings.tick_seconds()) })
}

fn is_convex(points: &[Vec2]) -> bool {
    let at = |index: usize| points[index % points.len()];
    (0..points.len())
        .all(|index| (at(index + 1) - at(index)).perp_dot(at(index + 2) - at(index + 1)) >= 0.0)
}

impl Engine for Avian {
    fn run(&mut self, ticks: u64) {
        for _ in 0..ticks {
            self.app.world_mut().resource_mut::<Time>().advance_by(self.tick);
            self.app.world_mut().run_schedule(Step);
        }
    }

    fn positions(&self) -> Vec<DVec2> {
        self.balls
            .iter()
            .filter_map(|&ball| self.app.world().get::<Position>(ball))
            .map(|at| at.0.as_dvec2())
            .collect()
    }
}
