//! Box2D 3, through its C interface.

use bevy::math::{DVec2, Vec2};
use boxdd_sys::ffi::*;

use super::{
    Engine,
    outline::{LENGTH_UNIT, Outline},
};
use crate::scene::Scene;

struct Box2d {
    world: b2WorldId,
    balls: Vec<b2BodyId>,
    seconds: f32,
}

fn vector(Vec2 { x, y }: Vec2) -> b2Vec2 {
    b2Vec2 { x, y }
}

pub fn build(scene: &Scene) -> Box<dyn Engine> {
    let settings = scene.settings;
    // SAFETY: each definition starts from Box2D's default, and what it points at outlives the call.
    unsafe {
        b2SetLengthUnitsPerMeter(LENGTH_UNIT);
        let world = b2CreateWorld(&b2WorldDef {
            gravity: vector(settings.gravity.as_vec2()),
            restitutionThreshold: 5.0,
            maximumLinearSpeed: settings.max_speed as f32,
            enableSleep: false,
            enableContinuous: true,
            ..b2DefaultWorldDef()
        });
        let made_of = |restitution: f64, friction: f64| b2ShapeDef {
            material: b2SurfaceMaterial {
                restitution: restitution as f32,
                friction: friction as f32,
                ..b2DefaultSurfaceMaterial()
            },
            ..b2DefaultShapeDef()
        };
        let ground = b2CreateBody(world, &b2DefaultBodyDef());
        for wall in &scene.walls {
            let shape = made_of(wall.surface().restitution, wall.surface().friction);
            match Outline::of(wall, scene) {
                Outline::Loop { points, .. } => {
                    let points: Vec<_> = points.into_iter().map(vector).collect();
                    let chain = b2ChainDef {
                        points: points.as_ptr(),
                        count: points.len() as i32,
                        materials: &shape.material,
                        materialCount: 1,
                        isLoop: true,
                        ..b2DefaultChainDef()
                    };
                    b2CreateChain(ground, &chain);
                }
                Outline::Capsules(ends, radius) => {
                    for (a, b) in ends {
                        if a.distance(b) <= 0.005 * LENGTH_UNIT {
                            b2CreateCircleShape(
                                ground,
                                &shape,
                                &b2Circle { center: vector(a), radius },
                            );
                        } else {
                            b2CreateCapsuleShape(
                                ground,
                                &shape,
                                &b2Capsule { center1: vector(a), center2: vector(b), radius },
                            );
                        }
                    }
                }
            }
        }
        let ball = |&(at, velocity): &(DVec2, DVec2)| {
            let body = b2BodyDef {
                type_: b2BodyType_b2_dynamicBody,
                position: vector(at.as_vec2()),
                linearVelocity: vector(velocity.as_vec2()),
                ..b2DefaultBodyDef()
            };
            let body = b2CreateBody(world, &body);
            let circle =
                b2Circle { center: vector(Vec2::ZERO), radius: settings.ball_radius as f32 };
            b2CreateCircleShape(body, &made_of(settings.ball_restitution, 0.0), &circle);
            body
        };
        Box::new(Box2d {
            world,
            balls: scene.balls.iter().map(ball).collect(),
            seconds: settings.tick_seconds() as f32,
        })
    }
}

// SAFETY, for each call below: the world and its bodies live until `drop`.
impl Engine for Box2d {
    fn run(&mut self, ticks: u64) {
        (0..ticks).for_each(|_| unsafe { b2World_Step(self.world, self.seconds, 1) });
    }

    fn positions(&self) -> Vec<DVec2> {
        let places = self.balls.iter().map(|&ball| unsafe { b2Body_GetPosition(ball) });
        places.map(|at| DVec2::new(at.x.into(), at.y.into())).collect()
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        unsafe { b2DestroyWorld(self.world) }
    }
}
