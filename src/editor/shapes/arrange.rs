//! Moves, mirrors, copies and deletes whole items.

use std::collections::BTreeMap;

use bevy::math::DVec2;

use super::{
    Keyed, Mirror,
    ids::{free_id, taken_ids},
    tidy,
};
use crate::{
    editor::{
        schema::{Role, Sort},
        text::{Item, Patch, Refusal, Snapshot},
    },
    format::literal::Literal,
    parts::kind::twin_name,
};

/// An item, or the twin that its `mirror` key gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Pick {
    pub item: Item,
    pub is_twin: bool,
}

impl From<Item> for Pick {
    fn from(item: Item) -> Self {
        Self { item, is_twin: false }
    }
}

/// Moves each item by the same amount. Moving a twin moves its original the mirrored way.
pub(crate) fn shift(snapshot: &Snapshot, picks: &[Pick], by: DVec2) -> Result<Snapshot, Refusal> {
    shift_each(snapshot, picks.iter().map(|&pick| (pick, by)))
}

pub(super) fn shift_each(
    snapshot: &Snapshot,
    moves: impl Iterator<Item = (Pick, DVec2)>,
) -> Result<Snapshot, Refusal> {
    Patch::make(snapshot, |patch| {
        for (pick, by, keys) in
            moves.filter_map(|(pick, by)| Some((pick, by, Keyed::new(snapshot, pick.item)?)))
        {
            let by = Mirror(0.0).reflect_if(pick.is_twin, by);
            let moved = |old: f64, by: f64| if by == 0.0 { old } else { tidy(old + by) };
            map_places(
                patch,
                keys,
                |place| DVec2::new(moved(place.x, by.x), moved(place.y, by.y)),
                false,
            );
        }
    })
}

/// Reflects each item in the table's centre line.
pub(crate) fn mirror(snapshot: &Snapshot, items: &[Item]) -> Result<Snapshot, Refusal> {
    let line = Mirror::of(snapshot);
    Patch::make(snapshot, |patch| {
        for keys in items.iter().filter_map(|&item| Keyed::new(snapshot, item)) {
            map_places(patch, keys, |place| line.reflect(place), true);
            for field in keys.item.kind.fields() {
                let (key, given) = (field.key.as_str(), keys.node.get(&field.key));
                let new = match (field.role, keys.value(key)) {
                    (Some(Role::Vector), _) => given
                        .and_then(|node| node.pair())
                        .map(|vector| Mirror(0.0).reflect(vector).into()),
                    (Some(Role::Heading), Some(Literal::Number(degrees)))
                        if degrees.abs() % 180.0 != 90.0 =>
                    {
                        Some(tidy(if degrees < 0.0 { -180.0 } else { 180.0 } - degrees).into())
                    }
                    // The usual stops follow the button.
                    (Some(Role::Stop), Some(Literal::Number(degrees))) => {
                        given.map(|_| tidy(180.0 - degrees).into())
                    }
                    (Some(Role::Turn), Some(Literal::Number(degrees))) => {
                        given.map(|_| (0.0 - degrees).into())
                    }
                    (_, Some(Literal::Text(word))) if matches!(field.sort, Sort::Choice(_)) => {
                        twin_name(&word).map(Literal::Text)
                    }
                    _ => None,
                };
                new.iter().for_each(|new| patch.set(keys.node, &[key], new));
            }
        }
    })
}

fn map_places(patch: &mut Patch, keys: Keyed, map: impl Fn(DVec2) -> DVec2, flips: bool) {
    for field in keys.with_role(Role::Place) {
        for (place, node) in keys.places(&field.key) {
            patch.replace(node, &map(place).into());
        }
    }
    if let Some((mut route, node)) = keys.route() {
        route.map(map, flips);
        patch.replace(node, &Literal::Text(route.text()));
    }
}

/// Adds a copy of each item, moved `by` an offset. Returns the copies too.
pub(crate) fn duplicate(
    snapshot: &Snapshot,
    items: &[Item],
    by: DVec2,
) -> Result<(Snapshot, Vec<Item>), Refusal> {
    let (snapshot, copies) = copy(snapshot, items, |_| None)?;
    Ok((shift(&snapshot, &Vec::from_iter(copies.iter().map(|&item| item.into())), by)?, copies))
}

/// Adds a reflection of each item. Unlike a twin, it can then be changed on its own.
pub(crate) fn mirrored_copy(
    snapshot: &Snapshot,
    items: &[Item],
) -> Result<(Snapshot, Vec<Item>), Refusal> {
    let (snapshot, copies) = copy(snapshot, items, twin_name)?;
    Ok((mirror(&snapshot, &copies)?, copies))
}

fn copy(
    snapshot: &Snapshot,
    items: &[Item],
    rename: fn(&str) -> Option<String>,
) -> Result<(Snapshot, Vec<Item>), Refusal> {
    let (mut by_kind, mut given) = (BTreeMap::<_, Vec<_>>::new(), taken_ids(snapshot));
    for (item, node) in items.iter().filter_map(|&item| Some((item, snapshot.node(item)?))) {
        let key = |(key, node): &(String, crate::editor::text::Node)| match node.text() {
            Some(id) if key == "id" => {
                let wanted = rename(id).filter(|name| !given.contains(name));
                (
                    key.clone(),
                    Literal::Text(free_id(&wanted.unwrap_or(format!("{id}-copy")), &mut given)),
                )
            }
            _ => (key.clone(), node.literal()),
        };
        by_kind.entry(item.kind).or_default().push(node.members().iter().map(key).collect());
    }
    let mut copies = Vec::new();
    let snapshot = Patch::make(snapshot, |patch| {
        copies.extend(by_kind.into_iter().flat_map(|(kind, tables)| patch.add(kind, tables)));
    })?;
    Ok((snapshot, copies))
}

pub(crate) fn delete(snapshot: &Snapshot, items: &[Item]) -> Result<Snapshot, Refusal> {
    Patch::make(snapshot, |patch| {
        items.iter().filter_map(|&item| snapshot.node(item)).for_each(|node| patch.remove(node))
    })
}
