//! What `segment_collision` hands to `reflection`, and what `reflection` tells everyone else.

use bevy::{math::DVec2, prelude::*};

use super::{Surface, heap::Islands};

/// Capacity is reserved for this many contacts for each ball. That is more than a packed heap has,
/// so a crowd can gather without a tick having to allocate.
pub(super) const CONTACTS_PER_BALL: usize = 4;

/// Capacity is reserved for this many bounces of each ball in one tick. A crowd has many as it
/// falls into a heap.
pub(super) const BOUNCES_PER_BALL: usize = 16;

/// A ball touching a wall, a flipper or another ball.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The ball.
    pub ball: Entity,
    /// The wall, flipper or ball that it touches.
    pub other: Entity,
    /// The unit vector from the point of contact towards the ball's centre.
    pub normal: DVec2,
    /// The restitution and the friction between the two.
    pub surface: Surface,
    /// The gap that is left, in mm, if this is a speculative contact.
    pub(super) separation: f64,
}

impl Contact {
    /// A contact with a unit `normal`, for trying [`reflection`](super::reflection) alone.
    pub fn new(ball: Entity, other: Entity, normal: DVec2, surface: Surface) -> Self {
        Self { ball, other, normal, surface, separation: 0.0 }
    }
}

/// The contacts of one instant, which are solved together.
#[derive(Resource, Debug, Default)]
#[non_exhaustive]
pub struct Contacts {
    /// Filled by `segment_collision` and emptied by `reflection`.
    pub list: Vec<Contact>,
    /// The instant, from 0 at the start of the tick to 1 at its end.
    pub when: f64,
    /// Changes when the table is rebuilt, which empties the solver's impulse cache.
    pub(super) generation: u64,
    pub(super) islands: Islands,
}

/// Whether there is anything to reflect. In most ticks there is not, and merely calling a system
/// costs as much as moving a ball.
pub(super) fn any_contacts(contacts: Res<Contacts>) -> bool {
    !contacts.list.is_empty()
}

/// A ball bounced. Resting and rolling are not hits.
///
/// See [`TickPlugin`](super::TickPlugin) for how long this message lasts.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The ball.
    pub ball: Entity,
    /// The wall, flipper or ball that it struck.
    pub other: Entity,
    /// Where they touched, in mm.
    pub point: DVec2,
    /// The unit vector from there towards the ball's centre.
    pub normal: DVec2,
    /// How fast they were approaching along the normal, in mm/s.
    pub speed: f64,
}
