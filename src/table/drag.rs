//! Picking a ball up with the pointer, and letting it go.

use bevy::{math::DVec2, prelude::*};
use serde::{Deserialize, Serialize};

use super::resource::Table;
use crate::{
    geometry::FreeSpace,
    parts::cabinet::Captured,
    physics::{
        Ball, CollisionState, Controls, Dragging, Layer, Position, Settings, Spin, Velocity, Wall,
    },
};

/// How far outside a ball, in its radii, a press still catches it. Balls are small and quick.
const REACH: f64 = 1.0;

/// A pointer that has not moved for this many seconds puts a ball down instead of throwing it.
const STILL: f64 = 0.2;

/// A query filter that leaves out the walls that the game switches, and the rails of ramps.
pub(super) type FixedWalls = Without<Layer>;

/// Whether this game has had help: a ball was picked up, or a host served one or fired a switch.
#[derive(Resource, Default)]
pub(crate) struct Assisted(pub bool);

/// The pointer's state in the last tick that used it.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Pointer {
    closed: bool,
    pointer: [f64; 2],
    ticks_still: u64,
}

pub(super) fn grab_and_throw(
    (controls, settings, table): (Res<Controls>, Res<Settings>, Option<Res<Table>>),
    (mut last, mut assisted): (ResMut<Pointer>, ResMut<Assisted>),
    mut balls: Query<
        (Entity, &Ball, &mut Position, &mut Velocity, &mut Spin, Option<&Dragging>),
        Without<Captured>,
    >,
    (collisions, walls): (Res<CollisionState>, Query<&Wall, FixedWalls>),
    mut commands: Commands,
) {
    let closed = controls.grab && !controls.interrupted;
    if !closed && !last.closed {
        return;
    }
    if !last.closed {
        let gap = |ball: &Ball, position: &Position| {
            position.distance(controls.pointer) / ball.radius - 1.0
        };
        let nearest = balls
            .iter_many_unique_mut(&collisions.balls.free)
            .min_by(|a, b| gap(a.1, &a.2).total_cmp(&gap(b.1, &b.2)));
        if let Some((entity, ball, position, mut velocity, mut spin, _)) = nearest
            && gap(ball, &position) <= REACH
        {
            (*velocity, *spin) = default();
            assisted.0 = true;
            commands
                .entity(entity)
                .insert((Dragging { offset: position.0 - controls.pointer }, Layer::Playfield));
        }
    } else if !closed {
        for (entity, ball, mut position, mut velocity, _, dragging) in &mut balls {
            let Some(dragging) = dragging else {
                continue;
            };
            if !controls.interrupted {
                position.0 = controls.pointer + dragging.offset;
            }
            if controls.interrupted || last.ticks_still >= settings.ticks_in(STILL) {
                *velocity = default();
            }
            if let Some(table) = &table {
                let space = free_space(walls.iter(), table.level.size(), ball.radius);
                position.0 =
                    space.nearest_reachable(position.0, &table.starts()).unwrap_or(position.0);
            }
            commands.entity(entity).remove::<Dragging>();
        }
    }
    let pointer = controls.pointer.into();
    let ticks_still = if last.pointer == pointer { last.ticks_still.saturating_add(1) } else { 0 };
    *last = Pointer { closed, pointer, ticks_still };
}

/// Where a ball can be among `walls`. Gates count as open.
pub(super) fn free_space<'a>(
    walls: impl Iterator<Item = &'a Wall>,
    size: DVec2,
    ball_radius: f64,
) -> FreeSpace {
    FreeSpace::new(walls.filter(|wall| !wall.is_gate()).flat_map(Wall::capsules), size, ball_radius)
}
