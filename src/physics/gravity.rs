//! Step 2: free balls accelerate down the playfield.

use bevy::prelude::*;

use super::{Ball, Dragging, Settings, Velocity};

/// Adds one tick of gravity to the [`Velocity`] of each ball that is not dragged.
pub fn gravity(
    settings: Res<Settings>,
    mut balls: Query<&mut Velocity, (With<Ball>, Without<Dragging>)>,
) {
    let fall = settings.fall();
    balls.iter_mut().for_each(|mut velocity| velocity.0 += fall);
}
