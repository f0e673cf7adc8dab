//! What is wrong with a level file, and where.

use std::{fmt, ops::Range};

use annotate_snippets::{AnnotationKind, Group, Renderer, Snippet};

/// More than this many problems are not listed: the later ones are usually the first one again.
const MOST_PROBLEMS: usize = 20;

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
    /// What is wrong.
    pub cause: String,
    /// How to put it right.
    pub help: Option<String>,
    /// Where, unless it concerns the whole file.
    pub place: Option<Place>,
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

/// A problem whose place is still a range of bytes.
#[derive(Debug)]
pub(super) struct Mistake {
    pub span: Range<usize>,
    pub cause: String,
    pub help: Option<String>,
}

impl Mistake {
    pub fn new(span: Range<usize>, cause: impl Into<String>) -> Self {
        Self { span, cause: cause.into(), help: None }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

/// Advice for a name that is not among `known`: the one that was probably meant, or all of them.
pub(super) fn suggest<'a>(name: &str, known: impl Iterator<Item = &'a str> + Clone) -> String {
    let name = name.chars().take(CONTEXT).collect::<String>().to_lowercase();
    let slips = |other: &&str| strsim::damerau_levenshtein(&name, &other.to_lowercase());
    match known.clone().min_by_key(slips).filter(|nearest| slips(nearest) <= name.len().div_ceil(3))
    {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => format!("use one of `{}`", known.take(CONTEXT).collect::<Vec<_>>().join("`, `")),
    }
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

    pub(super) fn of_file(cause: impl Into<String>, help: Option<String>) -> Self {
        Self::listing(vec![Problem { cause: cause.into(), help, place: None }])
    }

    pub(super) fn in_text(text: &str, mut mistakes: Vec<Mistake>) -> Self {
        mistakes.sort_by_key(|mistake| mistake.span.start);
        let problem = |Mistake { span, cause, help }| Problem {
            cause,
            help,
            place: Some(Place::new(text, span)),
        };
        Self::listing(mistakes.into_iter().take(MOST_PROBLEMS).map(problem).collect())
    }

    pub(super) fn named(self, file: &impl fmt::Display) -> Self {
        Self { file: file.to_string(), ..self }
    }

    fn listing(problems: Vec<Problem>) -> Self {
        Self { file: "level".into(), problems }
    }

    /// `file:line:column` for one of its problems.
    pub(crate) fn location(&self, problem: &Problem) -> String {
        match &problem.place {
            Some(Place { line, column, .. }) => format!("{}:{line}:{column}", self.file),
            None => self.file.clone(),
        }
    }
}

impl Place {
    fn new(text: &str, span: Range<usize>) -> Self {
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
        for (index, problem) in self.problems.iter().enumerate() {
            // A title's control characters are made harmless, so a file cannot drive the terminal.
            let title = annotate_snippets::Level::ERROR.primary_title(format!(
                "{}: {}",
                self.location(problem),
                problem.cause
            ));
            let excerpt =
                problem.place.iter().filter(|place| !place.excerpt.is_empty()).map(|place| {
                    let marker = AnnotationKind::Primary.span(place.marked.clone());
                    Snippet::source(&place.excerpt).line_start(place.line).annotation(marker)
                });
            let help = problem.help.iter().map(|help| {
                annotate_snippets::Level::HELP.message(help.replace(char::is_control, " "))
            });
            let report = Renderer::plain()
                .render(&[Group::with_title(title).elements(excerpt).elements(help)]);
            write!(f, "{}{report}", if index == 0 { "" } else { "\n\n" })?;
        }
        Ok(())
    }
}

impl std::error::Error for LevelError {}
