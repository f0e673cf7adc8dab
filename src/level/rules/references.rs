//! The ids that rules refer to, each checked against what it must name.

use crate::{
    format::{
        ids::{CounterId, ModeId, PartId},
        values::{Id, Ids},
    },
    parts::{
        Lamp, Saucer,
        kind::{Builder, Wanted},
    },
    physics::Flipper,
};

pub(super) const PART: Wanted = Wanted::Parts("part", |_| true);
pub(super) const SCORING: Wanted = Wanted::Parts("scoring part", |part| part.score.is_some());
pub(super) const LAMP: Wanted = Wanted::Parts("lamp", |part| part.is::<Lamp>());
pub(super) const FLIPPER: Wanted = Wanted::Parts("flipper", |part| part.is::<Flipper>());
pub(super) const SAUCER: Wanted = Wanted::Parts("saucer", |part| part.is::<Saucer>());
pub(crate) const BLINKABLE: Wanted =
    Wanted::Parts("lamp or scoring part", |part| part.score.is_some() || part.is::<Lamp>());

impl Builder {
    pub(crate) fn parts_in(&mut self, ids: &Ids, wanted: Wanted) -> Vec<PartId> {
        ids.iter().flat_map(|ids| &ids.0).flat_map(|id| self.refer_to_parts(id, wanted)).collect()
    }

    pub(super) fn ids_in(&mut self, ids: &Ids, wanted: Wanted) -> impl Iterator<Item = String> {
        ids.iter().flat_map(|ids| &ids.0).map(move |id| self.refer(id, wanted))
    }

    pub(super) fn modes_in(&mut self, ids: &Ids) -> impl Iterator<Item = ModeId> {
        self.ids_in(ids, Wanted::Mode).map(ModeId)
    }

    pub(super) fn counter_id(&mut self, id: &Id) -> CounterId {
        CounterId(self.refer(id, Wanted::Counter))
    }

    /// The scoring parts that each id names. That of a row or of twins names several.
    pub(super) fn steps(&mut self, ids: &[Id]) -> Vec<Vec<PartId>> {
        ids.iter().map(|id| self.refer_to_parts(id, SCORING)).collect()
    }
}
