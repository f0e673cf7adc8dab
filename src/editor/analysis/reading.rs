//! Reads a version of the text as a level.

use super::{
    problems::{self, ListedProblem},
    source::Source,
};
use crate::platform::background::Work;

/// What the panels need to know of a valid level.
#[derive(Clone, Copy)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Summary {
    pub is_game: bool,
    pub has_tests: bool,
    pub ball_radius: f64,
}

#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Read(pub Source);

impl Work for Read {
    /// A summary of all that is sound, unless nothing is, and the errors.
    type Output = (Option<Summary>, Vec<ListedProblem>);

    fn run(self) -> Self::Output {
        let errors = self.0.level().err().map(|error| problems::of_error(error, &self.0.snapshot));
        let summary = self.0.sound().map(|(level, _)| Summary {
            is_game: level.is_game(),
            has_tests: !level.tests().is_empty(),
            ball_radius: level.settings().ball_radius,
        });
        (summary, errors.unwrap_or_default())
    }
}
