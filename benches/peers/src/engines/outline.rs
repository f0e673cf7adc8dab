//! A wall in the form that the peers handle best.

use bevy::math::Vec2;
use pinball::physics::Wall;

use crate::scene::{Scene, encloses, is_loop};

/// At 1000, as millimetres would suggest, rapier's and Box2D's tolerances let balls through.
pub const LENGTH_UNIT: f32 = 100.0;

pub enum Outline {
    /// Wound so that the balls are on the right of it, with y up.
    Loop { points: Vec<Vec2>, is_cabinet: bool },
    /// Two ends each, and the radius of them all.
    Capsules(Vec<(Vec2, Vec2)>, f32),
}

impl Outline {
    pub fn of(wall: &Wall, scene: &Scene) -> Self {
        if !is_loop(wall) || wall.points().len() < 4 || wall.thickness() > 0.0 {
            let ends = wall.segments().map(|(a, b)| (a.as_vec2(), b.as_vec2()));
            return Self::Capsules(ends.collect(), wall.thickness() as f32 / 2.0);
        }
        let is_cabinet = scene.balls.first().is_some_and(|&(at, _)| encloses(wall, at));
        let anticlockwise = wall.segments().map(|(a, b)| a.perp_dot(b)).sum::<f64>() > 0.0;
        let mut points: Vec<_> = wall.points().iter().map(|point| point.as_vec2()).collect();
        if anticlockwise == is_cabinet {
            points.reverse();
        }
        Self::Loop { points, is_cabinet }
    }
}

/// The segments of a loop of `count` points.
pub fn loop_indices(count: usize) -> Vec<[u32; 2]> {
    (0..count as u32).map(|index| [index, (index + 1) % count as u32]).collect()
}
