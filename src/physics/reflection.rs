//! Step 5: contacts change velocity and spin.

use bevy::prelude::*;

use super::{
    Contacts, Hit, Settings,
    solver::{Bodies, Solver},
};

/// Turns the recorded [`Contacts`] into new velocities and spins, and reports each bounce as a
/// [`Hit`]. A fast approach bounces, a slow one comes to rest, and a ball that is leaving goes on.
/// It moves nothing.
///
/// For a ball of unit mass and radius r that meets a still wall with normal n and tangent t:
///
/// ```text
/// jₙ = −(1 + e) v·n                            e is the restitution, and 0 for a slow approach
/// jₜ = clamp(−(v·t − ω r) / 3.5, ±μ jₙ)        Coulomb friction on a solid sphere
///
/// v ← v + jₙ n + jₜ t        ω ← ω − 2.5 jₜ / r
/// ```
///
/// With no friction that is the reflection `v ← v − (1 + e)(v·n) n`. `ContactConstraint::solve`, in
/// `solver/constraint.rs`, is the general form, in which the other body moves too.
pub fn reflection(
    settings: Res<Settings>,
    mut contacts: ResMut<Contacts>,
    mut bodies: Bodies,
    mut hits: MessageWriter<Hit>,
    mut solver: Local<Solver>,
) {
    solver.load(&contacts, &bodies, &settings);
    solver.note_islands(&mut contacts.islands);
    solver.bounce(|hit| {
        hits.write(hit);
    });
    solver.settle();
    solver.store(&mut bodies);
    contacts.list.clear();
}
