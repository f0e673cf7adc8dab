//! Changes to the value at an address, however deep that is.

use super::{Address, Node, Patch, Refusal, Snapshot, Step, tree::Form};
use crate::format::literal::Literal;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Change {
    /// Gives it a value. An index past the end of a list adds to the list.
    Set(Literal),
    /// Removes the key, or the item of a list.
    Unset,
    /// Adds an item to a list.
    Append(Literal),
    /// Removes the item at this index from a list.
    Remove(usize),
    /// Changes the last word of its key.
    Rekey(String),
    /// Exchanges an item of a list with the one before it.
    Raise,
}

/// Makes the same change at each of some addresses.
pub(crate) fn change(
    snapshot: &Snapshot,
    addresses: &[Address],
    change: &Change,
) -> Result<Snapshot, Refusal> {
    Patch::make(snapshot, |patch| {
        addresses.iter().for_each(|address| apply(patch, snapshot, address, change))
    })
}

impl Address {
    /// The largest value that has nothing in it but this one, short of a table with a header.
    #[must_use]
    pub fn with_wrappers(&self, snapshot: &Snapshot) -> Self {
        let is_wrapper =
            |node: &Node| node.members().len() + node.items().len() == 1 && !node.stands_apart();
        match self.parent() {
            parent if parent.0.len() > 2 && parent.find(snapshot).is_some_and(is_wrapper) => {
                parent.with_wrappers(snapshot)
            }
            _ => self.clone(),
        }
    }

    /// The last table on the way that is in a list, or else the top of the level, and the keys from there.
    fn split<'a>(&self, snapshot: &'a Snapshot) -> Option<(&'a Node, Vec<&str>)> {
        let cut = self
            .0
            .iter()
            .rposition(|step| matches!(step, Step::Index(_)))
            .map_or(0, |last| last + 1);
        Some((Self(self.0[..cut].into()).find(snapshot)?, keys(&self.0[cut..])))
    }
}

fn keys(steps: &[Step]) -> Vec<&str> {
    steps
        .iter()
        .filter_map(|step| if let Step::Key(key) = step { Some(&key[..]) } else { None })
        .collect()
}

fn apply(patch: &mut Patch, snapshot: &Snapshot, address: &Address, change: &Change) {
    let node = address.find(snapshot);
    match (change, address.split(snapshot)) {
        (Change::Set(value), Some((node, keys))) if keys.is_empty() => patch.replace(node, value),
        (Change::Set(value), Some((table, keys))) => patch.set(table, &keys, value),
        (Change::Set(value), None) => {
            let is_there =
                |steps: usize| Address(address.0[..=steps].into()).find(snapshot).is_some();
            let is_new =
                |&place: &usize| matches!(address.0[place], Step::Index(_)) && !is_there(place);
            let Some(place) = (0..address.0.len()).find(is_new) else { return };
            let item =
                address.0[place + 1..].iter().rev().fold(value.clone(), |inner, step| match step {
                    Step::Key(key) => Literal::Table(vec![(key.clone(), inner)]),
                    Step::Index(_) => Literal::List(vec![inner]),
                });
            append(patch, snapshot, &Address(address.0[..place].into()), item);
        }
        (Change::Append(value), _) => append(patch, snapshot, address, value.clone()),
        (Change::Unset, Some((node, keys))) if keys.is_empty() => patch.remove(node),
        (Change::Unset, Some((table, keys))) => patch.unset(table, &keys),
        (Change::Unset, None) => {}
        (Change::Remove(index), _) => {
            apply(patch, snapshot, &address.index(*index), &Change::Unset)
        }
        (Change::Rekey(word), _) => node.into_iter().for_each(|node| patch.rename_key(node, word)),
        (Change::Raise, _) => {
            if let (Some(node), Some(&Step::Index(index @ 1..))) = (node, address.0.last())
                && let Some(before) = address.parent().index(index - 1).find(snapshot)
            {
                patch.exchange(before, node);
            }
        }
    }
}

fn append(patch: &mut Patch, snapshot: &Snapshot, address: &Address, item: Literal) {
    let (header, owner) = (keys(&address.0).join("."), address.parent().find(snapshot));
    match (address.find(snapshot), item) {
        (Some(list), Literal::Table(keys)) if list.stands_apart() => {
            patch.add_under(list, &header, &keys)
        }
        // Rules are too long for a line each.
        (None, Literal::Table(keys))
            if header == "mode.rule"
                && let Some(mode) = owner.filter(|mode| mode.form() == Some(Form::Header)) =>
        {
            patch.add_under(mode, &header, &keys)
        }
        // Written afresh, a list of tables gets a line for each once it is long.
        (Some(list), item @ Literal::Table(_))
            if !snapshot.text()[list.span.clone()].contains('\n') =>
        {
            patch.replace(list, &list.items().iter().map(Node::literal).chain([item]).collect())
        }
        (Some(list), item) => patch.insert(list, list.items().len(), &item),
        (None, item) => apply(patch, snapshot, address, &Change::Set(Literal::List(vec![item]))),
    }
}
