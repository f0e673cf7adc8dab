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
    type Output = Result<Summary, Vec<ListedProblem>>;

    fn run(self) -> Self::Output {
        let level = self.0.level().map_err(|error| problems::of_error(error, &self.0.snapshot))?;
        let has_tests = !level.tests().is_empty();
        Ok(Summary {
            is_game: level.is_game(),
            has_tests,
            ball_radius: level.settings().ball_radius,
        })
    }
}
