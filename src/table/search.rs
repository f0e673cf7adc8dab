//! The ball search, which shakes loose a player's ball that has stopped hitting things.

use bevy::{math::DVec2, prelude::*};
use serde::{Deserialize, Serialize};

use super::{BallId, Cabinet, Fired, Origin, Plunger, Pulse};
use crate::physics::{Ball, Dragging, Flipper, Layer, Position, Velocity};

/// In seconds.
const PATIENCE: f64 = 15.0;
/// In mm/s, and in degrees either side of straight up.
const KICK: f64 = 900.0;
const SCATTER: f64 = 70.0;
/// A ball that has been kicked this often is taken off the table and served again.
const KICKS: u32 = 2;

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Idle {
    seconds: f64,
    kicks: u32,
}

/// A ball had hit nothing for 15 seconds, and was searched for. It lasts until the next tick begins.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BallSearch {
    /// The ball.
    pub ball: BallId,
    /// Where it was, in mm.
    pub at: DVec2,
}

type Balls<'w, 's> = Query<
    'w,
    's,
    (
        (Entity, &'static BallId, &'static Origin, &'static Ball, &'static Position),
        (&'static Layer, Has<Dragging>, &'static mut Velocity, &'static mut Idle),
    ),
>;

pub(super) fn search(
    (mut pulse, mut cabinet): (ResMut<Pulse>, ResMut<Cabinet>),
    (fired, mut searches): (Res<Messages<Fired>>, ResMut<Messages<BallSearch>>),
    (flippers, plungers): (Query<&Flipper>, Query<&Plunger>),
    mut balls: Balls,
    mut commands: Commands,
) {
    for ((entity, &id, origin, ball, &Position(at)), (layer, dragged, mut velocity, mut idle)) in
        &mut balls
    {
        if *origin != Origin::Plunger {
            continue;
        }
        let cradled = |flipper: &Flipper| {
            pulse.now.is_held(flipper.button)
                && !cabinet.tilted
                && flipper.pivot.distance(at) < flipper.bat().reach() + 2.0 * ball.radius
        };
        let accounted_for = dragged
            || *layer == Layer::Sunk
            || flippers.iter().any(cradled)
            || plungers.iter().any(|plunger| plunger.holds(ball, at))
            || fired.iter_current_update_messages().any(|fired| fired.ball == Some(entity));
        idle.seconds = if accounted_for { 0.0 } else { idle.seconds + pulse.beat().unwrap_or(0.0) };
        if idle.seconds < PATIENCE {
            continue;
        }
        searches.write(BallSearch { ball: id, at });
        pulse.has_news = true;
        if idle.kicks < KICKS {
            velocity.0 += cabinet.scatter(DVec2::NEG_Y * KICK, SCATTER);
            *idle = Idle { seconds: 0.0, kicks: idle.kicks + 1 };
        } else {
            commands.entity(entity).despawn();
            cabinet.queue_ball(true);
        }
    }
}
