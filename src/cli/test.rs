//! `pinball test`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use super::Failure;
use crate::{
    format::terminal::{printable, tell},
    lab::run_tests,
    level::LevelSource,
};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Level files, or names from `pinball list`
    #[arg(required = true, value_name = "LEVEL")]
    levels: Vec<PathBuf>,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let (mut out, mut has_failed, mut written) = (io::stdout().lock(), false, Ok(()));
    for source in arguments.levels.iter().map(LevelSource::find) {
        let Ok(level) = source.load().map_err(tell) else {
            has_failed = true;
            continue;
        };
        let (file, outcomes) = (source.to_string(), run_tests(&level));
        let lines = outcomes.iter().map(|outcome| match &outcome.failure {
            Some(problem) => format!("{}\n", problem.report(&file)),
            None => format!("ok: {}", printable(&outcome.name)),
        });
        let failed = outcomes.iter().filter(|outcome| outcome.failure.is_some()).count();
        let summary = match outcomes.len() {
            0 => "it has no `[[test]]`".into(),
            all => format!("{} passed, {failed} failed", all - failed),
        };
        for line in lines.chain([format!("{}: {summary}", printable(&file))]) {
            written = written.and_then(|()| writeln!(out, "{line}"));
        }
        has_failed |= failed > 0;
    }
    // A failed test is reported even if the reader has closed the pipe.
    if has_failed { Err(Failure::Reported) } else { Ok(written?) }
}
