//! The ball search, which frees a ball that has stopped hitting things or hits the same few for ever.

use bevy::{ecs::query::QueryData, math::DVec2, prelude::*};

use crate::{
    cabinet::{
        BallId, Beat, ButtonEdges, Cycle, Fired, GameRng, Idle, Ignored, Origin, Sensors, Tilt,
        Trough,
    },
    level::PartId,
    parts::Plunger,
    physics::{
        Ball, CollisionState, Dragging, Flipper, FreeBalls, Layer, Position, Settings, Velocity,
    },
};

/// The seconds without a hit after which a ball is searched for.
const TIMEOUT: f64 = 15.0;
/// The speed of the kick in mm/s, and how far it may stray from straight up in degrees.
const KICK: f64 = 900.0;
const SCATTER: f64 = 70.0;
/// A ball that has been kicked this often is taken off the table and served again.
const KICKS: u32 = 2;

/// A loose ball slower than this is at rest, and the second is the push that tips it, in mm/s.
const AT_REST: f64 = 1.0;
const PUSH: f64 = 50.0;

/// A ball was stuck, and was searched for. It had hit nothing for 15 seconds, or it was going round
/// the same parts with no help from the player, or it was a loose ball balanced on a point.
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

/// The parts that each ball of this tick's [`BallSearch`]es was going round, if it was.
#[derive(Resource, Default)]
pub(crate) struct FoundCycles(Vec<(BallId, Vec<PartId>)>);

impl FoundCycles {
    pub fn parts_of(&self, ball: BallId) -> &[PartId] {
        self.0.iter().find(|(id, _)| *id == ball).map_or(&[], |(_, parts)| parts)
    }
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

pub(super) fn search(
    (beat, buttons, tilt, sensors): (Res<Beat>, Res<ButtonEdges>, Res<Tilt>, Res<Sensors>),
    (mut trough, mut rng, mut found): (ResMut<Trough>, ResMut<GameRng>, ResMut<FoundCycles>),
    (fired, mut searches): (Res<Messages<Fired>>, MessageWriter<BallSearch>),
    (flippers, plungers, ids): (Query<&Flipper>, Query<&Plunger>, Query<&PartId>),
    mut balls: FreeBalls<Searched>,
    mut timers: Query<(&mut Idle, &mut Cycle, Has<Ignored>, Has<Dragging>)>,
    mut commands: Commands,
) {
    found.0.clear();
    for (mut idle, mut cycle, ..) in timers.iter_mut().filter(|&(.., is_dragged)| is_dragged) {
        idle.seconds = 0.0;
        cycle.help();
    }
    let seconds = beat.seconds().unwrap_or(0.0);
    for mut it in balls.iter_mut().filter(|it| *it.origin == Origin::Plunger) {
        let Ok((mut idle, mut cycle, is_ignored, _)) = timers.get_mut(it.entity) else { continue };
        let (at, is_sunk) = (it.position.0, *it.layer == Layer::Sunk);
        let is_cradled = flippers.iter().any(|flipper| {
            buttons.now.is_held(flipper.button)
                && !tilt.0
                && flipper.pivot.distance(at) < flipper.bat().reach() + 2.0 * it.ball.radius
        });
        let plunger = plungers.iter().find(|plunger| plunger.holds(it.ball, at));
        if is_cradled || plunger.is_some_and(|plunger| plunger.pull() > 0.0) {
            cycle.help();
            trough.unaided = default();
        }
        let mut is_accounted_for = is_sunk || is_cradled || plunger.is_some();
        for hit in fired.iter_current_update_messages().filter(|hit| hit.ball == Some(it.entity)) {
            ids.get(hit.part).into_iter().for_each(|part| cycle.hit(part));
            is_accounted_for = true;
        }
        idle.seconds = if is_accounted_for { 0.0 } else { idle.seconds + seconds };
        cycle.advance(if plunger.is_some() { 0.0 } else { seconds });
        if is_ignored && !cycle.is_ignored() {
            commands.entity(it.entity).try_remove::<Ignored>();
        }

        // A ball that goes from one saucer straight into another is never seen anywhere else.
        let is_free = !is_accounted_for || sensors.delivered.contains(&it.entity);
        if let Some(parts) = is_free.then(|| cycle.interrupt()).flatten() {
            found.0.push((*it.id, parts));
            commands.entity(it.entity).insert(Ignored);
        } else if idle.seconds < TIMEOUT {
            continue;
        }
        searches.write(BallSearch { ball: *it.id, at });
        if idle.kicks < KICKS {
            it.velocity.0 += rng.scatter(DVec2::NEG_Y * KICK, SCATTER);
            *idle = Idle { seconds: 0.0, kicks: idle.kicks + 1 };
        } else {
            commands.entity(it.entity).despawn();
            trough.replace_stuck_ball();
        }
    }
}

/// A loose ball is often meant to lie still, so only one that is balanced on a point is pushed.
pub(super) fn tip_loose_balls(
    (beat, settings, collisions): (Res<Beat>, Res<Settings>, Res<CollisionState>),
    mut balls: Query<(&BallId, &Origin, &Position, &mut Velocity, &mut Idle)>,
    mut searches: MessageWriter<BallSearch>,
) {
    let (Some(seconds), Some(down)) = (beat.seconds(), settings.gravity.try_normalize()) else {
        return;
    };
    let mut is_due = false;
    for (.., velocity, mut idle) in balls.iter_mut().filter(|it| *it.1 != Origin::Plunger) {
        let is_counting = velocity.length() < AT_REST && idle.seconds < TIMEOUT;
        idle.seconds = if is_counting { idle.seconds + seconds } else { 0.0 };
        is_due |= idle.seconds >= TIMEOUT;
    }
    let probe = collisions.probe(Layer::Playfield).filter(|_| is_due);
    for (entity, side) in probe.iter().flat_map(|probe| probe.balanced(down)) {
        if let Ok((&ball, Origin::Loose(_), &Position(at), mut velocity, idle)) =
            balls.get_mut(entity)
            && idle.seconds >= TIMEOUT
        {
            velocity.0 += side * PUSH;
            searches.write(BallSearch { ball, at });
        }
    }
}
