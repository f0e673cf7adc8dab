//! Takes out of a level whatever its reader objects to, until it is valid.

use super::delete;
use crate::{
    editor::text::{Address, Change, Item, Refusal, Snapshot, Step, change},
    level::{Level, Problem},
};

/// The most things that are taken out after a deletion.
const MOST_REPAIRS: usize = 500;
/// The most times that a level's mistakes are taken out. Each time may show more.
const MOST_ROUNDS: usize = 8;

/// Deletes some items with every mention of them, and whatever then has no sense: a rule with no event
/// or no action, a bank with no parts, or a part on a deck that has gone.
pub(crate) fn delete_with_mentions(
    snapshot: &Snapshot,
    items: &[Item],
) -> Result<Snapshot, Refusal> {
    let (before, mut snapshot) = (problems(snapshot), delete(snapshot, items)?);
    let is_new = |problem: &Problem| before.iter().all(|old| old.cause != problem.cause);
    for _ in 0..MOST_REPAIRS {
        let Some(problem) = problems(&snapshot).into_iter().find(is_new) else { break };
        snapshot = change(&snapshot, &culprits(&snapshot, &problem), &Change::Unset)?;
    }
    Ok(snapshot)
}

/// The level without its mistakes, if those can be taken out.
pub(crate) fn without_mistakes(snapshot: &Snapshot) -> Option<Snapshot> {
    let mut snapshot = snapshot.clone();
    for _ in 0..MOST_ROUNDS {
        let found = problems(&snapshot);
        if found.is_empty() {
            return Some(snapshot);
        }
        let addresses =
            Vec::from_iter(found.iter().flat_map(|problem| culprits(&snapshot, problem)));
        snapshot =
            change(&snapshot, &addresses, &Change::Unset).ok().filter(|new| *new != snapshot)?;
    }
    None
}

fn problems(snapshot: &Snapshot) -> Vec<Problem> {
    Level::parse(snapshot.text()).err().map(|error| error.problems().into()).unwrap_or_default()
}

/// What must go for a problem to go.
fn culprits(snapshot: &Snapshot, problem: &Problem) -> Vec<Address> {
    let byte = Some(problem.span.0.start).filter(|&byte| byte > 0);
    let Some(address) = byte.and_then(|byte| Address::of_byte(snapshot, byte)) else {
        return Vec::new();
    };
    // One lamp cannot be taken from the middle of a group's.
    let address = Some(address.parent())
        .filter(|list| {
            list.last_key() == Some("lamps") && list.parent().key("parts").find(snapshot).is_some()
        })
        .unwrap_or(address);
    let partner = partner(snapshot, &address);
    let whole = |address: Address| match address.with_wrappers(snapshot) {
        key if matches!(key.last_key(), Some("do" | "layer" | "part_of")) => {
            key.parent().with_wrappers(snapshot)
        }
        other => other,
    };
    [address].into_iter().chain(partner).map(whole).collect()
}

/// The lamp of a group's shot. The two lists must stay in step.
fn partner(snapshot: &Snapshot, address: &Address) -> Option<Address> {
    let (list, &Step::Index(index)) = (address.parent(), address.0.last()?) else { return None };
    let lamps = list.parent().key("lamps");
    let [shots, lights] =
        [&list, &lamps].map(|list| list.find(snapshot).map(|node| node.items().len()));
    (list.last_key() == Some("parts") && shots == lights).then(|| lamps.index(index))
}
