//! Magnets. Each lets go after a time, so none can keep a ball.

use crate::parts::kind::prelude::*;

/// The seconds of its cool-down after it lets go.
const COOL_DOWN: f64 = 1.0;
/// The rate, per second, at which its eddy currents slow a ball.
const BRAKE: f64 = 9.0;
/// Within this share of its reach the pull fades, to nothing in the middle.
const CORE: f64 = 0.3;
/// The speed, in mm/s, at which it throws a ball off, so that the ball does not just fall.
const FLING: f64 = 450.0;

keys! {
    /// A magnet under the playfield. It holds a ball for a time, and then rests for a second.
    struct Keys(placed: Placed, common: Common) {
        /// Its centre.
        at: Point,
        /// How far it reaches.
        radius: Radius = 60,
        /// How hard it pulls.
        strength: Pull = 9000,
        /// How long it holds a ball.
        hold: Moment = 1.5,
        /// Whether it is on when a game starts.
        on: bool = true,
        /// Its colour.
        color: Srgba = "#b58cff",
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component)]
#[require(HoldTimer)]
pub(crate) struct Magnet {
    at: DVec2,
    radius: f64,
    /// Its pull, in mm/s².
    strength: f64,
    /// The seconds that it holds a ball for.
    hold: f64,
}

/// The seconds that a magnet has held a ball for. It is negative during the cool-down.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component)]
pub(super) struct HoldTimer(f64);

impl PartKeys for Keys {
    type Kind = Magnet;

    fn common(&self) -> &Common {
        &self.common
    }

    fn build(&self, _: &mut Builder, _: Range<usize>) -> Built<Magnet> {
        let (at, radius) = (self.at.0, self.radius.0);
        let magnet = Magnet { at, radius, strength: self.strength.0, hold: self.hold.0 };
        Built::new([magnet], self.color).switched(self.on).placed(&self.placed)
    }
}

impl Kind for Magnet {
    fn mirrored(&self, mirror: Mirror) -> Self {
        Self { at: mirror.point(self.at), ..*self }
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

    fn saved_state(&self) -> Option<StateCodec> {
        Some(StateCodec::of::<HoldTimer>())
    }
}

impl Saved for HoldTimer {
    const KEY: &str = "magnets";
    type State = f64;

    fn save(&self) -> f64 {
        self.0
    }

    fn load(&mut self, seconds: f64) {
        self.0 = seconds;
    }
}

pub(super) fn pull(
    beat: Res<Beat>,
    mut rng: ResMut<GameRng>,
    mut magnets: InOrder<Magnet, (&Magnet, &Powered, &Layers, &mut HoldTimer)>,
    mut balls: FreeBalls<(&Position, &Layer, &mut Velocity)>,
) {
    let Some(seconds) = beat.seconds() else {
        return;
    };
    for (magnet, &Powered(on), layers, mut timer) in magnets.iter_mut() {
        let held = timer.0 + seconds;
        timer.0 = held.min(0.0);
        for (position, layer, mut velocity) in balls.iter_mut().filter(|_| on && held > 0.0) {
            let inward = magnet.at - position.0;
            if *layer != layers.on || inward.length() > magnet.radius {
                continue;
            }
            if held < magnet.hold {
                let pull =
                    (inward / (CORE * magnet.radius)).clamp_length_max(1.0) * magnet.strength;
                velocity.0 = (velocity.0 + pull * seconds) / (1.0 + BRAKE * seconds);
                timer.0 = held;
            } else {
                velocity.0 += rng.scatter(DVec2::NEG_Y * FLING, 80.0);
                timer.0 = -COOL_DOWN;
            }
        }
    }
}

impl Draw for Magnet {
    fn inset(&self, part: &Part, picture: &mut Picture) {
        for share in [0.3, 0.42, 0.54] {
            let ring = Polyline::circle(self.at, self.radius * share);
            picture.line(&ring, 1.5, part.color.with_alpha(0.8 - share as f32));
        }
        picture.disc(self.at, self.radius * 0.18, darker(STEEL, 0.62));
    }

    fn light(&self, part: &Part) -> Option<Glow> {
        let mut face = Picture::blank();
        self.inset(&Part { color: lighter(part.color, 0.7), ..part.clone() }, &mut face);
        Some(Glow {
            face: Some(face.fitted()),
            ..Glow::new(self.at.extend(0.0), self.radius * 0.3, part.color)
        })
    }

    fn colliders(&self) -> Vec<(Collider, Polyline)> {
        vec![(Collider::Sensor, Polyline::circle(self.at, self.radius))]
    }
}
