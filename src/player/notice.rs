//! What the player must be told without stopping the game.

use std::path::PathBuf;

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{storage::Home, terminal::printable};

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

#[derive(SystemParam)]
pub(super) struct UserFiles<'w> {
    home: Option<Res<'w, Home>>,
    notice: ResMut<'w, Notice>,
}

impl UserFiles<'_> {
    /// Works on one of the user's files or folders, if there is a [`Home`]. Whatever `work` reports
    /// is added to the [`Notice`].
    pub fn with<T>(
        &mut self,
        place: fn(&Home) -> PathBuf,
        work: impl FnOnce(PathBuf, &mut dyn FnMut(String)) -> T,
    ) -> Option<T> {
        let path = place(self.home.as_ref()?);
        Some(work(path, &mut |words| self.notice.add(&words)))
    }
}
