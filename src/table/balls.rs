//! Puts balls on the table, and keeps them there when the level is edited.

use bevy::prelude::*;

use serde::{Deserialize, Serialize};

use super::{
    Cabinet, Table,
    hand::{FixedWalls, free_space},
    search::Idle,
};
use crate::{
    level::{Level, PartId},
    physics::{Ball, Dragging, Layer, Position, Velocity, Wall},
};

/// Counts balls from 0: the level's loose balls in file order, then each ball as it is served.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BallId(pub u64);

/// Where a ball came into play.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Origin {
    /// The level's `[[ball]]` of this number.
    Loose(usize),
    Plunger,
}

/// Puts a new ball at `origin`, if the level has one.
pub(crate) fn serve(world: &mut World, origin: Origin) {
    let level = &world.resource::<Table>().level;
    let start = match origin {
        Origin::Loose(index) => level.balls().get(index).map(|ball| (ball.at, ball.velocity)),
        Origin::Plunger => level.plungers().next().map(|plunger| (plunger.at, default())),
    };
    if let Some((at, velocity)) = start {
        spawn(world, origin).insert((Position(at), Velocity(velocity)));
    }
}

/// Every ball has the same components, so that the physics meets them in the order of spawning.
pub(crate) fn spawn(world: &mut World, origin: Origin) -> EntityWorldMut<'_> {
    let mut cabinet = world.resource_mut::<Cabinet>();
    let id = BallId(cabinet.next_ball);
    cabinet.next_ball = id.0.wrapping_add(1);
    let level = &world.resource::<Table>().level;
    let name = match origin {
        Origin::Loose(index) => level.balls().get(index).map(|ball| ball.id.clone()),
        Origin::Plunger => None,
    };
    let (name, radius) = (name.unwrap_or(PartId("ball#".into())), level.settings().ball_radius);
    world.spawn((Ball { radius }, id, origin, name, Idle::default()))
}

/// Adds and removes the balls that an edit added and removed. The others stay, and the physics
/// eases them out of new walls; one that is walled in too tightly for that is moved clear.
pub(super) fn carry_over(world: &mut World, old: &Level, new: &Level) {
    let radius = new.settings().ball_radius;
    let space =
        free_space(world.query_filtered::<&Wall, FixedWalls>().iter(world), new.size(), radius);
    let plunger_move = old.plungers().zip(new.plungers()).next().map(|(old, new)| (old.at, new.at));
    let mut removed = Vec::new();
    let mut balls = world.query::<(Entity, &Origin, &Layer, &mut Position, Has<Dragging>)>();
    for (entity, origin, layer, mut position, dragged) in balls.iter_mut(world) {
        if matches!(origin, Origin::Loose(index) if *index >= new.balls().len()) {
            removed.push(entity);
        } else if let Some((from, to)) =
            plunger_move.filter(|(from, _)| from.distance(position.0) < radius / 2.0)
        {
            position.0 += to - from;
        } else if !dragged
            && *layer == Layer::Playfield
            && let Some(clear) = space.way_out(position.0)
        {
            position.0 = clear;
        }
    }
    for entity in removed {
        world.despawn(entity);
    }
    (old.balls().len()..new.balls().len()).for_each(|index| serve(world, Origin::Loose(index)));
}
