//! Reads TOML values as the file's types, and goes on past a mistake.

use std::{
    collections::HashSet,
    ops::{Deref, Range},
};

use serde_json::{Value as Json, json};
use toml::{Spanned, de::DeValue};

use crate::format::error::{MOST_KEPT, Problem};

pub(crate) type Node<'a> = Spanned<DeValue<'a>>;

/// A type that a key can have. Its default is the placeholder for a wrong value.
pub(crate) trait Value: Default {
    /// Whether a key of this type must be given, unless it has a default.
    const REQUIRED: bool = true;

    fn read(node: &Node, key: &str, reader: &mut Reader) -> Result<Self, Problem>;

    fn schema() -> Json;
}

#[derive(Default)]
pub(crate) struct Reader {
    problems: Vec<Problem>,
    /// The offsets of values that stand in for ones with a syntax error. Those errors are already
    /// reported.
    excused: HashSet<usize>,
    pub(super) flaws: usize,
    /// The bytes that repeating tables has made so far.
    pub(super) repeated_bytes: usize,
}

impl Reader {
    pub fn new(problems: Vec<Problem>, excused: HashSet<usize>) -> Self {
        Self { problems, excused, ..Self::default() }
    }

    pub fn read<T: Value>(&mut self, node: &Node, key: &str) -> T {
        if self.excused.contains(&node.span().start) && node.get_ref().is_integer() {
            self.flaws += 1;
            return T::default();
        }
        T::read(node, key, self).unwrap_or_else(|problem| {
            self.note(problem);
            T::default()
        })
    }

    pub fn note(&mut self, problem: Problem) {
        self.flaws += 1;
        if !self.is_full() {
            self.problems.push(problem);
        }
    }

    /// Whether there are so many problems that no more will be kept.
    pub fn is_full(&self) -> bool {
        self.problems.len() >= MOST_KEPT
    }

    pub fn into_problems(self) -> Vec<Problem> {
        self.problems
    }
}

/// The problem of giving `key` the wrong kind of value.
pub(crate) fn wrong_kind(node: &Node, key: &str, expected: &str, example: &str) -> Problem {
    let found = match node.get_ref() {
        DeValue::String(_) => "text",
        DeValue::Integer(_) | DeValue::Float(_) => "a number",
        DeValue::Boolean(_) => "true or false",
        DeValue::Datetime(_) => "a date",
        DeValue::Array(_) => "a list",
        DeValue::Table(_) => "a table",
    };
    Problem::at(node.span(), format!("expected {expected} for `{key}`, found {found}"))
        .with_help(format!("write it like {example}"))
}

/// A value and its place in the file.
#[derive(Clone, Debug, Default)]
pub(crate) struct At<T> {
    pub value: T,
    pub span: Range<usize>,
}

impl<T> At<T> {
    /// Whether the value is in the file. A default has offset 0, where no value of a file can
    /// start.
    pub fn is_given(&self) -> bool {
        self.span.start > 0
    }
}

impl<T> Deref for At<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: Value> Value for At<T> {
    fn read(node: &Node, key: &str, reader: &mut Reader) -> Result<Self, Problem> {
        Ok(Self { value: T::read(node, key, reader)?, span: node.span() })
    }

    fn schema() -> Json {
        T::schema()
    }
}

/// One table of an array, such as a `[[wall]]`.
#[derive(Debug, Default)]
pub(crate) struct Entry<T> {
    pub keys: T,
    pub span: Range<usize>,
    /// Whether all of its values were read, so that checks across its keys can be trusted.
    pub is_sound: bool,
}

impl<T: Value> Value for Entry<T> {
    fn read(node: &Node, key: &str, reader: &mut Reader) -> Result<Self, Problem> {
        let before = reader.flaws;
        let keys = T::read(node, key, reader)?;
        Ok(Self { keys, span: node.span(), is_sound: reader.flaws == before })
    }

    fn schema() -> Json {
        T::schema()
    }
}

impl<T: Value> Value for Option<T> {
    const REQUIRED: bool = false;

    fn read(node: &Node, key: &str, reader: &mut Reader) -> Result<Self, Problem> {
        T::read(node, key, reader).map(Some)
    }

    fn schema() -> Json {
        T::schema()
    }
}

impl<T: Value> Value for Vec<T> {
    const REQUIRED: bool = false;

    fn read(node: &Node, key: &str, reader: &mut Reader) -> Result<Self, Problem> {
        match node.get_ref() {
            DeValue::Array(items) => Ok(items.iter().map(|item| reader.read(item, key)).collect()),
            DeValue::Table(_) if T::schema()["type"] == "object" => {
                let problem = Problem::at(node.span(), format!("`{key}` is a list of tables"));
                reader.note(problem.with_help(format!("give each double brackets: [[{key}]]")));
                Ok(vec![reader.read(node, key)])
            }
            _ => Err(wrong_kind(node, key, "a list", "[…, …]")),
        }
    }

    fn schema() -> Json {
        json!({ "type": "array", "items": T::schema() })
    }
}
