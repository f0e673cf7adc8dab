//! A ball thrown at a ramp, which may have a branch that leads back onto it.

use fastrand::Rng;
use pinball::{
    lab::Machine,
    physics::{Layer, Roll, Settings},
};

use crate::rig::{RADIUS, level};

pub struct Ride(pub Machine);

impl Ride {
    pub fn thrown(rng: &mut Rng) -> Self {
        let physics =
            rng.choice(["slope = 6.5", "slope = 6.5", "gravity = [0, 0]", "gravity = [0, 1110]"]);
        let track = rng.choice([
            "points = [[100, 800], [100, 100]]",
            "path = 'M 100 800 V 250 A 150 150 0 0 1 400 250 V 900'",
        ]);
        let [rise, second_rise] = [(); 2].map(|()| rng.choice([0, 10, 50, 120]).unwrap());
        let branch = format!(
            "[[ramp]]\nlayer = 'main'\nonto = 'main'\nrise = {second_rise}\n\
             path = 'M 100 400 A 90 90 0 0 1 280 400 V 650 A 90 90 0 0 1 100 650'"
        );
        let shape = rng.choice([
            "",
            "mouth = 60\nfriction = 0.04\nrestitution = 0.4\nend = 'hole'",
            "heights = [20, 70, 40, 60, 10]\nend = 'open'",
        ]);
        Self(Machine::new(&level(&format!(
            "[physics]\n{}\ntick_rate = {}\n[[ball]]\nat = [{}, {}]\nvelocity = [0, {}]\n\
             [[ramp]]\nid = 'main'\nrise = {rise}\n{}\n{}\n{}",
            physics.unwrap(),
            rng.choice([120, 250, 1000]).unwrap(),
            rng.i32(97..104),
            rng.choice([802, 850]).unwrap(),
            -rng.i32(200..4000),
            track.unwrap(),
            shape.unwrap(),
            if rng.bool() { &branch } else { "" },
        ))))
    }

    pub fn is_on_ramp(&self) -> bool {
        let layer = self.0.ball().and_then(|ball| self.0.world().get(ball.entity));
        matches!(layer, Some(Layer::Ramp(_)))
    }

    /// Kinetic, with spin and roll, and that of its place on the table. Its height on the ramp only
    /// adds to that. Also one tick's gravity on the ball, which is what a bounce may be out by.
    pub fn energy(&self) -> Option<[f64; 2]> {
        let (ball, settings) = (self.0.ball()?, self.0.world().resource::<Settings>());
        let roll = self.0.world().get::<Roll>(ball.entity)?.length_squared();
        let turning = (roll + (ball.spin * RADIUS) * (ball.spin * RADIUS)) / 5.0;
        let energy =
            ball.velocity.length_squared() / 2.0 + turning - settings.gravity.dot(ball.position);
        Some([energy, settings.gravity.y * settings.tick_seconds() * ball.velocity.length()])
    }
}
