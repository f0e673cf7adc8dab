//! The order in which systems visit the balls. No component of a host's can change it.
//!
//! Recorded games rely on the exact rule: a ball that is spawned or let go goes last, and the last
//! takes the place of one that is despawned or picked up.

use bevy::{ecs::entity::EntityIndexSet, prelude::*};

#[derive(Default)]
pub(crate) struct BallOrder {
    pub free: EntityIndexSet,
    dragged: EntityIndexSet,
}

impl BallOrder {
    /// Every ball: the free ones, and then the dragged ones.
    pub fn all(&self) -> impl Iterator<Item = Entity> {
        self.free.iter().chain(&self.dragged).copied()
    }

    /// Puts a ball last among the free or the dragged, unless it is among those already.
    pub(super) fn place(&mut self, ball: Entity, is_dragged: bool) {
        let Self { free, dragged } = self;
        let (own, other) = if is_dragged { (dragged, free) } else { (free, dragged) };
        other.swap_remove(&ball);
        own.insert(ball);
    }

    pub(super) fn remove(&mut self, ball: Entity) {
        self.free.swap_remove(&ball);
        self.dragged.swap_remove(&ball);
    }

    /// Moves these free balls to the end, in the order given.
    pub fn move_to_end(&mut self, balls: &[Entity]) {
        let moved: EntityIndexSet =
            balls.iter().copied().filter(|ball| self.free.contains(ball)).collect();
        self.free.retain(|ball| !moved.contains(ball));
        self.free.extend(moved);
    }

    /// Whether these are the first free balls, in order.
    #[inline]
    pub(super) fn starts_with(&self, balls: &[Entity]) -> bool {
        // With no early exit the loop is vectorised.
        let pairs = self.free.as_slice().iter().zip(balls);
        pairs.fold(0, |differ, (own, ball)| differ | (own.to_bits() ^ ball.to_bits())) == 0
    }
}
