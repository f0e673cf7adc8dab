//! The state of a table and its game in which shots are tried.

use bevy::prelude::*;

use crate::{
    format::ids::ModeId,
    game::{self, Game, GamePlugin, practice},
    level::{Level, Light, PartId, rules::Action},
    parts::cabinet::Trough,
    table::{Table, TableState},
};

/// A table and its game at one moment.
#[derive(Clone)]
pub(super) struct Checkpoint {
    table: TableState,
    game: Option<Game>,
}

impl Checkpoint {
    pub fn of(world: &World) -> Self {
        Self { table: TableState::of(world), game: world.get_resource().cloned() }
    }

    /// Takes a world that has the same level back to this moment.
    pub fn rewind(&self, world: &mut World) {
        self.table.rewind(world);
        self.game.iter().for_each(|game| practice::put_back(world, game));
    }
}

/// A table as a game has left it, with its modes and its switched parts, but with no free ball.
#[derive(Clone)]
pub(crate) struct Situation {
    pub level: Level,
    start: Checkpoint,
    /// The other balls of a multiball, which still count as being in play.
    absent: u32,
}

impl Situation {
    pub fn of(world: &World) -> Self {
        let (level, mut start) = (world.resource::<Table>().level().clone(), Checkpoint::of(world));
        let absent = start.table.remove_free_balls(&level).saturating_sub(1);
        Self { level, start, absent }
    }

    /// The start of a game, once `prepare` has changed it.
    pub fn at_start(level: &Level, prepare: impl FnOnce(&mut World)) -> Self {
        let mut world = game_world(level);
        practice::begin(&mut world);
        prepare(&mut world);
        Self::of(&world)
    }

    /// The start of a game, once these modes have started and these parts have been turned on or off.
    pub fn with(level: &Level, modes: &[ModeId], switches: &[(PartId, bool)]) -> Self {
        Self::at_start(&level.with_parts_switched(switches), |world| {
            modes.iter().for_each(|id| practice::start_mode(world, id));
            if !switches.is_empty() {
                let switch = |(part, is_on): &(PartId, bool)| {
                    Action::Switch(part.clone(), Light::on_if(*is_on))
                };
                practice::act(world, switches.iter().map(switch).collect());
            }
        })
    }

    /// Puts a world that has the same level in this situation.
    pub fn enter(&self, world: &mut World) {
        self.start.rewind(world);
        world.resource_mut::<Trough>().absent = self.absent;
    }
}

pub(super) fn game_world(level: &Level) -> World {
    let mut world = std::mem::take(App::new().add_plugins(GamePlugin).world_mut());
    game::start(&mut world, level);
    world
}
