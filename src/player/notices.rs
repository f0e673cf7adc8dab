//! What the player must be told without stopping the game.

use bevy::prelude::*;

use crate::format::terminal::printable;

/// The most notices that are kept at once.
const MOST: usize = 5;

/// What the player has still to be shown, the oldest first: most often a trouble with their files.
/// Whatever shows them should then clear the list.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Deref, DerefMut)]
pub struct Notices(Vec<String>);

impl Notices {
    /// Adds a notice after the others. One that is there already moves to the end.
    pub(crate) fn add(&mut self, words: &str) {
        let words = printable(words);
        self.0.retain(|old| *old != words);
        self.0.push(words);
        self.0.drain(..self.0.len().saturating_sub(MOST));
    }
}

/// Words for the user, in the game or in the editor.
#[derive(Event)]
pub(crate) struct Tell(pub String);

pub(super) fn tell(words: On<Tell>, mut notices: ResMut<Notices>) {
    notices.add(&words.0);
}
