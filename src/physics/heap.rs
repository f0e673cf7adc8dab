//! Keeps a heap of balls from gaining energy.
//!
//! Gravity comes all at once at the start of a tick. A ball that is turned back early in the tick, or
//! is halted by its neighbours, has then been given speed for a fall that it did not make. In a heap
//! those errors do not cancel, so each island's energy is summed before and after the tick, and any
//! gain is taken off its velocities.

use bevy::{math::DVec2, prelude::*};

use super::{Ball, CollisionState, Contacts, Position, Settings, Spin, Velocity};

/// An island of at least this many balls is a heap.
const HEAP: usize = 4;
/// An island that is not a heap is left alone unless it gains this much energy in a tick, in
/// mm²/s². That would lift one ball by about 1 mm. The balls of a multiball never gain so much at
/// the usual tick rate.
const SMALL_GAIN: f64 = 1000.0;
/// A gain of this share of the kinetic energy is rounding.
const ROUNDING: f64 = 1e-9;

/// The balls that have had a contact in this tick. Those that touched each other are joined into
/// islands, by union–find.
#[derive(Debug, Default)]
pub(super) struct Islands {
    members: Vec<Member>,
    /// Where each entity is in `members`, by its index. A slot that holds another entity is stale.
    slots: Vec<usize>,
    has_pair: bool,
}

#[derive(Debug)]
struct Member {
    ball: Entity,
    parent: usize,
    /// Where the ball began the tick.
    start: DVec2,
    /// Its kinetic energy at the start of the tick.
    energy: f64,
    /// Whether a turning flipper has touched it, which may add energy.
    is_driven: bool,
    /// The sums over its island, if it is the root.
    total: Total,
}

#[derive(Clone, Copy, Debug, Default)]
struct Total {
    balls: usize,
    is_driven: bool,
    gain: f64,
    /// The kinetic energy of the balls that were halted.
    halted: f64,
    /// The kinetic energy of the other balls.
    moving: f64,
}

pub(super) type Motions =
    QueryState<(&'static Ball, &'static Position, &'static mut Velocity, &'static mut Spin)>;

/// The kinetic energy of a solid sphere of unit mass.
pub(super) fn kinetic_energy(velocity: DVec2, rim_speed: f64) -> f64 {
    velocity.length_squared() / 2.0 + rim_speed * rim_speed / 5.0
}

impl Islands {
    #[inline]
    pub fn clear(&mut self) {
        self.members.clear();
        self.has_pair = false;
    }

    pub fn reserve(&mut self, balls: usize) {
        self.members.reserve(balls.saturating_sub(self.members.len()));
    }

    /// Adds a ball at its first contact, with its place and its energy at the start of the tick.
    #[inline]
    pub fn add(&mut self, ball: Entity, start: DVec2, energy: f64) {
        let (key, parent) = (ball.index_u32() as usize, self.members.len());
        if self.slots.len() <= key {
            self.slots.resize(key + 1, 0);
        }
        if self.members.get(self.slots[key]).is_none_or(|member| member.ball != ball) {
            self.slots[key] = parent;
            let (is_driven, total) = default();
            self.members.push(Member { ball, parent, start, energy, is_driven, total });
        }
    }

    pub fn join(&mut self, balls: [Entity; 2]) {
        let [a, b] = balls.map(|ball| self.root(self.slots[ball.index_u32() as usize]));
        (self.members[a].parent, self.has_pair) = (b, true);
    }

    pub fn drive(&mut self, ball: Entity) {
        self.members[self.slots[ball.index_u32() as usize]].is_driven = true;
    }

    fn root(&mut self, mut index: usize) -> usize {
        while self.members[index].parent != index {
            self.members[index].parent = self.members[self.members[index].parent].parent;
            index = self.members[index].parent;
        }
        index
    }
}

impl Total {
    /// The share of its velocity that a halted ball keeps, and the share that any other keeps.
    fn kept(&self) -> [f64; 2] {
        let is_small = self.balls < HEAP && (self.balls == 1 || self.gain < SMALL_GAIN);
        let gain = self.gain - self.halted;
        if self.is_driven || is_small {
            [1.0, 1.0]
        } else if gain > ROUNDING * self.moving {
            [0.0, (1.0 - gain / self.moving).max(0.0).sqrt()]
        } else {
            [0.0, 1.0]
        }
    }
}

/// Runs once the tick's last contact has been solved.
pub(super) fn limit_energy(world: &mut World, motions: &mut Motions) {
    if !world.resource::<Contacts>().islands.has_pair {
        return;
    }
    let gravity = world.resource::<Settings>().gravity;
    let mut islands = std::mem::take(&mut world.resource_mut::<Contacts>().islands);
    let halted = world.resource::<CollisionState>().sweep.halted();
    let is_halted = |ball: &Entity| halted.binary_search(ball).is_ok();
    let mut motions = motions.query_mut(world);

    for index in 0..islands.members.len() {
        let Member { ball: entity, start, energy, is_driven, .. } = islands.members[index];
        let Ok((ball, position, velocity, spin)) = motions.get(entity) else { continue };
        let (kinetic, root) =
            (kinetic_energy(velocity.0, spin.0 * ball.radius), islands.root(index));
        let total = &mut islands.members[root].total;
        total.balls += 1;
        total.is_driven |= is_driven;
        total.gain += kinetic - energy - gravity.dot(position.0 - start);
        *(if is_halted(&entity) { &mut total.halted } else { &mut total.moving }) += kinetic;
    }
    for index in 0..islands.members.len() {
        let (entity, root) = (islands.members[index].ball, islands.root(index));
        let kept = islands.members[root].total.kept()[usize::from(!is_halted(&entity))];
        if kept < 1.0
            && let Ok((.., mut velocity, mut spin)) = motions.get_mut(entity)
        {
            (velocity.0, spin.0) = (velocity.0 * kept, spin.0 * kept);
        }
    }
    world.resource_mut::<Contacts>().islands = islands;
}
