//! The game on top of a table: the score, and the player's balls from the first to the last.

mod turns;

use bevy::prelude::*;

use crate::{
    level::Level,
    physics::{PhysicsPlugin, Stage, Tick},
    table::{self, Origin, Table},
};

/// Adds the physics, the parts and the rules to the [`Tick`] schedule. It needs no other plugin.
/// Call [`start`] to put a level on the table.
#[derive(Debug, Default)]
pub struct GamePlugin;

impl Plugin for GamePlugin {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<PhysicsPlugin>() {
            app.add_plugins(PhysicsPlugin);
        }
        app.add_plugins(table::plugin)
            .add_systems(Tick, turns::keep_score_and_serve.in_set(Stage::Rules));
    }
}

/// The game being played. A sandbox has none.
#[derive(Resource, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Game {
    /// The points so far.
    pub score: u64,
    /// The balls that have not drained, counting the one in play.
    pub balls_left: u32,
    /// The balls that the game began with.
    pub balls: u32,
    /// How many balls have left through a gap in the cabinet.
    pub escapes: u32,
    /// Where the game has got to.
    pub phase: Phase,
}

/// The stages of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// A ball is on the plunger or the playfield.
    Playing,
    /// A ball has drained, and the next is on its way.
    BetweenBalls {
        /// Until it arrives.
        ticks_left: u64,
    },
    /// The last ball has drained.
    Over,
}

/// Puts `level` on the table and starts a new game on it.
pub fn start(world: &mut World, level: &Level) {
    table::build(world, level);
    world.remove_resource::<Game>();
    if level.is_game() {
        let balls = level.balls_per_game();
        world.insert_resource(Game {
            score: 0,
            balls_left: balls,
            balls,
            escapes: 0,
            phase: Phase::Playing,
        });
        table::serve(world, Origin::Plunger);
    }
}

/// Swaps the table for an edited `level` while play goes on. Only a change between a game and a
/// sandbox starts afresh.
pub fn swap_level(world: &mut World, level: &Level) {
    match world.get_resource::<Table>().map(Table::level) {
        Some(old) if old == level => {}
        Some(old) if old.is_game() == level.is_game() => table::rebuild(world, level),
        _ => start(world, level),
    }
}
