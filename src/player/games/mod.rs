//! What is kept of a person's games: their replays, their results, and the games that they have left.

pub(super) mod index;
mod pruning;
pub(super) mod recordings;
pub(super) mod results;
pub(super) mod suspended;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<index::ReplayIndex>()
        .init_resource::<suspended::Suspended>()
        .add_plugins((recordings::plugin, results::plugin));
}
