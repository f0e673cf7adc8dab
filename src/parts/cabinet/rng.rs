//! The game's one source of random numbers.

use bevy::{math::DVec2, prelude::*};

use crate::geometry::direction;

/// The state of the generator, which starts as the game's seed.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub(crate) struct GameRng(pub u64);

impl GameRng {
    /// A number from 0 up to 1.
    pub fn fraction(&mut self) -> f64 {
        let mut rng = fastrand::Rng::with_seed(self.0);
        let number = rng.f64();
        self.0 = rng.get_seed();
        number
    }

    /// A kick, turned by up to `degrees` either way. No real coil kicks the same way twice, and one
    /// that did could send a ball round the same loop for ever.
    pub fn scatter(&mut self, kick: DVec2, degrees: f64) -> DVec2 {
        direction((2.0 * self.fraction() - 1.0) * degrees.to_radians()).rotate(kick)
    }
}
