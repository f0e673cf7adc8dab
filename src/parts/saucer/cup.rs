//! How a saucer catches a ball, holds it and kicks it out.

use super::Saucer;
use crate::{
    parts::{
        cabinet::{BallId, Captured, Ignored, Origin, Tilt, Trip, spawn_ball},
        kind::prelude::*,
    },
    physics::{CollisionState, Settings, Spin},
};

/// How far its kick may stray, in degrees either way.
const SCATTER: f64 = 2.0;
/// The seconds from one kick until the next locked ball comes up, and from then until its kick.
const RELOAD: f64 = 0.45;
/// The seconds that a kicked ball has to get out, before it is caught again.
const LEAVING: f64 = 2.0;

/// The longest that rules can hold a ball, however often they ask, in seconds.
const LONGEST_HOLD: f64 = 30.0;
/// The longest that a ball waits for room at an exit, in seconds.
const LONGEST_BLOCKED: f64 = 5.0;

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[reflect(opaque, Component)]
pub(crate) struct Cup {
    /// The seconds until it next does anything.
    wait: f64,
    /// The locked balls that it has still to set free.
    pub owed: u32,
    /// The ball that it has kicked and that is still inside it, and the seconds since the kick.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    leaving: Option<(u64, f64)>,
    /// The seconds that its ball has waited for room to come out.
    #[serde(default)]
    blocked: f64,
    /// The seconds since a rule first held its ball.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    held: Option<f64>,
}

impl Cup {
    /// Keeps the ball for as long as rules may, or lets it go.
    pub fn hold(&mut self, is_held: bool) {
        self.wait =
            if is_held { (LONGEST_HOLD - *self.held.get_or_insert(0.0)).max(0.0) } else { 0.0 };
    }

    /// Lets go of a ball that a rule is holding.
    pub fn end_hold(&mut self) {
        if self.held.is_some() {
            self.hold(false);
        }
    }

    /// Whether its ball has long been due out, and has had no room anywhere.
    pub fn is_trapping(&self) -> bool {
        self.blocked > 2.0 * LONGEST_BLOCKED
    }

    /// Takes a new ball, and keeps it for `seconds`.
    fn take_ball(&mut self, seconds: f64) {
        (self.wait, self.blocked, self.held) = (seconds, 0.0, None);
    }
}

/// Puts a ball in a saucer from wherever it is, for the debugger and for tests.
pub(crate) fn put_in_saucer(world: &mut World, saucer: Entity, ball: Entity) {
    let Some(&Saucer { seat, hold, .. }) = world.get(saucer) else { return };
    world.get_mut::<Cup>(saucer).into_iter().for_each(|mut cup| cup.take_ball(hold));
    world.entity_mut(ball).insert((Position(seat), Velocity::default(), Layer::Sunk));
}

impl Saved for Cup {
    const KEY: &str = "saucers";
    type State = Self;

    fn save(&self) -> Self {
        *self
    }

    fn load(&mut self, state: Self) {
        *self = state;
    }
}

type Kinematics = (&'static mut Position, &'static mut Velocity, &'static mut Spin);
type Balls<'w, 's> = FreeBalls<'w, 's, (Entity, &'static Layer, Kinematics)>;
type Catchable<'w, 's> =
    Query<'w, 's, (&'static Ball, Option<&'static BallId>), (Without<Ignored>, Without<Captured>)>;

pub(in crate::parts) fn catch_and_kick(
    (beat, tilt, settings): (Res<Beat>, Res<Tilt>, Res<Settings>),
    (collisions, mut rng, mut sensors): (Res<CollisionState>, ResMut<GameRng>, ResMut<Sensors>),
    mut saucers: InOrder<Saucer, (Entity, &Saucer, &Layers, Option<&Powered>, &mut Cup)>,
    (mut balls, catchable): (Balls, Catchable),
    mut switches: Switches,
    mut commands: Commands,
) {
    let (seconds, mut caught) = (beat.seconds().unwrap_or(0.0), Vec::new());
    let id_of = |ball| catchable.get(ball).ok().and_then(|(_, id)| Some(id?.0));
    for (part, saucer, layers, powered, mut cup) in saucers.iter_mut() {
        (cup.wait, cup.held) = ((cup.wait - seconds).max(0.0), cup.held.map(|held| held + seconds));
        let seat_is_clear = || {
            let probe = collisions.probe(layers.on);
            probe.is_some_and(|probe| probe.fits(settings.ball_radius, saucer.seat))
        };
        // A ball that another saucer has just delivered here is still sunk, and is caught next tick.
        let held = balls.iter().find(|(ball, layer, (position, ..))| {
            saucer.holds(layer, position) && !sensors.delivered.contains(ball)
        });
        if let Some(ball) = held.map(|(ball, ..)| ball) {
            let has_room = |&exit: &DVec2| {
                let radius = settings.ball_radius;
                let mut others = balls.iter().filter(|(other, layer, _)| {
                    **layer == layers.exit || sensors.delivered.contains(other)
                });
                others.all(|(.., (at, ..))| at.distance(exit) >= 2.0 * radius)
                    && collisions.probe(layers.exit).is_some_and(|probe| probe.fits(radius, exit))
            };
            let (is_due, exit) = (cup.wait == 0.0 || tilt.0, saucer.exit.filter(has_room));
            let Ok((.., (mut position, mut velocity, _))) = balls.query.get_mut(ball) else {
                continue;
            };
            *velocity = default();
            if !is_due {
                continue;
            }
            // If its exit has stayed blocked, the ball comes back out where it went in.
            let may_return = saucer.exit.is_none() || cup.blocked >= LONGEST_BLOCKED;
            if exit.is_some() || may_return && seat_is_clear() {
                (position.0, velocity.0) =
                    (exit.unwrap_or(saucer.seat), rng.scatter(saucer.kick, SCATTER));
                commands.entity(ball).insert(exit.map_or(layers.on, |_| layers.exit));
                sensors.delivered.extend(exit.map(|_| ball));
                (cup.wait, cup.leaving, cup.blocked) =
                    (RELOAD, id_of(ball).map(|id| (id, 0.0)), 0.0);
            } else {
                cup.blocked += seconds;
            }
            continue;
        }

        // A lock has taken the ball that a rule was holding.
        if cup.held.take().is_some() {
            cup.wait = cup.wait.min(RELOAD);
        }
        let lying = || {
            let inside = balls.iter().filter(|(_, layer, (at, ..))| {
                **layer == layers.on && saucer.tripwire().surrounds(at.0)
            });
            inside.map(|(ball, _, (at, ..))| (ball, at.0))
        };
        let leaving = cup.leaving.map(|(id, since)| (id, since + seconds));
        let is_leaving =
            |ball| leaving.is_some_and(|(id, since)| since < LEAVING && id_of(ball) == Some(id));
        cup.leaving = leaving.filter(|_| lying().any(|(ball, _)| is_leaving(ball)));

        let own = |trip: &&Trip| trip.part == part;
        let entering = sensors.trips.iter().filter(own).map(|trip| (trip.ball, trip.at));
        let inside =
            sensors.occupied.iter().filter(own).map(|trip| (trip.ball, trip.at)).chain(lying());
        let can_drop_in = |&(ball, at): &(Entity, DVec2)| {
            let (Ok((size, _)), Ok((.., (_, velocity, _)))) =
                (catchable.get(ball), balls.query.get(ball))
            else {
                return false;
            };
            velocity.length() <= saucer.catch_speed
                && !tilt.0
                && powered.is_none_or(|powered| powered.0)
                && !caught.contains(&ball)
                && collisions
                    .probe(layers.on)
                    .is_some_and(|probe| probe.can_roll(size.radius, at, saucer.seat))
        };
        let arrival =
            entering.chain(inside.filter(|&(ball, _)| !is_leaving(ball))).find(can_drop_in);
        if let Some(Ok((ball, _, (mut position, mut velocity, mut spin)))) =
            arrival.map(|(ball, _)| balls.query.get_mut(ball))
        {
            (position.0, *velocity, *spin) = (saucer.seat, default(), default());
            commands.entity(ball).insert(Layer::Sunk);
            caught.push(ball);
            cup.take_ball(saucer.hold);
            switches.fire(part, Some(ball));
        } else if cup.owed > 0 && cup.wait == 0.0 {
            cup.take_ball(RELOAD);
            cup.owed -= 1;
            let at = saucer.seat;
            commands.queue(move |world: &mut World| {
                spawn_ball(world, Origin::Plunger).insert((Position(at), Layer::Sunk));
            });
        }
    }
}
