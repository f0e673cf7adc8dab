//! Orders the systems of a schedule that nothing else orders.
//!
//! A host cannot name the game's private systems, so its own would be ambiguous with them, and a
//! tick allows no ambiguity.

use bevy::{
    ecs::schedule::{
        FlattenedDependencies, InternedSystemSet, NodeId, ScheduleBuildError, ScheduleBuildPass,
        ScheduleGraph, SystemKey, SystemSetKey, graph::DiGraph,
    },
    platform::{collections::HashMap, hash::FixedHasher},
    prelude::*,
};
use indexmap::IndexSet;

/// Of two unordered systems, one in the `early` set runs first, and one in the `late` set second.
#[derive(Debug)]
pub(super) struct TieBreak {
    early: InternedSystemSet,
    late: InternedSystemSet,
    members: HashMap<SystemSetKey, IndexSet<SystemKey, FixedHasher>>,
}

impl TieBreak {
    pub fn new(early: impl SystemSet, late: impl SystemSet) -> Self {
        Self { early: early.intern(), late: late.intern(), members: default() }
    }
}

impl ScheduleBuildPass for TieBreak {
    type EdgeOptions = ();

    fn add_dependency(&mut self, _: NodeId, _: NodeId, _: Option<&()>) {}

    fn collapse_set(
        &mut self,
        set: SystemSetKey,
        systems: &IndexSet<SystemKey, FixedHasher>,
        _: &DiGraph<NodeId>,
    ) -> impl Iterator<Item = (NodeId, NodeId)> {
        self.members.insert(set, systems.clone());
        std::iter::empty()
    }

    fn build(
        &mut self,
        _: &mut World,
        graph: &mut ScheduleGraph,
        mut dependencies: FlattenedDependencies,
    ) -> Result<(), ScheduleBuildError> {
        let members = std::mem::take(&mut self.members);
        let is_in = |set, system| {
            let systems = graph.system_sets.get_key(set).and_then(|key| members.get(&key));
            systems.is_some_and(|systems| systems.contains(&system))
        };
        let rank =
            |system| i8::from(is_in(self.late, system)) - i8::from(is_in(self.early, system));
        let analysis = dependencies.analyze().map_err(ScheduleBuildError::FlatDependencySort)?;
        for &(a, b) in analysis.disconnected().iter().filter(|&&(a, b)| rank(a) != rank(b)) {
            let (first, second) = if rank(a) < rank(b) { (a, b) } else { (b, a) };
            dependencies.add_edge(first, second);
        }
        Ok(())
    }
}
