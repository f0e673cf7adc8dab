//! What every engine is given: a level's walls and balls.

use bevy::math::DVec2;
use pinball::{
    lab::Machine,
    level::Level,
    physics::{Settings, Wall},
};

#[derive(Clone)]
pub struct Scene {
    pub name: String,
    pub settings: Settings,
    pub walls: Vec<Wall>,
    /// The position and velocity of each.
    pub balls: Vec<(DVec2, DVec2)>,
}

impl Scene {
    pub fn of(level: &Level) -> Self {
        let mut machine = Machine::new(level);
        let balls = machine.balls().iter().map(|ball| (ball.position, ball.velocity)).collect();
        let world = machine.world_mut();
        let walls =
            world.query::<&Wall>().iter(world).filter(|wall| !wall.is_gate()).cloned().collect();
        Self { name: level.name().into(), settings: level.settings(), walls, balls }
    }

    /// The same with every ball thrown at the speed limit.
    pub fn at_top_speed(&self) -> Self {
        let thrown = |&(at, velocity): &(DVec2, DVec2)| {
            (at, velocity.normalize_or(DVec2::Y) * self.settings.max_speed)
        };
        Self { balls: self.balls.iter().map(thrown).collect(), ..self.clone() }
    }
}

pub fn is_loop(wall: &Wall) -> bool {
    wall.points().len() > 2 && wall.segments().count() == wall.points().len()
}

pub fn encloses(wall: &Wall, point: DVec2) -> bool {
    let crossed = |&(a, b): &(DVec2, DVec2)| {
        (a.y > point.y) != (b.y > point.y) && ((b - a).perp_dot(point - a) > 0.0) == (b.y > a.y)
    };
    is_loop(wall) && wall.segments().filter(crossed).count() % 2 == 1
}
