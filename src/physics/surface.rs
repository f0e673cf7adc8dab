//! What a wall or a flipper is made of.

use bevy::reflect::Reflect;

/// The restitution and the friction of a wall or a flipper.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub struct Surface {
    /// The share of its approach speed that a slow ball leaves with, from 0 to 1.
    pub restitution: f64,
    /// How fast restitution falls as the impact hardens, per m/s.
    pub falloff: f64,
    /// Coulomb's coefficient: the most sideways impulse for each unit of normal impulse.
    pub friction: f64,
}

impl Default for Surface {
    fn default() -> Self {
        Self::PLAIN
    }
}

impl Surface {
    /// The surface of a wall that has no material.
    pub const PLAIN: Self = Self::frictionless(0.46);

    /// The rubber on a flipper.
    pub const FLIPPER: Self = Self { restitution: 0.8, falloff: 0.43, friction: 0.6 };

    /// A surface with the same restitution at every speed and no friction.
    pub const fn frictionless(restitution: f64) -> Self {
        Self { restitution, falloff: 0.0, friction: 0.0 }
    }

    /// The restitution for an approach of `speed` mm/s.
    pub fn restitution_at(&self, speed: f64) -> f64 {
        self.restitution / (1.0 + self.falloff * speed / 1000.0)
    }
}
