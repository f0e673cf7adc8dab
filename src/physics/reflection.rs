//! Step 5: contacts change velocity and spin.

use bevy::prelude::*;

use super::{
    Contacts, Hit, Settings,
    contact::Hits,
    impulse::{Bodies, Solver},
};

/// Turns the recorded [`Contacts`] into new velocities and spins, and reports each bounce as a
/// [`Hit`]. A fast approach bounces, a slow one comes to rest, and a ball that is leaving goes on.
///
/// It moves nothing.
pub fn reflection(
    settings: Res<Settings>,
    mut contacts: ResMut<Contacts>,
    mut bodies: Bodies,
    mut hits: ResMut<Messages<Hit>>,
    mut solver: Local<Solver>,
) {
    contacts.prepare(&mut hits);
    if contacts.list.is_empty() {
        return;
    }
    solver.load(&contacts, &bodies, &settings);
    solver.bounce(|hit| {
        hits.write(hit);
        contacts.hits = Hits::OfThisTick;
    });
    solver.settle();
    solver.store(&mut bodies);
    contacts.list.clear();
}
