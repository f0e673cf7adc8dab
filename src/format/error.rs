//! What is wrong with a level file, and where.

use std::{fmt, ops::Range};

use annotate_snippets::{AnnotationKind, Group, Renderer, Snippet};

use super::ids::Span;
use crate::format::terminal::printable;

/// The most problems that are listed. Later ones are usually the first one again.
pub(crate) const MOST_PROBLEMS: usize = 50;

/// The most problems that are collected. They are not found in the order of the file, so more are
/// collected than are listed.
pub(crate) const MOST_KEPT: usize = 1000;

/// How many characters of a long line are shown on each side of a problem.
const CONTEXT: usize = 40;

/// A level that could not be read. It displays as a compiler's errors do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelError {
    file: String,
    problems: Vec<Problem>,
}

/// One thing that is wrong with a level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// Whether it must be put right.
    pub severity: Severity,
    /// What is wrong.
    pub cause: String,
    /// How to put it right.
    pub help: Option<String>,
    /// Where, unless it concerns the whole file.
    pub place: Option<Place>,
    /// The bytes of the text that it concerns. `place` is worked out from these only for a problem
    /// that is listed.
    pub(crate) span: Span,
}

/// How bad a [`Problem`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum Severity {
    /// The level cannot be played, or cannot be played fairly.
    Error,
    /// The level can be played, but probably not as its author meant.
    Warning,
}

/// A place in a level's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// The line, cut around the column if it is long.
    pub excerpt: String,
    marked: Range<usize>,
}

/// The one of `known` that a misspelt `name` was probably meant to be.
pub(crate) fn nearest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let lowered = |name: &str| name.chars().take(CONTEXT).collect::<String>().to_lowercase();
    let name = lowered(name);
    let slips = |other: &&str| strsim::damerau_levenshtein(&name, &lowered(other));
    known.min_by_key(slips).filter(|nearest| slips(nearest) <= name.chars().count().div_ceil(3))
}

/// Advice for a name that is not among `known`: the one that was probably meant, or all of them.
pub(crate) fn suggest<'a>(name: &str, known: impl Iterator<Item = &'a str> + Clone) -> String {
    match nearest(name, known.clone()) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => one_of(known),
    }
}

/// Fails unless `id` is among the `known` ids of some kind of thing, which is called `what`.
pub(crate) fn require_id<'a>(
    id: &str,
    what: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Result<(), String> {
    if known.clone().any(|own| own == id) {
        return Ok(());
    }
    let help = known.clone().next().map_or("there are none".into(), |_| suggest(id, known));
    Err(format!("there is no {what} `{id}`: {help}"))
}

/// Advice that lists the names that would do.
pub(crate) fn one_of<'a>(known: impl Iterator<Item = &'a str>) -> String {
    format!("use one of `{}`", known.take(CONTEXT).collect::<Vec<_>>().join("`, `"))
}

impl LevelError {
    /// The name of the file.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// What is wrong, in the order of the file. There is at least one problem.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    pub(crate) fn of_file(cause: impl Into<String>, help: Option<String>) -> Self {
        Self::listing(vec![Problem { help, ..Problem::at(0..0, cause) }])
    }

    pub(crate) fn in_text(text: &str, mut problems: Vec<Problem>) -> Self {
        problems.sort_by_key(|problem| problem.span.0.start);
        problems.dedup_by(|a, b| a.span.0 == b.span.0 && a.cause == b.cause);
        let more = problems.len() > MOST_PROBLEMS;
        let listed = |problem: Problem| Problem {
            cause: shortened(&problem.cause),
            help: problem.help.as_deref().map(shortened),
            ..problem.located_in(text)
        };
        let mut problems: Vec<_> = problems.into_iter().take(MOST_PROBLEMS).map(listed).collect();
        if more {
            let cause = format!("there are more mistakes after these {MOST_PROBLEMS}");
            problems.extend(Self::of_file(cause, None).problems);
        }
        Self::listing(problems)
    }

    pub(crate) fn named(self, file: &(impl fmt::Display + ?Sized)) -> Self {
        Self { file: file.to_string(), ..self }
    }

    fn listing(problems: Vec<Problem>) -> Self {
        Self { file: "level".into(), problems }
    }
}

/// Cuts the middle out of a message that quotes something very long.
fn shortened(message: &str) -> String {
    const KEPT: usize = 300;
    if message.len() <= 2 * KEPT {
        return message.into();
    }
    let [head, tail] = [KEPT, message.len() - KEPT].map(|at| message.floor_char_boundary(at));
    format!("{}…{}", &message[..head], &message[tail..])
}

impl Problem {
    /// An error at some bytes of the text.
    pub(crate) fn at(span: Range<usize>, cause: impl Into<String>) -> Self {
        let (severity, span) = (Severity::Error, Span(span));
        Self { severity, cause: cause.into(), help: None, place: None, span }
    }

    pub(crate) fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// This problem with its line, its column and its excerpt.
    pub(crate) fn located_in(self, text: &str) -> Self {
        Self { place: Some(Place::new(text, self.span.0.clone())), ..self }
    }

    /// `file:line:column`, or only `file` if it has no place.
    pub fn location(&self, file: &str) -> String {
        match &self.place {
            Some(Place { line, column, .. }) => format!("{file}:{line}:{column}"),
            None => file.into(),
        }
    }

    /// The problem as a compiler would print it.
    pub fn report(&self, file: &str) -> String {
        let level = match self.severity {
            Severity::Error => annotate_snippets::Level::ERROR,
            Severity::Warning => annotate_snippets::Level::WARNING,
        };
        let title =
            level.primary_title(printable(&format!("{}: {}", self.location(file), self.cause)));
        let excerpt = self.place.iter().filter(|place| !place.excerpt.is_empty()).map(|place| {
            let marker = AnnotationKind::Primary.span(place.marked.clone());
            Snippet::source(&place.excerpt).line_start(place.line).annotation(marker)
        });
        let help =
            self.help.iter().map(|help| annotate_snippets::Level::HELP.message(printable(help)));
        let report =
            Renderer::plain().render(&[Group::with_title(title).elements(excerpt).elements(help)]);
        // The renderer shows the control characters of ASCII as symbols, and leaves the others.
        report.replace(|letter: char| letter.is_control() && letter != '\n', "\u{fffd}")
    }
}

impl Place {
    pub(crate) fn new(text: &str, span: Range<usize>) -> Self {
        let (before, after) = text.split_at(text.floor_char_boundary(span.start));
        let left = before.rsplit('\n').next().unwrap_or_default();
        let right = after.split('\n').next().unwrap_or_default();
        let column = left.chars().count() + 1;

        let mut excerpt = String::from(if column > CONTEXT + 1 { "…" } else { "" });
        excerpt.extend(left.chars().skip(column.saturating_sub(CONTEXT + 1)));
        let start = excerpt.len();
        excerpt.extend(right.chars().take(CONTEXT));
        let marked = start..excerpt.floor_char_boundary(start + span.len());
        if right.chars().nth(CONTEXT).is_some() {
            excerpt.push('…');
        }
        Self { line: before.matches('\n').count() + 1, column, excerpt, marked }
    }
}

impl fmt::Display for LevelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reports: Vec<_> =
            self.problems.iter().map(|problem| problem.report(&self.file)).collect();
        f.write_str(&reports.join("\n\n"))
    }
}

impl std::error::Error for LevelError {}
