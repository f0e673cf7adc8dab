//! What the player must be told without stopping the game.

use bevy::prelude::*;

use crate::terminal::printable;

/// The most troubles that are kept at once.
const MOST: usize = 5;

/// The latest troubles with the user's files, one to a line, if there have been any.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
pub struct Notice(pub Option<String>);

impl Notice {
    /// Adds a trouble after the others, which stay until they have been shown.
    pub(crate) fn add(&mut self, words: &str) {
        let (old, words) = (self.0.take().unwrap_or_default(), printable(words));
        let lines: Vec<_> = old.lines().filter(|line| *line != words).chain([&words[..]]).collect();
        self.0 = Some(lines[lines.len().saturating_sub(MOST)..].join("\n"));
    }
}

/// Words for the user, in the game or in the editor.
#[derive(Event)]
pub(crate) struct Tell(pub String);

pub(super) fn tell(words: On<Tell>, mut notice: ResMut<Notice>) {
    notice.add(&words.0);
}
