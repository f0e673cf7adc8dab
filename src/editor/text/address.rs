//! The way from the top of a level to one of its values. Unlike a node, it outlives a snapshot.

use super::{Item, Node, Snapshot};
use crate::editor::schema::Kind;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Address(pub Vec<Step>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Step {
    Key(String),
    Index(usize),
}

impl From<Item> for Address {
    fn from(item: Item) -> Self {
        Self::default().key(item.kind.name()).index(item.index)
    }
}

impl Address {
    /// The address of the innermost value, key or header that has this byte of the text.
    pub fn of_byte(snapshot: &Snapshot, byte: usize) -> Option<Self> {
        fn search(node: &Node, byte: usize) -> Option<Vec<Step>> {
            let keyed = |(key, inner): &(String, Node)| {
                Some([search(inner, byte)?, vec![Step::Key(key.clone())]].concat())
            };
            let listed =
                |(index, inner)| Some([search(inner, byte)?, vec![Step::Index(index)]].concat());
            (node.members().iter().find_map(keyed))
                .or_else(|| node.items().iter().enumerate().find_map(listed))
                .or_else(|| (node.span.contains(&byte) || node.key == byte).then(Vec::new))
        }
        let steps = search(snapshot.root(), byte).filter(|steps| !steps.is_empty())?;
        Some(Self(steps.into_iter().rev().collect()))
    }

    #[must_use]
    pub fn key(&self, key: &str) -> Self {
        Self([&self.0[..], &[Step::Key(key.into())]].concat())
    }

    #[must_use]
    pub fn index(&self, index: usize) -> Self {
        Self([&self.0[..], &[Step::Index(index)]].concat())
    }

    /// The address of the table or the list that it is in.
    #[must_use]
    pub fn parent(&self) -> Self {
        Self(self.0[..self.0.len().saturating_sub(1)].into())
    }

    /// The key that it ends in, if it does.
    pub fn last_key(&self) -> Option<&str> {
        if let Step::Key(key) = self.0.last()? { Some(key) } else { None }
    }

    /// The item that it is in.
    pub fn item(&self) -> Option<Item> {
        let [Step::Key(kind), Step::Index(index), ..] = &self.0[..] else { return None };
        Some(Item { kind: Kind::named(kind)?, index: *index })
    }

    /// The same place in another item.
    #[must_use]
    pub fn in_item(&self, item: Item) -> Self {
        Self([&Self::from(item).0, self.0.get(2..).unwrap_or_default()].concat())
    }

    pub fn find<'a>(&self, snapshot: &'a Snapshot) -> Option<&'a Node> {
        self.0.iter().try_fold(snapshot.root(), |node, step| match step {
            Step::Key(key) => node.get(key),
            Step::Index(index) => node.items().get(*index),
        })
    }
}
