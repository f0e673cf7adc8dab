//! Step 2: free balls accelerate down the playfield.

use bevy::prelude::*;

use super::{Ball, Dragging, Settings, Velocity};

/// Adds one tick of gravity to the [`Velocity`] of each ball that is not dragged, less the
/// rolling drag if the level has any.
pub fn gravity(
    settings: Res<Settings>,
    mut balls: Query<&mut Velocity, (With<Ball>, Without<Dragging>)>,
) {
    let (fall, kept) = (settings.fall(), settings.kept_from_drag());
    balls.iter_mut().for_each(|mut velocity| velocity.0 = velocity.0 * kept + fall);
}
