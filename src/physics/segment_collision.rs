//! Step 4: balls move along their paths as far as the earliest contact.

use bevy::prelude::*;

use super::{
    Contacts, Settings,
    sweep::{Bodies, Sweep},
    wall_index::{WallIndex, Walls},
};

/// Sweeps each free ball against the walls, the flippers and the other balls. The first to touch
/// anything are moved there and recorded in [`Contacts`]; when none will, all finish their move.
///
/// This is the only place where a free ball or a flipper moves, and it changes no ball's velocity.
pub fn segment_collision(
    settings: Res<Settings>,
    walls: Walls,
    mut index: ResMut<WallIndex>,
    mut bodies: Bodies,
    mut sweep: ResMut<Sweep>,
    mut contacts: ResMut<Contacts>,
) {
    index.refresh(&walls, settings.ball_radius);
    if sweep.is_under_way() {
        sweep.resume(&bodies, &index);
    } else {
        contacts.begin_tick();
        sweep.begin(&bodies, &index, &settings);
    }

    sweep.advance_to_next_contact(&index, &mut contacts);

    if contacts.list.is_empty() {
        sweep.finish(&mut bodies);
    } else {
        sweep.pause(&mut bodies);
    }
}
