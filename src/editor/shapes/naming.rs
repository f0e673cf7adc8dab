//! The ids that a key could be given, and writing one in.

use super::{
    Keyed, Pick, add,
    ids::{free_id, taken_ids},
    references::{id_of, names},
};
use crate::{
    editor::{
        layers::Layer,
        schema::Kind,
        text::{Address, Change, Node, Refusal, Snapshot, Step, change},
    },
    format::{literal::Literal, repeated::EACH},
    level::rules::Quantity,
    parts::kind::twin_name,
};

/// A place in the text that wants an id.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Blank {
    pub address: Address,
    pub form: Filling,
    /// What the id may name, in the words of a key's phrase.
    pub names: &'static [String],
}

/// How an id is written at an address.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Filling {
    /// As the value.
    Only,
    /// Beside those that are there.
    Another,
    /// As a new key of the table there, with this value.
    NewKey(Literal),
    /// In place of the key.
    Key,
}

impl Blank {
    /// The ids that fit, in the order of the text.
    pub fn choices(&self, snapshot: &Snapshot) -> Vec<String> {
        let repeats = (1..self.address.0.len()).any(|steps| {
            Address(self.address.0[..steps].into()).key("each").find(snapshot).is_some()
        });
        let repeats =
            repeats && self.address.0.iter().all(|step| *step != Step::Key("each".into()));
        let fitting = snapshot
            .items()
            .filter_map(|item| Keyed::new(snapshot, item))
            .filter(|&keys| fits(keys, self.names));
        let own = fitting.filter_map(|keys| {
            let id = id_of(keys)?;
            Some(
                Some(id.to_owned())
                    .filter(|id| repeats && id.contains(EACH))
                    .into_iter()
                    .chain(names(keys, id)),
            )
        });
        let wants = |sort: &str| self.names.iter().any(|name| name == sort);
        let built_in =
            Quantity::BUILT_IN.map(|(name, _)| name).into_iter().filter(|_| wants("number"));
        let words = ["cradle", "playfield"].into_iter().filter(|word| wants(word));
        let each = (repeats && self.is_on_table()).then_some(EACH);
        each.into_iter()
            .chain(words)
            .map(String::from)
            .chain(own.flatten())
            .chain(built_in.map(String::from))
            .collect()
    }

    /// Whether a part of the table can fill it.
    pub fn is_on_table(&self) -> bool {
        let is_placed = |name: &String| Kind::named(name).is_some_and(Kind::is_placed);
        self.names.iter().any(|name| is_placed(name) || name == "part" || name == "scoring")
    }

    /// The kind that can be added to fill it, if that needs no place and no file.
    pub fn makes(&self) -> Option<Kind> {
        let name = match &self.names.first()?[..] {
            "number" => "counter",
            "timed" => "mode",
            name => name,
        };
        Kind::named(name).filter(|kind| !kind.is_placed() && !kind.needs_file())
    }

    /// The change that writes an id here.
    pub fn change(&self, snapshot: &Snapshot, id: &str) -> (Address, Change) {
        let address = self.address.clone();
        match (&self.form, address.find(snapshot).map(Node::literal)) {
            (Filling::NewKey(value), _) => (address.key(id), Change::Set(value.clone())),
            (Filling::Key, _) => (address, Change::Rekey(id.into())),
            (Filling::Another, Some(Literal::List(_))) => (address, Change::Append(id.into())),
            (Filling::Another, Some(first)) => {
                (address, Change::Set(Literal::List(vec![first, id.into()])))
            }
            (Filling::Another, None) | (Filling::Only, _) => (address, Change::Set(id.into())),
        }
    }

    pub fn fill(&self, snapshot: &Snapshot, id: &str) -> Result<Snapshot, Refusal> {
        let (address, what) = self.change(snapshot, id);
        change(snapshot, &[address], &what)
    }

    /// Fills it with a part, which is given an id if it has none.
    pub fn fill_with(&self, snapshot: &Snapshot, pick: Pick) -> Result<Snapshot, Refusal> {
        let (snapshot, id) = named(snapshot, pick)?;
        self.fill(&snapshot, &id)
    }

    /// Fills it with a new item.
    pub fn fill_with_new(&self, snapshot: &Snapshot, kind: Kind) -> Result<Snapshot, Refusal> {
        let (snapshot, item) = add(snapshot, kind, Default::default(), &[])?;
        self.fill(&snapshot, &snapshot.name(item))
    }
}

/// The id of a part or of its twin, and the snapshot in which it has one.
pub(super) fn named(
    snapshot: &Snapshot,
    Pick { item, is_twin }: Pick,
) -> Result<(Snapshot, String), Refusal> {
    if let Some(id) = Keyed::new(snapshot, item).and_then(id_of) {
        return Ok((snapshot.clone(), twin_name(id).filter(|_| is_twin).unwrap_or(id.into())));
    }
    let id = free_id(item.kind.name(), &mut taken_ids(snapshot));
    Ok((change(snapshot, &[Address::from(item).key("id")], &Change::Set(id[..].into()))?, id))
}

/// Whether an item is one of these sorts.
pub(crate) fn fits(keys: Keyed, sorts: &[impl AsRef<str>]) -> bool {
    let (kind, has) = (keys.item.kind, |key| keys.node.get(key).is_some());
    let is_part = kind.is_placed() && Layer::of(kind) != Layer::Art && kind.name() != "ball";
    let is_timed = kind.name() == "mode" && has("seconds");
    sorts.iter().any(|sort| match sort.as_ref() {
        "part" => is_part,
        "scoring" => {
            is_part
                && match kind.field("score").map(|field| &field.default) {
                    None => false,
                    Some(None) => has("score") || keys.number("kick") > Some(0.0),
                    Some(Some(usual)) => {
                        *usual != 0.0.into() || keys.value("score") != Some(0.0.into())
                    }
                }
        }
        "timed" => is_timed,
        "number" => is_timed || matches!(kind.name(), "counter" | "combo" | "award"),
        name => kind.name() == name,
    })
}
