//! The game on top of a table: the players, their balls from the first to the last, and the level's
//! rules.

mod awards;
mod banks;
mod challenge;
mod conditions;
mod engine;
mod journal;
mod lights;
mod modes;
pub(crate) mod practice;
mod rules;
mod shots;
mod state;
mod status;
mod tilt;
mod timers;
mod turns;

use std::num::NonZeroU8;

use bevy::{ecs::system::RunSystemOnce, math::DVec2, prelude::*};
use serde::{Deserialize, Serialize};

pub(crate) use self::journal::{Journal, Tone};
pub use self::{
    challenge::Challenge,
    state::{Game, Phase, Player},
};
use crate::{
    level::{Jingle, Level},
    parts::cabinet::{Origin, WhenActive},
    physics::{Core, PhysicsPlugin, Stage, Tick, TickStart, init_tick_message},
    table::{self, BallLost, BallSearch, Fired, Table, TableState},
};

/// Adds the physics, the parts and the rules to the [`Tick`] schedule. It needs no other plugin.
/// Call [`start`] to put a level on the table, and add a
/// [`TickPlugin`](crate::physics::TickPlugin) to run it in real time.
#[derive(Debug, Default)]
pub struct GamePlugin;

impl Plugin for GamePlugin {
    fn build(&self, app: &mut App) {
        if app.is_plugin_added::<Self>() {
            return;
        }
        init_tick_message::<Cue>(app);
        app.add_plugins((PhysicsPlugin, table::plugin))
            .configure_sets(
                Tick,
                (RuleSet::Engine, RuleSet::Listeners, RuleSet::Flush)
                    .chain()
                    .in_set(WhenActive)
                    .in_set(Stage::Rules)
                    .in_set(Core),
            )
            .add_systems(
                Tick,
                (
                    clear_messages.in_set(TickStart).in_set(Core),
                    engine::run_rules.in_set(RuleSet::Engine),
                    ApplyDeferred.in_set(RuleSet::Flush),
                ),
            );
    }

    fn is_unique(&self) -> bool {
        false
    }
}

fn clear_messages(
    (mut fired, mut cues): (ResMut<Messages<Fired>>, ResMut<Messages<Cue>>),
    (mut lost, mut searches): (ResMut<Messages<BallLost>>, ResMut<Messages<BallSearch>>),
) {
    fired.clear();
    cues.clear();
    lost.clear();
    searches.clear();
}

/// The game's own sets in [`Stage::Rules`], in order.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum RuleSet {
    /// The rules answer what the table did.
    Engine,
    /// Other systems answer what the table and the rules did.
    Listeners,
    /// Their commands are applied, so that a host's systems in this stage see the result.
    Flush,
}

/// Something for the player to see or hear.
///
/// See [`TickPlugin`](crate::physics::TickPlugin) for how long this message lasts.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cue {
    /// Words for the backglass.
    Say(String),
    /// A tune.
    Play(Jingle),
    /// A hit scored, with all that the rules added to it.
    Scored {
        /// How many points.
        points: u64,
        /// Where, in mm.
        at: DVec2,
    },
    /// The mode of this id started.
    ModeStarted(String),
    /// A player's turn ended.
    TurnOver,
    /// The recorded sound of this id.
    Clip(String),
    /// The show of this id.
    Show(String),
    /// The goal of this id was met, perhaps not for the first time.
    Goal(String),
}

/// What a game starts with, besides its level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setup {
    /// Decides all that is left to chance.
    pub seed: u64,
    /// How many players take turns.
    pub players: NonZeroU8,
    /// The shorter game that is played in place of the level's own, if one is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub challenge: Option<Challenge>,
}

impl Default for Setup {
    fn default() -> Self {
        Self::seeded(0)
    }
}

impl Setup {
    /// A game for one.
    pub fn seeded(seed: u64) -> Self {
        Self { seed, players: NonZeroU8::MIN, challenge: None }
    }

    /// This setup for a number of players, from 1 to 4.
    #[must_use]
    pub fn with_players(self, players: u8) -> Self {
        Self { players: NonZeroU8::new(players.min(4)).unwrap_or(NonZeroU8::MIN), ..self }
    }

    /// This setup for a challenge, or with `None` for the level's own game.
    #[must_use]
    pub fn with_challenge(self, challenge: Option<Challenge>) -> Self {
        Self { challenge, ..self }
    }
}

/// Puts `level` on the table and starts a game for one on it.
pub fn start(world: &mut World, level: &Level) {
    start_with(world, level, Setup::default());
}

/// Puts `level` on the table and starts a game on it.
pub fn start_with(world: &mut World, level: &Level, setup: Setup) {
    table::build(world, level, setup.seed);
    world.remove_resource::<Game>();
    if level.is_game() {
        let mut game = Game::new(level.rules().balls, setup);
        game.start_counters(level.rules());
        world.insert_resource(game);
        table::serve(world, Origin::Plunger);
    }
}

/// Swaps the table for an edited `level` while play goes on. Only a change between a game and a
/// sandbox starts afresh.
pub fn swap_level(world: &mut World, level: &Level) {
    match world.get_resource::<Table>().map(Table::level) {
        Some(old) if old == level => {
            world.resource_mut::<Table>().bypass_change_detection().take_text_of(level);
        }
        Some(old) if old.is_game() == level.is_game() => {
            let plays_alike = old.edition() == level.edition();
            table::rebuild(world, level);
            if let Some(mut game) = world.get_resource_mut::<Game>() {
                game.ranks &= plays_alike;
                game.start_counters(level.rules());
                let _ = world.run_system_once(engine::switch_parts);
            }
        }
        _ => start(world, level),
    }
}

/// A game at one moment, from which it can go on exactly.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Snapshot {
    table: TableState,
    game: Game,
}

impl Snapshot {
    pub fn of(world: &World) -> Option<Self> {
        Some(Self { game: world.get_resource::<Game>()?.clone(), table: TableState::of(world) })
    }

    pub fn challenge(&self) -> Option<Challenge> {
        self.game.challenge
    }

    pub fn is_plausible(&self, level: &Level) -> bool {
        self.table.is_plausible(level) && self.game.is_plausible()
    }

    pub fn restore(&self, world: &mut World, level: &Level) {
        self.table.restore(world, level);
        world.insert_resource(self.game.clone());
        // It cannot fail: both of its resources have just been inserted.
        let _ = world.run_system_once(engine::switch_parts);
    }
}
