//! The level that is on the table, and the entities of its parts.

use bevy::{math::DVec2, prelude::*};

use crate::level::{Level, PartId};

/// The level that the entities were built from.
///
/// The parts are spawned anew for each game and each reload, which also marks this as changed.
#[derive(Resource, Debug)]
pub struct Table {
    pub(super) level: Level,
    /// The entity of each of its parts.
    pub(crate) entities: Vec<Entity>,
}

/// One part of a [`Table`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PartInfo<'a> {
    /// Its entity.
    pub entity: Entity,
    /// Its id. Only the separate lines of one wall or gate share an id.
    pub id: &'a PartId,
    /// The name of its table in a level file, such as `bumper`.
    pub kind: &'static str,
    /// A representative point, in mm.
    pub at: DVec2,
    /// What setting it off is worth, if it has a [`Switch`](super::Switch).
    pub score: Option<u64>,
}

/// Which of the level's parts an entity is.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Component)]
pub(crate) struct PartIndex(pub usize);

impl Table {
    /// The level that is on the table.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Its parts, kind by kind, with those that `mirror` and `count` make.
    pub fn parts(&self) -> impl ExactSizeIterator<Item = PartInfo<'_>> {
        (0..self.entities.len()).map(|index| self.info(index))
    }

    /// The part with this `id`.
    pub fn part(&self, id: &str) -> Option<PartInfo<'_>> {
        self.level.part_index(&PartId(id.into())).map(|index| self.info(index))
    }

    /// Replaces the level with an equal one whose text is different.
    pub(crate) fn take_text_of(&mut self, level: &Level) {
        self.level = level.clone();
    }

    fn info(&self, index: usize) -> PartInfo<'_> {
        let (part, entity) = (&self.level.parts()[index], self.entities[index]);
        PartInfo {
            entity,
            id: &part.id,
            kind: part.kind_name,
            at: part.middle(),
            score: part.score,
        }
    }

    /// Where balls come into play.
    pub(super) fn starts(&self) -> Vec<DVec2> {
        let plungers = self.level.plungers().map(|plunger| plunger.at);
        plungers.chain(self.level.balls().iter().map(|ball| ball.at)).collect()
    }
}
