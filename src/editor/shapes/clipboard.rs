//! Items as TOML of their own, which can be pasted into any table.

use std::collections::{BTreeMap, HashSet};

use bevy::math::DVec2;

use super::{
    Keyed, Mirror, Pick,
    ids::free_id,
    references::{id_of, is_material, names, rename, users},
    shift, table_size,
};
use crate::{
    editor::text::{Item, Patch, Refusal, Snapshot},
    format::literal::{Keys, entry},
};

/// Parts that are ready to add together.
#[derive(Debug, PartialEq)]
pub(crate) struct Assembly {
    pub name: &'static str,
    /// The assembly's TOML. The first line is a comment that describes it.
    text: &'static str,
    /// How far down a table the assembly belongs, from 0 to 1.
    share: f64,
}

/// The centre line and the length of the table that the assemblies are drawn for.
const DRAWN_FOR: DVec2 = DVec2::new(240.0, 1080.0);

macro_rules! assembly {
    ($name:literal, $file:literal, $share:literal) => {
        Assembly {
            name: $name,
            text: include_str!(concat!("../../../assets/assemblies/", $file, ".toml")),
            share: $share,
        }
    };
}

impl Assembly {
    pub const ALL: &[Self] = &[
        assembly!("lower playfield", "lower-playfield", 1.0),
        assembly!("scoop", "scoop", 0.5),
        assembly!("captive ball", "captive-ball", 0.5),
        assembly!("bumper nest", "bumper-nest", 0.0),
        assembly!("orbit", "orbit", 0.0),
    ];

    pub fn help(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches("# ")
    }

    pub fn add(&self, snapshot: &Snapshot) -> Result<(Snapshot, Vec<Item>), Refusal> {
        let offset = DVec2::new(Mirror::of(snapshot).0, table_size(snapshot).y) - DRAWN_FOR;
        let (snapshot, items) = paste(snapshot, self.text)?;
        let picks: Vec<Pick> = items.iter().map(|&item| item.into()).collect();
        Ok((shift(&snapshot, &picks, offset.with_y((offset.y * self.share).round()))?, items))
    }
}

/// The items as TOML, after those of the level's own materials that they use.
pub(crate) fn copied(snapshot: &Snapshot, items: &[Item]) -> String {
    let is_needed = |&item: &Item| {
        is_material(item.kind) && users(snapshot, &[item]).iter().any(|user| items.contains(user))
    };
    let materials = snapshot.items().filter(|item| is_needed(item) && !items.contains(item));
    let all = materials.chain(snapshot.items().filter(|item| items.contains(item)));
    Vec::from_iter(all.map(|item| entry(item.kind.name(), &keys_of(snapshot, item)) + "\n"))
        .join("\n")
}

/// Adds the items in some TOML, and returns them. One whose id is taken gets a number after it, and a
/// material that the table has already is left out.
pub(crate) fn paste(snapshot: &Snapshot, text: &str) -> Result<(Snapshot, Vec<Item>), Refusal> {
    let clip = Snapshot::read(text.as_bytes())
        .ok()
        .filter(|clip| clip.is_toml() && clip.items().count() > 0);
    let mut clip = clip.ok_or(Refusal::NothingToPaste)?;
    let [materials, ids] = [true, false].map(|of_materials| all_names(snapshot, of_materials));
    let mut given: HashSet<_> = ids.iter().cloned().chain(all_names(&clip, false)).collect();
    for item in Vec::from_iter(clip.items().filter(|item| !is_material(item.kind))) {
        let own = Keyed::new(&clip, item).and_then(|keys| Some(names(keys, id_of(keys)?)));
        if let Some(own) = own.filter(|own| own.iter().any(|name| ids.contains(name))) {
            clip = rename(&clip, item, &free_id(&own[0], &mut given))?;
        }
    }
    let mut by_kind = BTreeMap::<_, Vec<_>>::new();
    for item in clip
        .items()
        .filter(|&item| !is_material(item.kind) || !materials.contains(&clip.name(item)))
    {
        by_kind.entry(item.kind).or_default().push(keys_of(&clip, item));
    }
    let mut items = Vec::new();
    let snapshot = Patch::make(snapshot, |patch| {
        items.extend(by_kind.into_iter().flat_map(|(kind, tables)| patch.add(kind, tables)));
    })?;
    Ok((snapshot, items))
}

fn keys_of(snapshot: &Snapshot, item: Item) -> Keys {
    let members = snapshot.node(item).into_iter().flat_map(|node| node.members());
    members.map(|(key, node)| (key.clone(), node.literal())).collect()
}

fn all_names(snapshot: &Snapshot, of_materials: bool) -> HashSet<String> {
    let items = snapshot.items().filter(|item| is_material(item.kind) == of_materials);
    let keyed = items.filter_map(|item| Keyed::new(snapshot, item));
    keyed.filter_map(|keys| Some(names(keys, id_of(keys)?))).flatten().collect()
}
