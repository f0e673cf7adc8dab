//! What a host can ask of the table. A game in which it has done so does not rank.

use bevy::{math::DVec2, prelude::*};

use super::drag::Assisted;
use crate::{
    parts::cabinet::{Origin, Switches, Trough, spawn_ball},
    physics::{Position, Velocity},
};

/// Fires the [`Switch`](super::Switch) of an entity in the next tick, as if a ball had. It scores,
/// and the rules of a level's part answer it. Any system can write one, and the game
/// then does not rank.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FireSwitch {
    /// The entity. One that has no switch is ignored.
    pub part: Entity,
    /// The ball that set it off, if one did.
    pub ball: Option<Entity>,
}

impl FireSwitch {
    /// A request to fire the switch of `part`, with no ball.
    pub const fn new(part: Entity) -> Self {
        Self { part, ball: None }
    }

    /// This request, on behalf of `ball`.
    #[must_use]
    pub const fn by(self, ball: Entity) -> Self {
        Self { ball: Some(ball), ..self }
    }
}

/// Puts one more of the player's balls in play in the next tick. Any system can write one, and the game
/// then does not rank.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ServeBall {
    /// On the first plunger, as soon as there is room. It needs a game that is not over.
    Plunger,
    /// Anywhere, on any table.
    At {
        /// In mm.
        position: DVec2,
        /// In mm/s.
        velocity: DVec2,
    },
}

pub(super) fn any(fires: Res<Messages<FireSwitch>>, serves: Res<Messages<ServeBall>>) -> bool {
    !fires.is_empty() || !serves.is_empty()
}

pub(super) fn carry_out(
    (mut fires, mut serves): (ResMut<Messages<FireSwitch>>, ResMut<Messages<ServeBall>>),
    (mut trough, mut assisted): (ResMut<Trough>, ResMut<Assisted>),
    mut switches: Switches,
    mut commands: Commands,
) {
    assisted.0 |= !fires.is_empty() || !serves.is_empty();
    fires.drain().for_each(|FireSwitch { part, ball }| switches.fire(part, ball));
    for serve in serves.drain() {
        match serve {
            ServeBall::Plunger => trough.queue_ball(false),
            ServeBall::At { position, velocity } => commands.queue(move |world: &mut World| {
                spawn_ball(world, Origin::Plunger).insert((Position(position), Velocity(velocity)));
            }),
        }
    }
}
