//! Puts balls on the table, and keeps them there when the level is edited.

use bevy::{math::DVec2, prelude::*};

use super::{
    drag::{FixedWalls, free_space},
    resource::Table,
};
use crate::{
    level::{Level, PartId},
    parts::cabinet::{Captured, Origin, spawn_ball},
    physics::{Dragging, Layer, Position, Velocity, Wall, all_balls},
};

/// Puts a new ball at `origin`, if the level has one.
pub(crate) fn serve(world: &mut World, origin: Origin) {
    let level = &world.resource::<Table>().level;
    let start = match origin {
        Origin::Loose(index) => {
            level.balls().get(index).map(|ball| (ball.at, ball.layer, ball.velocity))
        }
        Origin::Plunger => {
            level.plungers().next().map(|plunger| (plunger.at, default(), default()))
        }
    };
    if let Some((at, layer, velocity)) = start {
        let (level, mut ball) = (level.clone(), spawn_ball(world, origin));
        identify(ball.insert((layer, Position(at), Velocity(velocity))), &level, origin);
    }
}

/// Gives a ball from `origin` the id that the level has for it, and marks it if it is a captive.
pub(super) fn identify(ball: &mut EntityWorldMut, level: &Level, origin: Origin) {
    let loose = match origin {
        Origin::Loose(index) => level.balls().get(index),
        Origin::Plunger => None,
    };
    let id = loose.map_or_else(PartId::of_served_ball, |ball| ball.id.clone());
    match id.captor() {
        Some(_) => ball.insert((id, Captured)),
        None => ball.insert(id).remove::<Captured>(),
    };
}

/// Adds and removes the balls that an edit added and removed. The others stay, and the physics
/// moves them out of new walls; one that is walled in too tightly for that is moved clear.
pub(super) fn carry_over(world: &mut World, old: &Level, new: &Level) {
    let radius = new.settings().ball_radius;
    let space =
        free_space(world.query_filtered::<&Wall, FixedWalls>().iter(world), new.size(), radius);
    let plunger_move = old.plungers().zip(new.plungers()).next().map(|(old, new)| (old.at, new.at));
    let (mut removed, mut relayered) = (Vec::new(), Vec::new());
    let mut balls =
        world.query::<(Entity, &Origin, &Layer, &mut Position, Has<Dragging>, Has<Captured>)>();
    for ball in all_balls(world).collect::<Vec<_>>() {
        let Ok((entity, origin, layer, mut position, dragged, captured)) =
            balls.get_mut(world, ball)
        else {
            continue;
        };
        if matches!(origin, Origin::Loose(index) if *index >= new.balls().len()) {
            removed.push(entity);
        } else if let Some((at, layer)) = moved_captive(*origin, old, new) {
            position.0 = at;
            relayered.push((entity, layer));
        } else if let Some((from, to)) =
            plunger_move.filter(|(from, _)| from.distance(position.0) < radius / 2.0)
        {
            position.0 += to - from;
        } else if !dragged
            && !captured
            && *layer == Layer::Playfield
            && let Some(clear) = space.way_out(position.0)
        {
            position.0 = clear;
        }
    }
    for (entity, layer) in relayered {
        world.entity_mut(entity).insert(layer);
    }
    for entity in removed {
        world.despawn(entity);
    }
    (old.balls().len()..new.balls().len()).for_each(|index| serve(world, Origin::Loose(index)));
}

/// Where a loose ball must be put back, if an edit has changed the captive lane that it is or was in.
fn moved_captive(origin: Origin, old: &Level, new: &Level) -> Option<(DVec2, Layer)> {
    let Origin::Loose(index) = origin else { return None };
    let lane = |level: &Level| {
        level
            .part(&level.balls().get(index)?.id.captor()?)
            .map(|part| (part.wall().cloned(), part.layers))
    };
    new.balls().get(index).filter(|_| lane(old) != lane(new)).map(|ball| (ball.at, ball.layer))
}
