//! The plunger: pulled back while its button is held, and fired when that is let go.

use crate::{
    parts::{
        cabinet::{Idle, Origin, Tilt, Trough},
        kind::prelude::*,
    },
    physics::{Button, Controls, Settings, Surface},
};

/// The surface that a ball waits on. It hardly bounces, so a ball that falls back is soon ready
/// again.
const SEAT: Surface = Surface { restitution: 0.2, falloff: 0.5, friction: 0.3 };

/// The seconds that a ball sits on it before it fires by itself.
const SETTLING: f64 = 0.4;

/// A plunge from this share of a full pull is meant to leave the lane.
const HARD_PULL: f64 = 0.8;

/// From the centre of a waiting ball to the far end of the spring, in ball radii.
const LENGTH: f64 = 7.0;
/// The share of its length that the spring is drawn as losing at full pull.
const SQUEEZE: f64 = 0.55;

keys! {
    /// The plunger, which makes a level a game. Balls are served to the first.
    struct Keys(common: Common) {
        /// The centre of the ball that waits on it.
        at: At<Point>,
        /// The way that it shoots.
        direction: Heading = -90,
        /// The ball's speed after a full pull. A shorter pull shoots in proportion.
        speed: Speed = 2900,
        /// How long a full pull takes.
        pull_time: Moment = 1,
        /// Whether the player works it when a game starts. One that is off fires by itself.
        on: bool = true,
        /// The colour of its tip.
        color: Srgba = "#f24554",
    }
}

/// A plunger as its level describes it.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub(crate) struct Shooter {
    /// The centre of a ball that waits on it.
    pub at: DVec2,
    /// The unit vector that it shoots along.
    pub direction: DVec2,
    /// The ball's speed after a full pull, in mm/s.
    pub speed: f64,
    /// The seconds that a full pull takes.
    pub pull_time: f64,
}

/// Shoots the ball that waits on it, at a speed in proportion to the pull.
#[derive(Component, Debug, Reflect)]
#[reflect(Component)]
pub struct Plunger {
    shooter: Shooter,
    pull: f64,
    /// The seconds that a ball has waited to be fired for the player.
    waited: f64,
    /// Whether it fires by itself now.
    is_automatic: bool,
}

impl Shooter {
    /// The wall across the lane, behind a waiting ball of this `radius`.
    pub fn seat(&self, radius: f64) -> Wall {
        let (middle, across) = (self.at - self.direction * radius, self.direction.perp() * radius);
        Wall::new([middle - across, middle + across]).with_surface(SEAT)
    }
}

impl Plunger {
    /// How far it is drawn back, from 0 to 1.
    pub fn pull(&self) -> f64 {
        self.pull
    }

    pub(crate) fn holds(&self, ball: &Ball, at: DVec2) -> bool {
        at.distance(self.shooter.at) < ball.radius
    }

    /// Whether a ball on it stays there until the player shoots it.
    pub(crate) fn waits_for_player(&self) -> bool {
        !self.is_automatic
    }

    fn shoot(&self, velocity: &mut Velocity, pull: f64) {
        let Shooter { speed, direction, .. } = self.shooter;
        velocity.0 += direction * (pull * speed - velocity.dot(direction)).max(0.0);
    }
}

impl PartKeys for Keys {
    type Kind = Shooter;

    fn common(&self) -> &Common {
        &self.common
    }

    fn build(&self, builder: &mut Builder, _: Range<usize>) -> Built<Shooter> {
        let (at, size) = (self.at.0, builder.size);
        if at != at.clamp(DVec2::ZERO, size) && size != DVec2::ZERO {
            let problem =
                Problem::at(self.at.span.clone(), "the plunger is outside the table's `size`");
            builder.note_if_sound(problem.with_help("move it in, or make the table larger"));
        }
        let (direction, speed) = (heading(self.direction.0), self.speed.0);
        Built::new([Shooter { at, direction, speed, pull_time: self.pull_time.0 }], self.color)
            .switched(self.on)
    }
}

impl Kind for Shooter {
    fn mirrored(&self, mirror: Mirror) -> Self {
        Self { at: mirror.point(self.at), direction: mirror.vector(self.direction), ..*self }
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
        Switching::Idles
    }

    fn sound(&self) -> Option<Effect> {
        None
    }

    fn spawn(&self, entity: &mut EntityWorldMut) {
        let seat = self.seat(entity.resource::<Trough>().ball_radius);
        entity.insert((
            Plunger { shooter: *self, pull: 0.0, waited: 0.0, is_automatic: false },
            seat,
        ));
    }

    fn saved_state(&self) -> Option<StateCodec> {
        Some(StateCodec::of::<Plunger>())
    }
}

impl Saved for Plunger {
    const KEY: &str = "plungers";
    type State = [f64; 2];

    fn save(&self) -> [f64; 2] {
        [self.pull, self.waited]
    }

    fn load(&mut self, state: [f64; 2]) {
        [self.pull, self.waited] = state;
    }

    fn is_plausible([pull, _]: &[f64; 2]) -> bool {
        (0.0..=1.0).contains(pull)
    }
}

pub(crate) fn pull_and_fire(
    settings: Res<Settings>,
    controls: Res<Controls>,
    mut plungers: InOrder<Plunger, (&mut Plunger, Option<&Powered>)>,
    mut balls: Query<(&Ball, &Position, &mut Velocity, Option<&mut Idle>), Without<Dragging>>,
) {
    for (mut plunger, powered) in plungers.iter_mut() {
        if controls.interrupted || powered == Some(&Powered(false)) {
            plunger.pull = 0.0;
        } else if controls.is_held(Button::Plunger) {
            let further = settings.tick_seconds() / plunger.shooter.pull_time;
            let by_hand = controls.pull.map(|hundredths| f64::from(hundredths.get()) / 100.0);
            plunger.pull = by_hand.unwrap_or(plunger.pull + further).min(1.0);
        } else if plunger.pull > 0.0 {
            let pull = std::mem::take(&mut plunger.pull);
            for (ball, position, mut velocity, idle) in &mut balls {
                if plunger.holds(ball, position.0) {
                    plunger.shoot(&mut velocity, pull);
                    if let Some(mut idle) = idle.filter(|_| pull >= HARD_PULL) {
                        idle.plunges = idle.plunges.saturating_add(1);
                    }
                }
            }
        }
    }
}

/// Fires a saved ball, and keeps the lane clear in a multiball or after a tilt, however a ball
/// came to be there.
pub(super) fn fire_by_itself(
    (beat, tilt): (Res<Beat>, Res<Tilt>),
    (mut trough, mut rng): (ResMut<Trough>, ResMut<GameRng>),
    mut plungers: InOrder<Plunger, (&mut Plunger, Option<&Powered>)>,
    mut balls: FreeBalls<(&Ball, &Origin, &Position, &mut Velocity)>,
) {
    let Some(seconds) = beat.seconds() else {
        return;
    };
    let own = balls.iter().filter(|(_, origin, ..)| **origin == Origin::Plunger).count();
    let wanted = trough.auto_plunge || tilt.0 || trough.waiting > 0 || own > 1;
    for (mut plunger, powered) in plungers.iter_mut() {
        let wanted = wanted || powered == Some(&Powered(false));
        plunger.is_automatic = wanted;
        let held = balls.iter_mut().find(|(ball, _, at, _)| wanted && plunger.holds(ball, at.0));
        plunger.waited = if held.is_some() { plunger.waited + seconds } else { 0.0 };
        if let Some((.., mut velocity)) = held.filter(|_| plunger.waited >= SETTLING) {
            plunger.shoot(&mut velocity, 1.0 - 0.08 * rng.fraction());
            plunger.waited = 0.0;
            trough.auto_plunge &= trough.waiting > 0;
        }
    }
}

impl Draw for Shooter {
    fn moving(&self, part: &Part, ball_radius: f64) -> Option<Moving> {
        let end = self.at - self.direction * LENGTH * ball_radius;
        Some(Moving {
            model: model(ball_radius, part.color),
            rest: Posture::STILL.placed(end, angle_of(self.direction)),
            motion: Motion::Driven(|entity, rest| {
                let length = 1.0 - SQUEEZE * entity.get::<Plunger>()?.pull;
                Some(Posture { stretch: Vec2::new(length as f32, 1.0), ..rest })
            }),
        })
    }
}

/// A plunger that shoots along +x, with its far end at the origin.
fn model(ball_radius: f64, color: Srgba) -> Model {
    let at = |x: f64, y: f64, z: f64| DVec3::new(x + LENGTH, y, 0.9 + z) * ball_radius;
    let mut model = Model::default();
    model.wire([at(-LENGTH, 0.0, 0.0), at(-2.0, 0.0, 0.0)], 0.22 * ball_radius, CHROME);
    for coil in 0..12 {
        let turn = (0..=6).map(|step| {
            let round = crate::geometry::direction(0.6 * f64::from(step) - 0.25);
            at(
                -2.5 - 0.36 * (f64::from(coil) + f64::from(step) / 12.0),
                0.48 * round.x,
                0.48 * round.y,
            )
        });
        model.wire(turn, 0.08 * ball_radius, CHROME);
    }
    model.wire(
        [at(-2.0, 0.0, 0.0), at(-1.6, 0.0, 0.0)],
        0.58 * ball_radius,
        Finish::Gloss.of(color),
    );
    model
}
