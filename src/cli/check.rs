//! `pinball check`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use serde::Serialize;

use super::Failure;
use crate::{
    format::terminal::{self, printable, tell},
    lab::{Finding, examine},
    level::{LevelSource, PartId, Problem, Severity},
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
            .map(|problem| (problem, None))
            .chain(findings.iter().map(|finding| (&finding.problem, Some(finding))))
            .collect();
        let errors =
            problems.iter().filter(|(problem, _)| problem.severity == Severity::Error).count();
        has_failed |= errors > 0;
        if arguments.json {
            listed.extend(
                problems.iter().map(|&(problem, finding)| Listed::new(&file, problem, finding)),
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
    // A failed check is reported even if the reader has closed the pipe.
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

/// One problem, as `--json` prints it.
#[derive(Serialize)]
struct Listed {
    file: String,
    line: Option<usize>,
    column: Option<usize>,
    severity: &'static str,
    kind: &'static str,
    message: String,
    help: Option<String>,
    at: Option<[f64; 2]>,
    parts: Vec<PartId>,
}

impl Listed {
    fn new(file: &str, problem: &Problem, finding: Option<&Finding>) -> Self {
        let at = finding.and_then(|finding| finding.at);
        Self {
            file: file.into(),
            line: problem.place.as_ref().map(|place| place.line),
            column: problem.place.as_ref().map(|place| place.column),
            severity: if problem.severity == Severity::Error { "error" } else { "warning" },
            kind: finding.map_or("file", |finding| finding.defect.name()),
            message: problem.cause.clone(),
            help: problem.help.clone(),
            at: at.map(|at| ((at * 10.0).round() / 10.0).to_array()),
            parts: finding.map(|finding| finding.parts.clone()).unwrap_or_default(),
        }
    }
}
