//! Clears the table, and spawns a level on it.

use bevy::prelude::*;

use super::{
    balls::serve,
    drag::{BallHandled, Pointer},
    resource::{PartIndex, Table},
};
use crate::{
    cabinet::{Beat, ButtonEdges, GameRng, Nudge, Origin, Powered, Sensors, Switch, Tilt, Trough},
    level::Level,
    part::Part,
    physics,
};

/// Sets up `level` as it starts. `seed` decides all that is left to chance.
pub(crate) fn build(world: &mut World, level: &Level, seed: u64) {
    despawn_all::<Origin>(world);
    build_parts(world, level);
    world.insert_resource(GameRng(seed));
    (0..level.balls().len()).for_each(|index| serve(world, Origin::Loose(index)));
}

/// Replaces all but the balls. Nothing is left that could make play differ from play in a new world.
pub(super) fn build_parts(world: &mut World, level: &Level) {
    despawn_all::<PartIndex>(world);
    physics::clear_caches(world);
    let settings = level.settings();
    world.insert_resource(settings);
    world.insert_resource(Beat::new(&settings));
    world.insert_resource(Trough { ball_radius: settings.ball_radius, ..default() });
    world.insert_resource(Sensors { size: level.size(), ..default() });
    world.insert_resource(ButtonEdges::default());
    world.insert_resource(Pointer::default());
    world.insert_resource(BallHandled::default());
    world.insert_resource(Nudge::default());
    world.insert_resource(Tilt::default());
    let parts = level.parts().iter().enumerate();
    let entities = parts.map(|(index, part)| spawn_part(world, level, index, part)).collect();
    world.insert_resource(Table { level: level.clone(), entities });
}

fn spawn_part(world: &mut World, level: &Level, index: usize, part: &Part) -> Entity {
    let mut entity = world.spawn((PartIndex(index), part.id.clone()));
    if let Some(wall) = part.wall() {
        entity.insert(wall.clone());
    }
    if let Some(score) = part.score {
        entity.insert(Switch::new(score));
    }
    if level.is_switched(part) {
        let powered = Powered(part.on != Some(false));
        entity.insert((powered, powered.layer()));
    }
    part.kind.spawn(&mut entity);
    entity.id()
}

fn despawn_all<C: Component>(world: &mut World) {
    for entity in world.query_filtered::<Entity, With<C>>().iter(world).collect::<Vec<_>>() {
        // It may have gone with its parent.
        let _ = world.try_despawn(entity);
    }
}
