//! Takes away the balls that leave the table.

use bevy::{math::DVec2, prelude::*};

use super::resource::Table;
use crate::{
    cabinet::{BallId, Origin},
    physics::{FreeBalls, Position},
};

/// How a ball left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    /// Its centre passed the bottom edge.
    Drained,
    /// In a game, its centre passed another edge: the cabinet has a gap.
    Escaped,
}

/// A ball left the table and is gone.
///
/// See [`TickPlugin`](crate::physics::TickPlugin) for how long this message lasts.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BallLost {
    /// The ball.
    pub ball: BallId,
    /// How it left.
    pub how: Loss,
    /// Where it was, in mm.
    pub at: DVec2,
    pub(crate) origin: Origin,
}

pub(super) fn drain(
    table: Res<Table>,
    balls: FreeBalls<(Entity, &BallId, &Origin, &Position)>,
    mut lost: MessageWriter<BallLost>,
    mut commands: Commands,
) {
    let level = &table.level;
    let size = level.size();
    for (entity, &ball, &origin, &Position(at)) in balls.iter() {
        let how = if at.y > size.y {
            Loss::Drained
        } else if (at.min_element() < 0.0 || at.x > size.x) && level.is_game() {
            Loss::Escaped
        } else {
            continue;
        };
        lost.write(BallLost { ball, how, at, origin });
        commands.entity(entity).try_despawn();
    }
}
