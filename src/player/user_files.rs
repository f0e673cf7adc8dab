//! Writing to the user's files without stopping the game. A write that fails is tried again.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use bevy::{ecs::system::SystemParam, prelude::*, time::common_conditions::on_real_timer};

use super::notices::Notices;
use crate::player::storage::{Backlog, Home, Kept};

const RETRY_EVERY: Duration = Duration::from_secs(5);

/// The user's files. Each method does nothing if there is no [`Home`]. Troubles are added to the
/// [`Notices`].
#[derive(SystemParam)]
pub(super) struct UserFiles<'w> {
    pub home: Option<Res<'w, Home>>,
    notices: ResMut<'w, Notices>,
    backlog: ResMut<'w, Backlog>,
}

pub(super) fn plugin(app: &mut App) {
    let is_due = on_real_timer(RETRY_EVERY).or_else(on_message::<AppExit>);
    app.init_resource::<Backlog>()
        .add_systems(Last, retry.run_if(is_due).after(bevy::window::ExitSystems));
}

fn retry(mut files: UserFiles) {
    files.flush(None);
}

impl UserFiles<'_> {
    pub fn load<T: Kept>(&mut self, place: fn(&Home) -> PathBuf) -> Option<T> {
        Some(T::load(&place(self.home.as_ref()?), &mut |words| self.notices.add(&words)))
    }

    /// Makes a change to what is in a file now, which may be more than was loaded. Returns all that
    /// the file then holds, unless the change is still waiting to be written.
    pub fn change<T: Kept>(
        &mut self,
        place: fn(&Home) -> PathBuf,
        change: impl Fn(&mut T) + Send + Sync + 'static,
    ) -> Option<T> {
        let path = place(self.home.as_ref()?);
        let file = path.clone();
        self.write(path.clone(), move |tell| T::update(&file, &change, tell).is_some());
        T::peek(&path).filter(|_| !self.backlog.is_waiting_for(&path))
    }

    /// Makes a write to a file or a folder, after any that are waiting. `attempt` returns whether it
    /// has succeeded.
    pub fn write(
        &mut self,
        path: PathBuf,
        attempt: impl FnMut(&mut dyn FnMut(String)) -> bool + Send + Sync + 'static,
    ) {
        self.backlog.push(path.clone(), attempt);
        self.flush(Some(&path));
    }

    /// Makes the writes that are waiting. The player is told of a failure only at the path that has
    /// just been `changed`.
    fn flush(&mut self, changed: Option<&Path>) {
        self.backlog.retry(|path, words, is_made| {
            if is_made || changed == Some(path) {
                self.notices.add(&words);
            }
        });
    }
}
