//! Step 3: no ball sets off faster than the level allows.

use bevy::prelude::*;

use super::{Ball, Dragging, Settings, Velocity};

/// Cuts the speed of each ball that is not dragged to the limit, keeping its direction.
pub fn speed_limit(
    settings: Res<Settings>,
    mut balls: Query<&mut Velocity, (With<Ball>, Without<Dragging>)>,
) {
    let limit = settings.max_speed;
    balls.iter_mut().for_each(|mut velocity| {
        if velocity.length_squared() > limit * limit {
            velocity.0 = velocity.normalize_or_zero() * limit;
        }
    });
}
