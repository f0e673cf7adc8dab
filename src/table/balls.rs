//! Puts balls on the table, and keeps them there when the level is edited.

use bevy::prelude::*;

use super::{Table, hand::free_space};
use crate::{
    level::Level,
    physics::{Ball, Dragging, Position, Velocity, Wall},
};

/// Counts balls from 0: the level's loose balls in file order, then each ball as it is served.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BallId(pub u64);

/// Where a ball came into play.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// The level's `[[ball]]` of this number.
    Loose(usize),
    Plunger,
}

/// Puts a new ball at `origin`, if the level has one.
pub(crate) fn serve(world: &mut World, origin: Origin) {
    let mut table = world.resource_mut::<Table>();
    let start = match origin {
        Origin::Loose(index) => {
            table.level.balls().get(index).map(|ball| (ball.at, ball.velocity, ball.id.clone()))
        }
        Origin::Plunger => {
            table.level.plungers().next().map(|plunger| (plunger.at, default(), None))
        }
    };
    let Some((at, velocity, name)) = start else {
        return;
    };
    let (id, ball) = (table.next_ball, Ball { radius: table.level.settings().ball_radius });
    table.next_ball.0 += 1;
    let mut entity = world.spawn((ball, id, origin, Position(at), Velocity(velocity)));
    if let Some(name) = name {
        entity.insert(name);
    }
}

/// Adds and removes the balls that an edit added and removed. The others stay, and the physics
/// eases them out of new walls; one that is walled in too tightly for that is moved clear.
pub(super) fn carry_over(world: &mut World, old: &Level, new: &Level) {
    let radius = new.settings().ball_radius;
    let space = free_space(world.query::<&Wall>().iter(world), new.size(), radius);
    let plunger_move = old.plungers().zip(new.plungers()).next().map(|(old, new)| (old.at, new.at));
    let mut removed = Vec::new();
    let mut balls = world.query::<(Entity, &Origin, &mut Ball, &mut Position, Has<Dragging>)>();
    for (entity, origin, mut ball, mut position, dragged) in balls.iter_mut(world) {
        ball.radius = radius;
        if matches!(origin, Origin::Loose(index) if *index >= new.balls().len()) {
            removed.push(entity);
        } else if let Some((from, to)) =
            plunger_move.filter(|(from, _)| from.distance(position.0) < radius / 2.0)
        {
            position.0 += to - from;
        } else if !dragged && let Some(clear) = space.way_out(position.0) {
            position.0 = clear;
        }
    }
    for entity in removed {
        world.despawn(entity);
    }
    (old.balls().len()..new.balls().len()).for_each(|index| serve(world, Origin::Loose(index)));
}
