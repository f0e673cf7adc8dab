//! `pinball check`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use serde_json::json;

use super::Failure;
use crate::{
    lab::{Finding, examine},
    level::{LevelSource, Problem, Severity},
    terminal::{self, printable, tell},
};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Level files, or names from `pinball list`
    #[arg(required = true, value_name = "LEVEL")]
    levels: Vec<PathBuf>,
    /// Print the findings as a JSON list
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let (mut out, mut listed, mut has_failed) = (io::stdout().lock(), Vec::new(), false);
    let mut written = Ok(());
    for source in arguments.levels.iter().map(LevelSource::find) {
        let (file, level) = (source.to_string(), source.load());
        let findings = level.as_ref().map(examine).unwrap_or_default();
        let errors = level.as_ref().err().into_iter().flat_map(|error| error.problems());
        let problems: Vec<_> = errors
            .map(|it| (it, None))
            .chain(findings.iter().map(|it| (&it.problem, Some(it))))
            .collect();
        let errors = problems.iter().filter(|(it, _)| it.severity == Severity::Error).count();
        has_failed |= errors > 0;
        if arguments.json {
            listed.extend(
                problems.iter().map(|&(problem, finding)| as_json(&file, problem, finding)),
            );
            continue;
        }
        for (problem, _) in &problems {
            written = written.and_then(|()| writeln!(out, "{}\n", problem.report(&file)));
        }
        let is_sandbox = level.as_ref().is_ok_and(|level| !level.is_game());
        let omitted = if is_sandbox { "; a sandbox's table is not examined" } else { "" };
        tell(format!(
            "{}: {}{omitted}",
            printable(&file),
            summary(errors, problems.len() - errors)
        ));
    }
    if arguments.json {
        written = terminal::json(&listed).and_then(|json| writeln!(out, "{json}"));
    }
    // The verdict outranks a reader that has stopped reading.
    if has_failed { Err(Failure::Reported) } else { Ok(written?) }
}

fn summary(errors: usize, warnings: usize) -> String {
    let some =
        |count: usize, what: &str| format!("{count} {what}{}", if count == 1 { "" } else { "s" });
    match (errors, warnings) {
        (0, 0) => "nothing is wrong".into(),
        (_, 0) => some(errors, "error"),
        (0, _) => some(warnings, "warning"),
        _ => format!("{} and {}", some(errors, "error"), some(warnings, "warning")),
    }
}

fn as_json(file: &str, problem: &Problem, finding: Option<&Finding>) -> serde_json::Value {
    json!({
        "file": file,
        "line": problem.place.as_ref().map(|place| place.line),
        "column": problem.place.as_ref().map(|place| place.column),
        "severity": if problem.severity == Severity::Error { "error" } else { "warning" },
        "kind": finding.map_or("file", |it| it.defect.name()),
        "message": problem.cause,
        "help": problem.help,
        "at": finding.and_then(|it| it.at).map(|at| ((at * 10.0).round() / 10.0).to_array()),
        "parts": finding.map_or(&[][..], |it| &it.parts),
    })
}
