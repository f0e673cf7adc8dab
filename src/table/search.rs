//! The ball search, which shakes loose a player's ball that has stopped hitting things.

use bevy::{math::DVec2, prelude::*};

use crate::{
    cabinet::{BallId, Beat, ButtonEdges, Fired, GameRng, Idle, Origin, Tilt, Trough},
    parts::Plunger,
    physics::{Ball, Dragging, Flipper, FreeBalls, Layer, Position, Velocity},
};

/// The seconds without a hit after which a ball is searched for.
const TIMEOUT: f64 = 15.0;
/// The speed of the kick in mm/s, and how far it may stray from straight up in degrees.
const KICK: f64 = 900.0;
const SCATTER: f64 = 70.0;
/// A ball that has been kicked this often is taken off the table and served again.
const KICKS: u32 = 2;

/// A ball had hit nothing for 15 seconds, and was searched for.
///
/// See [`TickPlugin`](crate::physics::TickPlugin) for how long this message lasts.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BallSearch {
    /// The ball.
    pub ball: BallId,
    /// Where it was, in mm.
    pub at: DVec2,
}

pub(super) fn search(
    (beat, buttons, tilt): (Res<Beat>, Res<ButtonEdges>, Res<Tilt>),
    (mut trough, mut rng): (ResMut<Trough>, ResMut<GameRng>),
    (fired, mut searches): (Res<Messages<Fired>>, MessageWriter<BallSearch>),
    (flippers, plungers): (Query<&Flipper>, Query<&Plunger>),
    mut balls: FreeBalls<(Entity, &BallId, &Origin, &Ball, &Position, &Layer, &mut Velocity)>,
    mut timers: Query<(&mut Idle, Has<Dragging>)>,
    mut commands: Commands,
) {
    for (mut idle, _) in timers.iter_mut().filter(|&(_, is_dragged)| is_dragged) {
        idle.seconds = 0.0;
    }
    for (entity, &id, origin, ball, &Position(at), layer, mut velocity) in balls.iter_mut() {
        let (Origin::Plunger, Ok((mut idle, _))) = (origin, timers.get_mut(entity)) else {
            continue;
        };
        let cradled = |flipper: &Flipper| {
            buttons.now.is_held(flipper.button)
                && !tilt.0
                && flipper.pivot.distance(at) < flipper.bat().reach() + 2.0 * ball.radius
        };
        let accounted_for = *layer == Layer::Sunk
            || flippers.iter().any(cradled)
            || plungers.iter().any(|plunger| plunger.holds(ball, at))
            || fired.iter_current_update_messages().any(|fired| fired.ball == Some(entity));
        idle.seconds =
            if accounted_for { 0.0 } else { idle.seconds + beat.seconds().unwrap_or(0.0) };
        if idle.seconds < TIMEOUT {
            continue;
        }
        searches.write(BallSearch { ball: id, at });
        if idle.kicks < KICKS {
            velocity.0 += rng.scatter(DVec2::NEG_Y * KICK, SCATTER);
            *idle = Idle { seconds: 0.0, kicks: idle.kicks + 1 };
        } else {
            commands.entity(entity).despawn();
            trough.queue_ball(true);
        }
    }
}
