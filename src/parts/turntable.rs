//! Turntables: discs set flush in the playfield, which drag a ball round with them.

use std::f64::consts::TAU;

use crate::{geometry::direction, parts::kind::prelude::*};

keys! {
    /// A spinning disc, which throws a ball that crosses it off its course.
    struct Keys(placed: Placed, common: Common) {
        /// Its centre.
        at: Point,
        /// Its radius.
        radius: Radius = 50,
        /// How fast it turns clockwise.
        spin: TurnRate = 900,
        /// The rate, per second, at which a ball takes on the velocity of the disc under it.
        grip: Loss = 6,
        /// Whether it turns when a game starts. One that is off is like the playfield.
        on: bool = true,
        /// Its colour.
        color: Srgba = "#ff9a3c",
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component)]
#[require(Turned)]
pub(crate) struct Turntable {
    at: DVec2,
    radius: f64,
    /// In radians a second.
    spin: f64,
    grip: f64,
}

/// The radians that a disc has turned by.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component)]
pub(super) struct Turned(f64);

impl PartKeys for Keys {
    type Kind = Turntable;

    fn common(&self) -> &Common {
        &self.common
    }

    fn build(&self, _: &mut Builder, _: Range<usize>) -> Built<Turntable> {
        let (at, radius, spin) = (self.at.0, self.radius.0, self.spin.0.to_radians());
        let disc = Turntable { at, radius, spin, grip: self.grip.0 };
        Built::new([disc], self.color).switched(self.on).placed(&self.placed)
    }
}

impl Kind for Turntable {
    fn mirrored(&self, mirror: Mirror) -> Self {
        Self { at: mirror.point(self.at), spin: -self.spin, ..*self }
    }

    fn middle(&self) -> DVec2 {
        self.at
    }

    fn wall(&self) -> Option<&Wall> {
        None
    }

    fn trigger(&self) -> Trigger {
        Trigger::Nothing
    }

    fn switching(&self) -> Switching {
        Switching::Always
    }

    fn sound(&self) -> Option<Effect> {
        None
    }

    fn spawn(&self, entity: &mut EntityWorldMut) {
        entity.insert(*self);
    }

    /// Its angle is only drawn, so it is not saved.
    fn saved_state(&self) -> Option<StateCodec> {
        None
    }
}

pub(super) fn drag(
    beat: Res<Beat>,
    mut discs: InOrder<Turntable, (&Turntable, &Powered, &Layers, &mut Turned)>,
    mut balls: FreeBalls<(&Position, &Layer, &mut Velocity)>,
) {
    let Some(seconds) = beat.seconds() else {
        return;
    };
    for (disc, _, layers, mut turned) in discs.iter_mut().filter(|(_, powered, ..)| powered.0) {
        turned.0 += disc.spin * seconds;
        for (position, layer, mut velocity) in balls.iter_mut() {
            let (arm, grip) = (position.0 - disc.at, disc.grip * seconds);
            if *layer == layers.on && arm.length() < disc.radius {
                velocity.0 = (velocity.0 + arm.perp() * disc.spin * grip) / (1.0 + grip);
            }
        }
    }
}

impl Draw for Turntable {
    fn inset(&self, _: &Part, picture: &mut Picture) {
        picture.disc(self.at, self.radius + 2.0, RIM);
    }

    fn moving(&self, &Part { color, .. }: &Part, _: f64) -> Option<Moving> {
        let mut picture = Picture::around([DVec2::ZERO].into_iter(), self.radius + 1.0);
        picture.disc(DVec2::ZERO, self.radius, darker(color, 0.7));
        for arm in 0..3 {
            let spiral = (0..=16).map(|step| f64::from(step) / 16.0).map(|out| {
                let angle = TAU * f64::from(arm) / 3.0 - 2.0 * out * self.spin.signum();
                direction(angle) * out * self.radius * 0.86
            });
            picture.line(&Polyline::new(spiral.collect(), false), self.radius * 0.14, color);
        }
        picture.dome(DVec2::ZERO, self.radius * 0.14, STEEL);
        let mut model = Model::default();
        model.sheet(picture, 0.3, Finish::Matte);
        let motion = Motion::Driven(|entity, rest| {
            Some(Posture { angle: entity.get::<Turned>()?.0 as f32, ..rest })
        });
        Some(Moving { model, rest: Posture::STILL.placed(self.at, 0.0), motion })
    }

    fn colliders(&self) -> Vec<(Collider, Polyline)> {
        vec![(Collider::Sensor, Polyline::circle(self.at, self.radius))]
    }
}
