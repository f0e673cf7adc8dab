//! What the player must be told without stopping the game.

use std::path::PathBuf;

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::storage::Home;

/// The latest trouble with the user's files, if there has been any.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
pub struct Notice(pub Option<String>);

#[derive(SystemParam)]
pub(super) struct UserFiles<'w> {
    home: Option<Res<'w, Home>>,
    notice: ResMut<'w, Notice>,
}

impl UserFiles<'_> {
    /// Works on one of the user's files or folders, if there is a [`Home`]. Whatever `work` reports
    /// becomes the [`Notice`].
    pub fn with<T>(
        &mut self,
        place: fn(&Home) -> PathBuf,
        work: impl FnOnce(PathBuf, &mut dyn FnMut(String)) -> T,
    ) -> Option<T> {
        let path = place(self.home.as_ref()?);
        Some(work(path, &mut |words| self.notice.0 = Some(words)))
    }
}
