//! rapier2d.

use bevy::math::{DVec2, Vec2};
use rapier2d::prelude::*;

use super::{
    Engine,
    outline::{LENGTH_UNIT, Outline, loop_indices},
};
use crate::scene::Scene;

struct Rapier {
    world: PhysicsWorld,
    balls: Vec<RigidBodyHandle>,
}

fn vector(point: Vec2) -> Vector {
    Vector::new(point.x, point.y)
}

pub fn build(scene: &Scene) -> Box<dyn Engine> {
    let (settings, mut world) = (scene.settings, PhysicsWorld::new());
    world.gravity = vector(settings.gravity.as_vec2());
    world.integration_parameters = IntegrationParameters {
        dt: settings.tick_seconds() as f32,
        min_ccd_dt: settings.tick_seconds() as f32 / 100.0,
        length_unit: LENGTH_UNIT,
        normalized_max_linear_velocity: settings.max_speed as f32 / LENGTH_UNIT,
        num_solver_iterations: 1,
        ..IntegrationParameters::default()
    };
    for wall in &scene.walls {
        let shapes = match Outline::of(wall, scene) {
            Outline::Loop { points, .. } => {
                let indices = Some(loop_indices(points.len()));
                vec![ColliderBuilder::oriented_polyline(
                    points.into_iter().map(vector).collect(),
                    indices,
                )]
            }
            Outline::Capsules(ends, radius) => ends
                .into_iter()
                .map(|(a, b)| ColliderBuilder::capsule_from_endpoints(vector(a), vector(b), radius))
                .collect(),
        };
        for shape in shapes {
            let shape = shape
                .restitution(wall.surface().restitution as f32)
                .friction(wall.surface().friction as f32);
            world
                .insert_collider(shape.restitution_combine_rule(CoefficientCombineRule::Max), None);
        }
    }
    let ball = |&(at, velocity): &(DVec2, DVec2)| {
        let body = RigidBodyBuilder::dynamic()
            .translation(vector(at.as_vec2()))
            .linvel(vector(velocity.as_vec2()));
        let shape = ColliderBuilder::ball(settings.ball_radius as f32)
            .restitution(settings.ball_restitution as f32);
        // Fast bodies are swept against fixed colliders anyway; making them bullets only costs more.
        world.insert(body.can_sleep(false), shape.friction(0.0)).0
    };
    let balls = scene.balls.iter().map(ball).collect();
    Box::new(Rapier { world, balls })
}

impl Engine for Rapier {
    fn run(&mut self, ticks: u64) {
        (0..ticks).for_each(|_| self.world.step());
    }

    fn positions(&self) -> Vec<DVec2> {
        let places = self.balls.iter().map(|&ball| self.world.bodies[ball].translation());
        places.map(|at| DVec2::new(at.x.into(), at.y.into())).collect()
    }
}
