//! The ball search for a level's loose balls, which are often meant to lie still.

use bevy::prelude::*;

use super::{
    resource::Table,
    search::{BallSearch, TIMEOUT, kick},
};
use crate::{
    level::PartId,
    parts::cabinet::{BallId, Beat, Captured, Cycle, Fired, GameRng, Idle, Ignored, Origin},
    physics::{CollisionState, FreeBalls, Layer, Position, Settings, Velocity},
};

/// A loose ball slower than this is at rest, in mm/s.
const AT_REST: f64 = 1.0;
/// The push that tips a ball off a point, in mm/s.
const PUSH: f64 = 50.0;
/// A ball that has been at rest for this many seconds is in no cycle.
const SETTLED: f64 = 0.1;

/// Pushes each ball that has long been balanced on a point.
pub(super) fn tip(
    (beat, settings, collisions): (Res<Beat>, Res<Settings>, Res<CollisionState>),
    mut balls: Query<(&BallId, &Origin, &Position, &mut Velocity, &mut Idle)>,
    mut searches: MessageWriter<BallSearch>,
) {
    let (Some(seconds), Some(down)) = (beat.seconds(), settings.gravity.try_normalize()) else {
        return;
    };
    let mut is_due = false;
    for (.., velocity, mut idle) in
        balls.iter_mut().filter(|(_, origin, ..)| **origin != Origin::Plunger)
    {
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
            searches.write(BallSearch { ball, at, cycle: Vec::new() });
        }
    }
}

type Circling<'a> =
    (Entity, &'a Origin, &'a Layer, &'a mut Velocity, &'a mut Idle, &'a mut Cycle, Has<Ignored>);

/// Kicks each ball that keeps going round the same parts of a game, where it would score for ever.
pub(super) fn break_cycles(
    (table, beat, fired): (Res<Table>, Res<Beat>, Res<Messages<Fired>>),
    mut rng: ResMut<GameRng>,
    mut searches: MessageWriter<BallSearch>,
    (ids, places): (Query<&PartId>, Query<(&BallId, &Position), Without<Captured>>),
    mut balls: FreeBalls<Circling<'static>>,
    mut commands: Commands,
) {
    if !table.level().is_game() {
        return;
    }
    for hit in fired.iter_current_update_messages() {
        if let (Some(Ok((_, Origin::Loose(_), .., mut cycle, _))), Ok(part)) =
            (hit.ball.map(|ball| balls.query.get_mut(ball)), ids.get(hit.part))
        {
            cycle.hit(part);
        }
    }
    let Some(seconds) = beat.seconds() else { return };
    for (entity, origin, &layer, mut velocity, mut idle, mut cycle, is_ignored) in balls.iter_mut()
    {
        let (Origin::Loose(_), Ok((&ball, &Position(at)))) = (origin, places.get(entity)) else {
            continue;
        };
        cycle.advance(seconds);
        if is_ignored && !cycle.is_ignored() {
            commands.entity(entity).try_remove::<Ignored>();
        }
        if layer == Layer::Sunk {
            idle.seconds = 0.0;
        } else if idle.seconds >= SETTLED {
            cycle.help();
        } else if let Some(parts) = cycle.interrupt(velocity.length()) {
            searches.write(BallSearch { ball, at, cycle: parts });
            match kick(&mut velocity, &mut idle, &mut rng) {
                true => drop(commands.entity(entity).insert(Ignored)),
                false => commands.entity(entity).despawn(),
            }
        }
    }
}
