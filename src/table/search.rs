//! The ball search, which frees a ball that has stopped hitting things or hits the same few for ever.

use bevy::{ecs::query::QueryData, math::DVec2, prelude::*};

use crate::{
    level::PartId,
    parts::{
        Cup, Plunger, Saucer,
        cabinet::{
            BallId, Beat, ButtonEdges, Cycle, Fired, GameRng, Idle, Ignored, Origin, Sensors, Tilt,
            Trough,
        },
    },
    physics::{Ball, Dragging, Flipper, FreeBalls, Layer, Position, Velocity},
};

/// The seconds without a hit after which a ball is searched for.
pub(super) const TIMEOUT: f64 = 15.0;
/// The speed of the kick, in mm/s.
const KICK: f64 = 900.0;
/// How far the kick may stray from straight up, in degrees.
const SCATTER: f64 = 70.0;
/// A ball that has been kicked this often is taken off the table and served again.
const KICKS: u32 = 2;

/// A ball that the player has plunged hard this often, and that has hit nothing, is given up.
const PLUNGES: u32 = 8;
/// A ball on the plunger that is slower than this, in mm/s, has come back to it.
const SEATED: f64 = 50.0;

/// A ball was stuck, and was searched for. It had hit nothing for 15 seconds, or it was going round
/// the same parts with no help from the player, or it was a loose ball balanced on a point.
///
/// See [`TickPlugin`](crate::physics::TickPlugin) for how long this message lasts.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BallSearch {
    /// The ball.
    pub ball: BallId,
    /// Where it was, in mm.
    pub at: DVec2,
    /// The parts that it was going round. The list is empty for a ball that was stuck otherwise.
    pub cycle: Vec<PartId>,
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Searched {
    entity: Entity,
    id: &'static BallId,
    origin: &'static Origin,
    ball: &'static Ball,
    position: &'static Position,
    layer: &'static Layer,
    velocity: &'static mut Velocity,
}

type Parts<'w, 's> = (
    Query<'w, 's, &'static Flipper>,
    Query<'w, 's, &'static Plunger>,
    Query<'w, 's, &'static PartId>,
    Query<'w, 's, (&'static Saucer, &'static Cup)>,
);

pub(super) fn search(
    (beat, buttons, tilt, sensors): (Res<Beat>, Res<ButtonEdges>, Res<Tilt>, Res<Sensors>),
    (mut trough, mut rng): (ResMut<Trough>, ResMut<GameRng>),
    (fired, mut searches): (Res<Messages<Fired>>, MessageWriter<BallSearch>),
    (flippers, plungers, ids, saucers): Parts,
    mut balls: FreeBalls<Searched>,
    mut timers: Query<(&mut Idle, &mut Cycle, Has<Ignored>, Has<Dragging>)>,
    mut commands: Commands,
) {
    for (mut idle, mut cycle, ..) in timers.iter_mut().filter(|&(.., is_dragged)| is_dragged) {
        idle.seconds = 0.0;
        cycle.help();
    }
    let seconds = beat.seconds().unwrap_or(0.0);
    for mut ball in balls.iter_mut().filter(|ball| *ball.origin == Origin::Plunger) {
        let Ok((mut idle, mut cycle, is_ignored, _)) = timers.get_mut(ball.entity) else {
            continue;
        };
        let at = ball.position.0;
        let traps = |(saucer, cup): (&Saucer, &Cup)| {
            cup.is_trapping() && saucer.holds(ball.layer, ball.position)
        };
        let is_held = *ball.layer == Layer::Sunk && !saucers.iter().any(traps);
        let is_cradled = flippers.iter().any(|flipper| {
            buttons.now.is_held(flipper.button)
                && !tilt.0
                && flipper.pivot.distance(at) < flipper.bat().reach() + 2.0 * ball.ball.radius
        });
        let plunger = plungers.iter().find(|plunger| plunger.holds(ball.ball, at));
        if is_cradled || plunger.is_some_and(|plunger| plunger.pull() > 0.0) {
            cycle.help();
            match is_cradled {
                true => trough.unaided = default(),
                false => trough.unaided.plunge(),
            }
        }
        let is_waiting = plunger.is_some_and(Plunger::waits_for_player);
        let mut is_accounted_for = is_held || is_cradled || is_waiting;
        for hit in fired.iter_current_update_messages().filter(|hit| hit.ball == Some(ball.entity))
        {
            ids.get(hit.part).into_iter().for_each(|part| cycle.hit(part));
            (is_accounted_for, idle.plunges, trough.unaided.is_in_vain) = (true, 0, false);
        }
        if is_cradled {
            idle.plunges = 0;
        }
        idle.seconds = if is_accounted_for { 0.0 } else { idle.seconds + seconds };
        cycle.advance(if is_waiting { 0.0 } else { seconds });
        if is_ignored && !cycle.is_ignored() {
            commands.entity(ball.entity).try_remove::<Ignored>();
        }

        // A ball that goes from one saucer straight into another is never seen anywhere else.
        let is_free = !is_accounted_for || sensors.delivered.contains(&ball.entity);
        if is_waiting && idle.plunges >= PLUNGES && ball.velocity.length() < SEATED {
            // Another ball would find the same way shut.
            searches.write(BallSearch { ball: *ball.id, at, cycle: Vec::new() });
            commands.entity(ball.entity).despawn();
            continue;
        }
        let parts = is_free.then(|| cycle.interrupt(ball.velocity.length())).flatten();
        if parts.is_some() {
            commands.entity(ball.entity).insert(Ignored);
        } else if idle.seconds < TIMEOUT {
            continue;
        }
        searches.write(BallSearch { ball: *ball.id, at, cycle: parts.unwrap_or_default() });
        if !kick(&mut ball.velocity, &mut idle, &mut rng) {
            commands.entity(ball.entity).despawn();
            if !tilt.0 {
                trough.replace_stuck_ball();
            }
        }
    }
}

/// Kicks a stuck ball. Returns `false` if it has had all its kicks, and must be taken away.
pub(super) fn kick(velocity: &mut Velocity, idle: &mut Idle, rng: &mut GameRng) -> bool {
    let has_kicks_left = idle.kicks < KICKS;
    if has_kicks_left {
        velocity.0 += rng.scatter(DVec2::NEG_Y * KICK, SCATTER);
        (idle.seconds, idle.kicks) = (0.0, idle.kicks + 1);
    }
    has_kicks_left
}
