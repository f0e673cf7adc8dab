//! A text's values, each with its place.

use std::ops::Range;

use bevy::math::DVec2;
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use crate::format::{is_too_much, literal::Literal, number};

#[derive(Clone, Debug)]
pub(crate) struct Node {
    /// The value's bytes. For a table with a header they are only the header's.
    pub span: Range<usize>,
    /// Where the last word of its key starts.
    pub(super) key: usize,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Number(f64),
    Flag(bool),
    Text(String),
    List(Vec<Node>),
    Table(Form, Vec<(String, Node)>),
    Date,
}

/// How a table is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    Root,
    /// `[look]` or `[[wall]]`
    Header,
    /// `{ locks = 2 }`
    Inline,
    /// The table appears only as the start of longer keys, as `when` does in `when.hit`.
    Dotted,
}

impl Node {
    /// Parses as much of a text as it can. Also returns whether that is all of it.
    pub(super) fn parse(text: &str) -> (Self, bool) {
        let root = |keys| Self { span: 0..0, key: 0, value: Value::Table(Form::Root, keys) };
        if is_too_much(text) {
            return (root(Vec::new()), false);
        }
        let (table, errors) = DeTable::parse_recoverable(text);
        (root(members(table.get_ref(), text)), errors.is_empty())
    }

    fn new(value: &Spanned<DeValue>, key: usize, text: &str) -> Self {
        let span = value.span();
        let value = match value.get_ref() {
            DeValue::Boolean(flag) => Value::Flag(*flag),
            DeValue::String(words) => Value::Text(words.to_string()),
            DeValue::Array(items) => Value::List(
                items.iter().map(|item| Self::new(item, item.span().start, text)).collect(),
            ),
            DeValue::Table(table) => {
                let form = match text.as_bytes().get(span.start) {
                    Some(b'[') => Form::Header,
                    Some(b'{') => Form::Inline,
                    _ => Form::Dotted,
                };
                Value::Table(form, members(table, text))
            }
            other => number(other).map_or(Value::Date, Value::Number),
        };
        Self { span, key, value }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.members().iter().find(|(name, _)| name == key).map(|(_, node)| node)
    }

    /// What a dotted key leads to.
    pub fn find(&self, key: &[&str]) -> Option<&Self> {
        key.iter().try_fold(self, |table, word| table.get(word))
    }

    /// A table's keys, in the order of the text.
    pub fn members(&self) -> &[(String, Self)] {
        if let Value::Table(_, members) = &self.value { members } else { &[] }
    }

    pub fn items(&self) -> &[Self] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    pub fn number(&self) -> Option<f64> {
        if let Value::Number(number) = self.value {
            Some(number).filter(|number| number.is_finite())
        } else {
            None
        }
    }

    pub fn pair(&self) -> Option<DVec2> {
        let [x, y] = self.items() else { return None };
        Some(DVec2::new(x.number()?, y.number()?))
    }

    pub fn literal(&self) -> Literal {
        match &self.value {
            Value::Number(number) => Literal::Number(*number),
            Value::Flag(flag) => Literal::Flag(*flag),
            Value::Text(text) => Literal::Text(text.clone()),
            Value::List(items) => items.iter().map(Self::literal).collect(),
            Value::Table(_, members) => Literal::Table(
                members.iter().map(|(key, node)| (key.clone(), node.literal())).collect(),
            ),
            Value::Date => Literal::Text(String::new()),
        }
    }

    pub(super) fn form(&self) -> Option<Form> {
        if let Value::Table(form, _) = self.value { Some(form) } else { None }
    }

    /// Whether this is one or more tables with headers, and so no part of its parent's lines.
    pub(super) fn stands_apart(&self) -> bool {
        self.items().first().unwrap_or(self).form() == Some(Form::Header)
    }

    /// The values of a table's own `key = value` lines.
    pub(super) fn statements(&self) -> Vec<&Self> {
        let own = self.members().iter().map(|(_, node)| node).filter(|node| !node.stands_apart());
        own.flat_map(
            |node| if node.form() == Some(Form::Dotted) { node.statements() } else { vec![node] },
        )
        .collect()
    }

    /// Where the last value of a table's own lines ends, or its header if it has none.
    pub(super) fn own_end(&self) -> usize {
        self.statements().iter().map(|node| node.span.end).fold(self.span.end, usize::max)
    }

    /// The tables with headers in this node, including itself.
    pub(super) fn headed(&self) -> Vec<&Self> {
        let inner = self.members().iter().map(|(_, node)| node).chain(self.items());
        let own = Some(self).filter(|node| node.form() == Some(Form::Header));
        own.into_iter().chain(inner.flat_map(Self::headed)).collect()
    }
}

fn members(table: &DeTable, text: &str) -> Vec<(String, Node)> {
    let member = |(key, value): (&Spanned<toml::de::DeString>, _)| {
        (key.get_ref().to_string(), Node::new(value, key.span().start, text))
    };
    let mut members: Vec<_> = table.iter().map(member).collect();
    members.sort_by_key(|(_, node)| node.key);
    members
}
