//! What `segment_collision` hands to `reflection`, and what `reflection` tells everyone else.

use bevy::{math::DVec2, prelude::*};

use super::Surface;

/// Room is kept for this many contacts for each ball, which is more than a packed heap has, so that
/// a crowd can gather without a tick having to allocate.
pub(super) const CONTACTS_PER_BALL: usize = 4;

/// The same for the bounces of one tick, which are many while a crowd falls into a heap.
pub(super) const BOUNCES_PER_BALL: usize = 16;

/// A ball touching a wall, a flipper or another ball.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The ball.
    pub ball: Entity,
    /// What it touches.
    pub other: Entity,
    /// The unit vector from there towards the ball's centre.
    pub normal: DVec2,
    /// How the two behave on each other.
    pub surface: Surface,
    /// For a support in a heap that is not quite touching yet, the room that is left, in mm.
    pub(super) room: f64,
}

impl Contact {
    /// A contact with a unit `normal`, for trying [`reflection`](super::reflection) alone.
    pub fn new(ball: Entity, other: Entity, normal: DVec2, surface: Surface) -> Self {
        Self { ball, other, normal, surface, room: 0.0 }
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
    pub(super) hits: Hits,
    /// How many hits the messages have room for.
    room_for_hits: usize,
}

/// Bevy drops messages as frames pass, but ticks also run where there are no frames. So
/// `reflection` drops those of the last tick itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Hits {
    #[default]
    None,
    OfThisTick,
    OfLastTick,
}

/// Whether `reflection` has anything to do. In most ticks it has not, and merely calling a system
/// costs as much as moving a ball.
pub(super) fn is_work_to_do(contacts: Res<Contacts>) -> bool {
    !contacts.list.is_empty() || contacts.hits == Hits::OfLastTick
}

impl Contacts {
    /// Drops the last tick's hits, if there are any, and makes room for this tick's.
    pub(super) fn prepare(&mut self, hits: &mut Messages<Hit>) {
        if self.hits == Hits::OfThisTick {
            return;
        }
        let room = self.list.capacity() / CONTACTS_PER_BALL * BOUNCES_PER_BALL;
        if self.room_for_hits < room {
            // Messages cannot reserve, but they keep the room that they have once needed.
            let (nobody, nowhere) = (Entity::PLACEHOLDER, DVec2::ZERO);
            let blank =
                Hit { ball: nobody, other: nobody, point: nowhere, normal: nowhere, speed: 0.0 };
            hits.write_batch(std::iter::repeat_n(blank, room));
            self.room_for_hits = room;
        }
        self.hits = Hits::None;
        hits.clear();
    }

    pub(super) fn begin_tick(&mut self) {
        if self.hits == Hits::OfThisTick {
            self.hits = Hits::OfLastTick;
        }
    }
}

/// A ball bounced. Resting and rolling are not hits. Hits last until the next tick begins.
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
