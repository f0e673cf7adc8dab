//! Ids for new items.

use std::collections::HashSet;

use super::keys::Keyed;
use crate::{editor::text::Snapshot, parts::kind::twin_name};

/// The ids that are in use, including those of twins.
pub(super) fn taken_ids(snapshot: &Snapshot) -> HashSet<String> {
    let ids = snapshot.items().filter_map(|item| {
        let keys = Keyed::new(snapshot, item)?;
        let id = keys.node.get("id")?.text()?;
        Some([Some(id.into()), twin_name(id).filter(|_| keys.flag("mirror"))])
    });
    ids.flatten().flatten().collect()
}

/// Takes the id `wanted`, with a number after it if need be. There is no hyphen before the number,
/// since the ids of a row have one.
pub(super) fn free_id(wanted: &str, taken: &mut HashSet<String>) -> String {
    let numbered = (2_u64..).map(|number| format!("{wanted}{number}"));
    let mut ids = std::iter::once(wanted.to_owned()).chain(numbered);
    ids.find(|id| taken.insert(id.clone())).unwrap_or_default()
}
