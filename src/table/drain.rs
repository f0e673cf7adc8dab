//! Takes away the balls that leave the table.

use bevy::{math::DVec2, prelude::*};

use super::resource::Table;
use crate::{
    parts::cabinet::{BallId, Beat, Behaviour, Origin, Tilt, Trough},
    physics::{FreeBalls, Position, Velocity},
};

/// The seconds after a tilt from which a ball that has stopped is taken away.
const TILT_GRACE: f64 = 2.0;
/// The seconds after a tilt at which every ball of the player's is taken away.
const LONGEST_TILT: f64 = 8.0;
/// A ball slower than this has stopped, in mm/s.
const STOPPED: f64 = 5.0;

/// How a ball left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    /// Its centre passed the bottom edge, or it was taken away after a tilt.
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
    (table, beat, tilt, behaviour): (Res<Table>, Res<Beat>, Res<Tilt>, Res<Behaviour>),
    mut trough: ResMut<Trough>,
    balls: FreeBalls<(Entity, &BallId, &Origin, &Position, &Velocity)>,
    mut lost: MessageWriter<BallLost>,
    mut commands: Commands,
) {
    let level = &table.level;
    let size = level.size();
    trough.tilted_for = match tilt.0 && !behaviour.play_outlasts_tilt() {
        true => trough.tilted_for + beat.seconds().unwrap_or(0.0),
        false => 0.0,
    };
    for (entity, &ball, &origin, &Position(at), velocity) in balls.iter() {
        let is_called_home = trough.tilted_for > TILT_GRACE
            && origin == Origin::Plunger
            && (trough.tilted_for > LONGEST_TILT || velocity.length() < STOPPED);
        let how = if at.y > size.y || is_called_home {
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
