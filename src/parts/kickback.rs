//! Kickbacks. One has no wall, so once it is off a ball simply rolls over it.

use super::lamp::{Lamp, LampShape};
use crate::parts::{cabinet::Ignored, kind::prelude::*};

/// How far its kick may stray, in degrees either way.
const SCATTER: f64 = 0.5;

keys! {
    /// A kickback, which shoots a ball back up an outlane and then turns itself off.
    struct Keys(placed: Placed, common: Common) {
        /// Its centre.
        at: Point,
        /// It kicks a ball whose centre comes this near.
        radius: Radius = 16,
        /// The way that it kicks.
        direction: Heading = -90,
        /// How fast it kicks.
        speed: Speed = 1900,
        /// Whether it is on when a game starts.
        on: bool = true,
        /// Its colour.
        color: Srgba = "#6bf28a",
        /// What a kick is worth.
        score: Score = 100,
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component)]
pub(crate) struct Kickback {
    at: DVec2,
    radius: f64,
    /// The velocity that it gives a ball.
    kick: DVec2,
}

impl Kickback {
    /// A place just outside it, on the side that it kicks towards, and the way in from there.
    pub fn entrance(&self) -> (DVec2, DVec2) {
        let out = self.kick.normalize_or(DVec2::NEG_Y);
        (self.at + out * (self.radius + 1.0), -out)
    }

    fn tripwire(&self) -> Tripwire {
        Tripwire::Circle { centre: self.at, radius: self.radius }
    }

    fn lamp(&self) -> Lamp {
        Lamp::plain(self.at, LampShape::Arrow, 12.0, self.kick.normalize_or(DVec2::NEG_Y))
    }
}

impl PartKeys for Keys {
    type Kind = Kickback;

    fn common(&self) -> &Common {
        &self.common
    }

    fn build(&self, _: &mut Builder, _: Range<usize>) -> Built<Kickback> {
        let kick = heading(self.direction.0) * self.speed.0;
        let kickback = Kickback { at: self.at.0, radius: self.radius.0, kick };
        Built::new([kickback], self.color)
            .scoring(self.score.0)
            .switched(self.on)
            .placed(&self.placed)
    }
}

impl Kind for Kickback {
    fn mirrored(&self, mirror: Mirror) -> Self {
        Self { at: mirror.point(self.at), kick: mirror.vector(self.kick), ..*self }
    }

    fn middle(&self) -> DVec2 {
        self.at
    }

    fn wall(&self) -> Option<&Wall> {
        None
    }

    fn trigger(&self) -> Trigger {
        Trigger::Tripwire(self.tripwire())
    }

    fn switching(&self) -> Switching {
        Switching::OffWhenFired
    }

    fn sound(&self) -> Option<Effect> {
        Some(Effect::Kick)
    }

    fn spawn(&self, entity: &mut EntityWorldMut) {
        Sensor::add_to(entity.insert(*self), self.tripwire());
    }

    fn saved_state(&self) -> Option<StateCodec> {
        None
    }
}

pub(super) fn kick(
    sensors: Res<Sensors>,
    mut rng: ResMut<GameRng>,
    kickbacks: Query<(&Kickback, &Powered)>,
    mut balls: Query<&mut Velocity, Without<Ignored>>,
    mut switches: Switches,
) {
    for trip in &sensors.trips {
        if let Ok((kickback, Powered(true))) = kickbacks.get(trip.part)
            && let Ok(mut velocity) = balls.get_mut(trip.ball)
        {
            velocity.0 = rng.scatter(kickback.kick, SCATTER);
            switches.fire(trip.part, Some(trip.ball));
        }
    }
}

impl Draw for Kickback {
    fn inset(&self, part: &Part, picture: &mut Picture) {
        self.lamp().inset(part, picture);
    }

    fn light(&self, part: &Part) -> Option<Glow> {
        self.lamp().light(part)
    }

    fn colliders(&self) -> Vec<(Collider, Polyline)> {
        vec![(Collider::Sensor, self.tripwire().outline())]
    }
}
