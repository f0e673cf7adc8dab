//! One version of a level's text. It never changes: an edit makes another.

use std::{ops::Range, sync::Arc};

use super::{
    spelling::Spelling,
    tree::{Form, Node},
};
use crate::{
    editor::schema::{Kind, SCHEMA},
    format::{is_too_much, text},
    level::LevelError,
};

/// One version of the text, which is cheap to clone. It need not be a valid level, nor even TOML.
#[derive(Clone, Debug)]
pub(crate) struct Snapshot(Arc<Contents>);

#[derive(Debug)]
struct Contents {
    text: String,
    spelling: Arc<Spelling>,
    root: Node,
    is_toml: bool,
    /// The items in the order of the text, with the bytes of each.
    items: Vec<(Item, Range<usize>)>,
}

/// One table of an array: a part, a piece of art or a piece of the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Item {
    pub kind: Kind,
    /// The item's index among those of its kind.
    pub index: usize,
}

/// Why an edit was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("The text cannot be read. Mend its errors on the Text tab first.")]
    NotToml,
    #[error("That would make the file larger than a level may be.")]
    TooLarge,
    #[error("That cannot be done to the text as it is written. Change it on the Text tab.")]
    Unwritable,
    #[error("That is its only point. Delete the part instead.")]
    LastPoint,
    #[error("Something else has that id.")]
    IdTaken,
    #[error("The clipboard holds no parts. Copy some, here or from a level's file.")]
    NothingToPaste,
    #[error("That is made of parts that score. Add a target, a lane or a ramp first.")]
    NothingScores,
    #[error("An outline needs a third point.")]
    TooFewPoints,
}

/// Two snapshots are equal if they would save the same bytes.
impl PartialEq for Snapshot {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.0.text == other.0.text && self.0.spelling == other.0.spelling)
    }
}

impl Snapshot {
    /// # Errors
    ///
    /// If the bytes are too many, or are not text.
    pub fn read(bytes: &[u8]) -> Result<Self, LevelError> {
        Ok(Self::new(text::decode(bytes)?, Arc::new(Spelling::of(bytes))))
    }

    /// The snapshot of some text that has already been read.
    pub fn of_text(text: String) -> Self {
        let spelling = Arc::new(Spelling::of(text.as_bytes()));
        Self::new(text, spelling)
    }

    pub(super) fn new(text: String, spelling: Arc<Spelling>) -> Self {
        let (root, is_toml) = Node::parse(&text);
        let mut items = Vec::new();
        for kind in SCHEMA.kinds() {
            let nodes = root.get(kind.name()).map_or(&[][..], Node::items).iter().enumerate();
            items.extend(
                nodes
                    .filter(|(_, node)| node.form().is_some())
                    .map(|(index, node)| (Item { kind, index }, node.span.start..node.own_end())),
            );
        }
        items.sort_by_key(|(_, bytes)| bytes.start);
        Self(Arc::new(Contents { text, spelling, root, is_toml, items }))
    }

    /// The text, with `\n` ending its lines as in a [`Level`](crate::level::Level).
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The bytes of the file, and whether they had to become UTF-8 to hold every letter.
    pub fn bytes(&self) -> (Vec<u8>, bool) {
        let (spelling, text) = (&self.0.spelling, self.text());
        spelling.spell(text).map(|bytes| (bytes, false)).unwrap_or_else(|| {
            (spelling.in_utf_8().spell(text).unwrap_or_else(|| text.into()), true)
        })
    }

    pub fn is_toml(&self) -> bool {
        self.0.is_toml
    }

    pub fn root(&self) -> &Node {
        &self.0.root
    }

    /// The items, in the order of the text.
    pub fn items(&self) -> impl Iterator<Item = Item> {
        self.0.items.iter().map(|(item, _)| *item)
    }

    pub fn count(&self, kind: Kind) -> usize {
        self.root().get(kind.name()).map_or(0, |list| list.items().len())
    }

    pub fn node(&self, item: Item) -> Option<&Node> {
        self.root()
            .get(item.kind.name())?
            .items()
            .get(item.index)
            .filter(|node| node.form().is_some())
    }

    /// The item that a byte of the text belongs to.
    pub fn item_at(&self, byte: usize) -> Option<Item> {
        let before = self.0.items.partition_point(|(_, bytes)| bytes.start <= byte);
        self.0.items[..before].last().filter(|(_, bytes)| byte <= bytes.end).map(|(item, _)| *item)
    }

    /// An item's own text, without any tables that it has under headers of their own.
    pub fn source(&self, item: Item) -> &str {
        let node = self.node(item).filter(|node| node.form() != Some(Form::Dotted));
        node.and_then(|node| self.text().get(node.span.start..node.own_end())).unwrap_or_default()
    }

    /// An item's id, or else the name that `check` knows it by.
    pub fn name(&self, item: Item) -> String {
        let id = self.node(item).and_then(|node| node.get("id")?.text());
        id.map_or_else(|| format!("{}#{}", item.kind.name(), item.index + 1), String::from)
    }

    /// The snapshot with another text, which may be anything.
    pub fn retyped(&self, typed: &str) -> Self {
        let typed = text::tidied(format!("\u{feff}{typed}").replace('\0', "").as_bytes());
        let (old, new) = difference(self.text(), &typed);
        self.spliced(&[(old, typed[new].into())])
    }

    /// The snapshot with some ranges replaced, unless it is then not TOML. The ranges are in order,
    /// and do not overlap.
    pub(super) fn patched(&self, splices: &[(Range<usize>, String)]) -> Result<Self, Refusal> {
        match self.spliced(splices) {
            snapshot if snapshot.is_toml() => Ok(snapshot),
            snapshot if is_too_much(snapshot.text()) => Err(Refusal::TooLarge),
            _ => Err(Refusal::Unwritable),
        }
    }

    fn spliced(&self, splices: &[(Range<usize>, String)]) -> Self {
        let ends = |text: &str| text.bytes().filter(|&byte| byte == b'\n').count();
        let (old, mut spelling) = (self.text(), self.0.spelling.clone());
        let (mut text, mut copied, mut lines) = (String::with_capacity(old.len()), 0, 0);
        for (range, new) in splices {
            let kept = &old[copied..range.start];
            let (removed, added) = (ends(&old[range.clone()]), ends(new));
            lines += ends(kept);
            if removed != added {
                Arc::make_mut(&mut spelling).splice(lines, removed, added);
            }
            text.extend([kept, new]);
            (copied, lines) = (range.end, lines + added);
        }
        Self::new(text + &old[copied..], spelling)
    }

    pub(super) fn spelling(&self) -> &Arc<Spelling> {
        &self.0.spelling
    }
}

/// The range of each text that is left once their common prefix and suffix are removed.
pub(super) fn difference(old: &str, new: &str) -> (Range<usize>, Range<usize>) {
    let same = |(a, b): &(char, char)| a == b;
    let length = |(letter, _): (char, char)| letter.len_utf8();
    let head: usize = old.chars().zip(new.chars()).take_while(same).map(length).sum();
    let backwards = old[head..].chars().rev().zip(new[head..].chars().rev());
    let tail: usize = backwards.take_while(same).map(length).sum();
    (head..old.len() - tail, head..new.len() - tail)
}
