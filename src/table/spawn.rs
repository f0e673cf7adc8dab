//! Clears the table, and spawns a level on it.

use bevy::prelude::*;

use super::{
    balls::serve,
    drag::{Assisted, Pointer},
    resource::{PartIndex, Table},
};
use crate::{
    level::Level,
    parts::{
        cabinet::{
            Beat, Behaviour, ButtonEdges, GameRng, Nudge, Origin, Powered, Sensors, Switch, Tilt,
            Trough,
        },
        kind::{Part, Switching},
    },
    physics::{self, Layer},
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
    world.insert_resource(Assisted::default());
    world.insert_resource(Nudge::default());
    world.insert_resource(Tilt::default());
    world.insert_resource(Behaviour::default());
    let parts = level.parts().iter().enumerate();
    let entities = parts.map(|(index, part)| spawn_part(world, level, index, part)).collect();
    world.insert_resource(Table { level: level.clone(), entities });
}

fn spawn_part(world: &mut World, level: &Level, index: usize, part: &Part) -> Entity {
    let mut entity = world.spawn((PartIndex(index), part.id.clone(), part.layers));
    if let Some(wall) = part.wall() {
        entity.insert(wall.clone());
    }
    if let Some(score) = part.score {
        entity.insert(Switch::new(score));
    }
    if level.rules().is_switched(part) {
        entity.insert(Powered(part.on));
    }
    // A wall with no layer is one that is always on the playfield.
    if level.rules().can_sink(part) || part.layers.on != Layer::Playfield {
        entity.insert(if level.rules().can_sink(part) && !part.on {
            Layer::Sunk
        } else {
            part.layers.on
        });
    }
    part.kind.spawn(&mut entity);
    if part.kind.switching() == Switching::Idles && !part.on {
        let id = entity.id();
        entity.resource_mut::<Sensors>().switch(id, false);
    }
    entity.id()
}

fn despawn_all<C: Component>(world: &mut World) {
    for entity in world.query_filtered::<Entity, With<C>>().iter(world).collect::<Vec<_>>() {
        // It may have gone with its parent.
        let _ = world.try_despawn(entity);
    }
}
