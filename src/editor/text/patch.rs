//! Edits to a snapshot's values, gathered and then made at once.

use std::ops::Range;

use toml_writer::ToTomlKey;

use super::{
    snapshot::{Item, Refusal, Snapshot},
    strings::rewritten,
    tree::{Form, Node, Value},
};
use crate::{
    editor::schema::Kind,
    format::literal::{Keys, Literal, entry, pair},
};

const BLANKS: [char; 2] = [' ', '\t'];

/// A list of edits. Every node that it is given must come from its snapshot.
pub(crate) struct Patch<'a> {
    snapshot: &'a Snapshot,
    text: &'a str,
    splices: Vec<(Range<usize>, String)>,
}

impl<'a> Patch<'a> {
    /// The snapshot with the edits that `gather` asks for.
    pub fn make(
        snapshot: &'a Snapshot,
        gather: impl FnOnce(&mut Self),
    ) -> Result<Snapshot, Refusal> {
        // The places in a text with a syntax error cannot be trusted.
        if !snapshot.is_toml() {
            return Err(Refusal::NotToml);
        }
        let mut patch = Self { snapshot, text: snapshot.text(), splices: Vec::new() };
        gather(&mut patch);
        patch.splices.sort_by_key(|(range, _)| (range.start, range.end));
        // Two neighbours that are removed both cover the separator between them.
        let mut reached = 0;
        for (range, _) in &mut patch.splices {
            *range = range.start.max(reached)..range.end.max(reached);
            reached = range.end;
        }
        snapshot.patched(&patch.splices)
    }

    /// Gives a dotted key of a table a value, adding the key if need be.
    pub fn set(&mut self, table: &Node, key: &[&str], value: &Literal) {
        if let Some(node) = table.find(key).filter(|node| !is_scattered(node)) {
            return self.replace(node, value);
        }
        let (host, rest) = host(table, key);
        let line = pair(rest, value);
        let old = table.find(key).map_or(0, |node| node.statements().len());
        if host.form() == Some(Form::Inline) && host.statements().len() == old {
            return self.splice(host.span.clone(), format!("{{ {line} }}"));
        }
        self.unset(table, key);
        match (host.form(), rest) {
            (Some(Form::Inline), _) => {
                let end = host
                    .statements()
                    .iter()
                    .map(|statement| statement.span.end)
                    .max()
                    .unwrap_or_default();
                self.splice(end..end, format!(", {line}"))
            }
            (Some(Form::Root), [name, rest @ ..])
                if !rest.is_empty() && host.get(name).is_none() =>
            {
                self.add_lines(host.own_end(), format!("\n[{name}]\n{}", pair(rest, value)))
            }
            _ => {
                // The new key goes with the others that have the same first word.
                let kin = host.get(rest[0]).filter(|node| {
                    node.form() == Some(Form::Dotted) && !node.statements().is_empty()
                });
                let last = kin
                    .unwrap_or(host)
                    .statements()
                    .into_iter()
                    .max_by_key(|statement| statement.span.end);
                let indent = last.map_or("", |statement| self.indent(statement.key));
                self.add_lines(
                    last.map_or(host.span.end, |statement| statement.span.end),
                    format!("{indent}{line}"),
                )
            }
        }
    }

    /// Changes only the numbers and letters that differ.
    pub fn replace(&mut self, node: &Node, value: &Literal) {
        let span = node.span.clone();
        match (&node.value, value) {
            _ if node.literal() == *value => {}
            (Value::List(old), Literal::List(new)) if old.len() == new.len() => {
                old.iter().zip(new).for_each(|(old, new)| self.replace(old, new))
            }
            (Value::Text(old), Literal::Text(new)) => {
                self.splice(span.clone(), rewritten(&self.text[span], old, new))
            }
            _ => self.splice(span, value.to_string()),
        }
    }

    /// Changes the last word of the key that a value has.
    pub fn rename_key(&mut self, node: &Node, word: &str) {
        let written = self.text[node.key..node.span.start.max(node.key)].trim_end();
        let written = written.strip_suffix('=').unwrap_or(written).trim_end();
        self.splice(node.key..node.key + written.len(), word.to_toml_key());
    }

    /// Removes a dotted key, with the comment on its line.
    pub fn unset(&mut self, table: &Node, key: &[&str]) {
        let Some(node) = table.find(key) else { return };
        node.headed().into_iter().for_each(|table| self.remove_lines(table));
        let statements = match node.form() {
            Some(Form::Dotted) => node.statements(),
            _ if node.stands_apart() => Vec::new(),
            _ => vec![node],
        };
        for statement in statements {
            if host(table, key).0.form() == Some(Form::Inline) {
                let before = self.text[..statement.key]
                    .rfind(['{', ',', '\n'])
                    .map_or(0, |separator| separator + 1);
                let start = self.text.len() - self.text[before..].trim_start().len();
                self.remove_listed(start..statement.span.end);
            } else {
                self.remove_whole_lines(statement.key..statement.span.end);
            }
        }
    }

    /// Puts a value in a list, in the list's own manner.
    pub fn insert(&mut self, list: &Node, index: usize, value: &Literal) {
        let Some(neighbour) = list.items().get(index).or(list.items().last()) else {
            return self.splice(list.span.start + 1..list.span.start + 1, value.to_string());
        };
        let Range { start, end } = neighbour.span;
        let indent = self.indent(start);
        let is_alone = self.line_start(start) + indent.len() == start
            && self.text[end..self.line_end(end)]
                .split('#')
                .next()
                .is_some_and(|rest| rest.trim().len() <= 1);
        let comma = if is_alone { format!(",\n{indent}") } else { ", ".into() };
        match index < list.items().len() {
            true => self.splice(start..start, format!("{value}{comma}")),
            false => self.splice(end..end, format!("{comma}{value}")),
        }
    }

    /// Removes an item of a list. The comments above a part stay, as they may speak of others too.
    pub fn remove(&mut self, node: &Node) {
        match node.stands_apart() {
            true => node.headed().into_iter().for_each(|table| self.remove_lines(table)),
            false => self.remove_listed(node.span.clone()),
        }
    }

    /// Adds items after the last of their kind, so that no other's number changes.
    pub fn add(&mut self, kind: Kind, tables: Vec<Keys>) -> Vec<Item> {
        let first = self.snapshot.count(kind);
        let items = (first..first + tables.len()).map(|index| Item { kind, index }).collect();
        let list = self.snapshot.root().get(kind.name());
        match list.filter(|list| matches!(list.value, Value::List(_)) && !list.stands_apart()) {
            Some(list) if first == 0 => {
                self.replace(list, &tables.into_iter().map(Literal::Table).collect())
            }
            Some(list) => {
                tables.into_iter().for_each(|keys| self.insert(list, first, &Literal::Table(keys)))
            }
            None => {
                let ends = list.into_iter().flat_map(Node::headed).map(Node::own_end);
                let end = ends.max().unwrap_or(self.text.trim_end().len());
                tables.iter().for_each(|keys| {
                    self.add_lines(end, format!("\n{}", entry(kind.name(), keys)))
                });
            }
        }
        items
    }

    /// Adds a table with a `header` after the last that is in a node.
    pub(super) fn add_under(&mut self, node: &Node, header: &str, keys: &Keys) {
        let end = node.headed().into_iter().map(Node::own_end).max().unwrap_or(node.span.end);
        self.add_lines(end, format!("\n{}", entry(header, keys)));
    }

    /// Exchanges two items of a list, as they are written.
    pub(super) fn exchange(&mut self, a: &Node, b: &Node) {
        let [a, b] = [a, b].map(|node| node.span.start..node.own_end());
        self.splice(a.clone(), self.text[b.clone()].into());
        self.splice(b, self.text[a].into());
    }

    fn splice(&mut self, range: Range<usize>, text: String) {
        self.splices.push((range, text));
    }

    /// Inserts after the line that has the byte before `end`, or at the start if there is none.
    fn add_lines(&mut self, end: usize, lines: String) {
        match self.line_end(end) {
            _ if end == 0 => self.splice(0..0, lines + "\n"),
            end if end == self.text.len() => self.splice(end..end, format!("\n{lines}")),
            end => self.splice(end + 1..end + 1, lines + "\n"),
        }
    }

    /// Removes a table's header and its own lines, and one of the empty lines round them.
    fn remove_lines(&mut self, table: &Node) {
        let (start, end) = (self.line_start(table.span.start), self.line_end(table.own_end()));
        let is_parted = self.text[..start].ends_with("\n\n")
            && (self.text[end..].starts_with("\n\n") || self.text[end..].len() <= 1);
        self.remove_whole_lines(start - usize::from(is_parted)..end);
    }

    fn remove_whole_lines(&mut self, bytes: Range<usize>) {
        let (start, end) = (self.line_start(bytes.start), self.line_end(bytes.end));
        match end == self.text.len() {
            true => self.splice(start.saturating_sub(1)..end, String::new()),
            false => self.splice(start..end + 1, String::new()),
        }
    }

    /// Removes the bytes of an item between commas, with one comma, and with its line if it is
    /// alone there.
    fn remove_listed(&mut self, bytes: Range<usize>) {
        let (before, after) = (&self.text[..bytes.start], &self.text[bytes.end..]);
        let (before, after) = match after.trim_start().strip_prefix(',') {
            Some(after) => (before, after.trim_start_matches(BLANKS)),
            None => (before.trim_end_matches(BLANKS).strip_suffix(',').unwrap_or(before), after),
        };
        let bytes = before.len()..self.text.len() - after.len();
        let is_last = after.trim_start_matches(BLANKS).starts_with(['\n', '#']);
        match is_last && before.trim_end_matches(BLANKS).ends_with('\n') {
            true => self.remove_whole_lines(bytes),
            false => self.splice(bytes, String::new()),
        }
    }

    fn line_start(&self, byte: usize) -> usize {
        self.text[..byte].rfind('\n').map_or(0, |newline| newline + 1)
    }

    fn line_end(&self, byte: usize) -> usize {
        self.text[byte..].find('\n').map_or(self.text.len(), |offset| byte + offset)
    }

    fn indent(&self, byte: usize) -> &'a str {
        let line = &self.text[self.line_start(byte)..];
        &line[..line.len() - line.trim_start_matches(BLANKS).len()]
    }
}

/// Whether a node is written in several places, and so has no one range of bytes to replace.
fn is_scattered(node: &Node) -> bool {
    node.stands_apart() || node.form() == Some(Form::Dotted)
}

/// The innermost table with a header or braces that a key's line is written in, and what is left of
/// the key there.
fn host<'n, 'k>(table: &'n Node, key: &'k [&'k str]) -> (&'n Node, &'k [&'k str]) {
    let inner = (1..key.len()).rev().find_map(|words| {
        let node = table.find(&key[..words])?;
        matches!(node.form(), Some(Form::Header | Form::Inline)).then(|| (node, &key[words..]))
    });
    inner.unwrap_or((table, key))
}
