//! What is found by playing the table: its heat map, and a thrown ball's flight.

use std::num::NonZeroUsize;

use super::source::Source;
use crate::{
    editor::tools::Throw,
    lab::{self, Flight, Heat, Simulation},
    platform::background::Work,
};

/// The number of games that the heat map is made from.
pub(crate) const GAMES: u64 = 16;
/// Each of those games is cut off after this many seconds.
const LONGEST_GAME: f64 = 120.0;

#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct MapHeat(pub Source);

impl Work for MapHeat {
    type Output = Option<Heat>;

    fn run(self) -> Self::Output {
        let mut simulation = Simulation { longest_game: LONGEST_GAME, ..Simulation::new(GAMES) };
        // One core is left for the editor.
        simulation.threads =
            NonZeroUsize::new(simulation.threads.get() - 1).unwrap_or(NonZeroUsize::MIN);
        simulation.run(self.0.sound()?.0, || {}).map(|report| report.heat)
    }
}

#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Fly(pub Source, pub Throw);

impl Work for Fly {
    type Output = Flight;

    fn run(self) -> Flight {
        let Self(source, Throw { at, velocity }) = self;
        source.sound().map(|(level, _)| lab::flight(level, at, velocity)).unwrap_or_default()
    }
}
