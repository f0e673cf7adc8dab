//! Step 4: balls move along their paths as far as the earliest contact.

use bevy::prelude::*;

use super::{Contacts, Hit, Settings, state::CollisionState, sweep::Bodies, wall_index::Walls};

/// Sweeps each free ball against the walls, the flippers and the other balls. The first to touch
/// anything are moved there and recorded in [`Contacts`]; when none will, all finish their move.
/// This is the only place where a free ball or a flipper moves, and it changes no ball's velocity.
///
/// A ball at p with velocity v meets the segment from a to b at the least time t for which
///
/// ```text
/// distance(p + v t, ab) = R                    R is the ball's radius plus the wall's
///
/// along its side:   t = ((p − a)·n − R) / −v·n        n is the normal on the ball's side
/// at an end c:      |p − c + v t|² = R²               the smaller root
/// ```
///
/// `Capsule::sweep`, in `geometry/capsule.rs`, solves those. A flipper turns, so `Bat::sweep` finds
/// its time of impact by conservative advancement.
pub fn segment_collision(
    settings: Res<Settings>,
    walls: Walls,
    mut bodies: Bodies,
    mut state: ResMut<CollisionState>,
    mut contacts: ResMut<Contacts>,
    mut hits: ResMut<Messages<Hit>>,
) {
    let CollisionState { walls: index, balls, sweep } = &mut *state;
    index.refresh(&walls, settings.ball_radius);
    if sweep.is_under_way() {
        sweep.resume(&bodies, index);
    } else {
        // Bevy drops messages as frames pass, but ticks also run where there are no frames.
        hits.clear();
        contacts.islands.clear();
        sweep.begin(&bodies, balls, index, &settings);
    }

    sweep.advance_to_next_contact(index, &mut contacts);

    if contacts.list.is_empty() {
        sweep.finish(&mut bodies);
    } else {
        sweep.pause(&mut bodies);
    }
}
