//! A bare `App` with only the physics in it, and levels written in a line.

use bevy::{math::DVec2, prelude::*};
use pinball::{
    lab::{Machine, Replay},
    level::Level,
    physics::{Ball, Hit, PhysicsPlugin, Position, Roll, Settings, Spin, Tick, Velocity},
};

pub const RADIUS: f64 = 13.5;
pub const GRAVITY: f64 = 1110.0;
pub const EVERY_KEY: &str = include_str!("../levels/every-key.toml");

/// A game in which a full plunge goes round the top, and down a lane between x = 10 and 45.
pub const LANES: &str = "[[plunger]]\nat = [473, 950]\n\
    [[wall]]\npath = 'M 10 1000 V 250 A 240 240 0 0 1 490 250 V 1000'\nrestitution = 0\n\
    [[wall]]\npath = 'M 455 1000 V 300 M 45 1000 V 300'";

pub struct Rig(pub App);

impl Rig {
    pub fn new() -> Self {
        let mut app = App::new();
        app.add_plugins(PhysicsPlugin);
        Self(app)
    }

    pub fn weightless() -> Self {
        let mut rig = Self::new();
        rig.settings().gravity = DVec2::ZERO;
        rig
    }

    pub fn settings(&mut self) -> &mut Settings {
        self.0.world_mut().resource_mut::<Settings>().into_inner()
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.0.world_mut().spawn(bundle).id()
    }

    pub fn ball(&mut self, at: impl Into<DVec2>, velocity: impl Into<DVec2>) -> Entity {
        let radius = self.settings().ball_radius;
        self.spawn((Ball { radius }, Position(at.into()), Velocity(velocity.into())))
    }

    /// Runs some ticks, and returns their hits.
    pub fn tick(&mut self, ticks: u32) -> Vec<Hit> {
        let mut hits = Vec::new();
        for _ in 0..ticks {
            self.0.world_mut().run_schedule(Tick);
            hits.extend(self.hits());
        }
        hits
    }

    pub fn hits(&self) -> impl Iterator<Item = &Hit> {
        self.0.world().resource::<Messages<Hit>>().iter_current_update_messages()
    }

    pub fn get<C: Component>(&self, entity: Entity) -> &C {
        self.0.world().get(entity).unwrap()
    }

    pub fn position(&self, ball: Entity) -> DVec2 {
        self.get::<Position>(ball).0
    }

    pub fn velocity(&self, ball: Entity) -> DVec2 {
        self.get::<Velocity>(ball).0
    }

    pub fn spin(&self, ball: Entity) -> f64 {
        self.get::<Spin>(ball).0
    }
}

/// A level file of 500 × 1000 mm whose own text starts on line 4.
pub fn level_text(parts: &str) -> String {
    format!("format = 1\nname = \"Test\"\nsize = [500, 1000]\n{parts}\n")
}

pub fn level(parts: &str) -> Level {
    Level::parse(level_text(parts)).unwrap_or_else(|error| panic!("{error}"))
}

pub fn starter() -> Machine {
    Machine::new(&Level::load("starter").unwrap())
}

/// `starter` with a ball that rolls, as `pinball new` writes it.
pub fn rolling_starter() -> Level {
    let text = Level::load("starter").unwrap().text().replace("gravity = [0, 1110]", "slope = 6.5");
    Level::parse(text).unwrap()
}

/// A game whose plunger is out of the way, at the bottom right.
pub fn game(parts: &str) -> Machine {
    Machine::new(&level(&format!("{parts}\n[[plunger]]\nat = [480, 900]")))
}

pub fn weightless(parts: &str) -> Machine {
    game(&format!("[physics]\ngravity = [0, 0]\n{parts}"))
}

/// Loses the first ball, and waits for the next turn.
pub fn drain(machine: &mut Machine) {
    place(machine, [250.0, 5000.0], [0.0, 0.0]);
    machine.run(2.0);
}

/// Moves a machine's first ball.
pub fn place(machine: &mut Machine, at: impl Into<DVec2>, velocity: impl Into<DVec2>) {
    let ball = machine.ball().unwrap().entity;
    machine.world_mut().entity_mut(ball).insert((
        Position(at.into()),
        Velocity(velocity.into()),
        Spin(0.0),
        Roll::default(),
    ));
}

pub fn towards(radians: f64) -> DVec2 {
    DVec2::new(libm::cos(radians), libm::sin(radians))
}

pub fn distance_to_segment(point: DVec2, (a, b): (DVec2, DVec2)) -> f64 {
    let share = if a == b { 0.0 } else { (point - a).dot(b - a) / a.distance_squared(b) };
    point.distance(a.lerp(b, share.clamp(0.0, 1.0)))
}

#[track_caller]
pub fn assert_near(actual: f64, expected: f64, within: f64) {
    assert!((actual - expected).abs() <= within, "{actual} is not within {within} of {expected}");
}

#[track_caller]
pub fn assert_at(actual: DVec2, expected: impl Into<DVec2>, within: f64) {
    let expected = expected.into();
    assert!(actual.distance(expected) <= within, "{actual} is not within {within} of {expected}");
}

/// The first edition of a built-in table. Its shots never change, so a test can rely on their figures.
pub fn first_edition(table: &str) -> Level {
    let path = format!("tests/formats/rolling-games/{table}-average.replay");
    Replay::load(path).unwrap().level().clone()
}
