//! Step 1: a dragged ball follows the pointer and learns its velocity.

use bevy::prelude::*;

use super::{Controls, Dragging, Position, Settings, Velocity};

/// The share of its value that the smoothed velocity keeps over a sixtieth of a second.
const KEPT: f64 = 0.8;

/// Moves each [`Dragging`] ball to the pointer, and blends that movement into its [`Velocity`],
/// which is therefore the throw when it is let go.
///
/// ```text
/// v ← k v + (1 − k) Δpointer / Δt        k = 0.8 ^ (60 Δt)
/// ```
pub fn mouse_smoothing(
    settings: Res<Settings>,
    controls: Res<Controls>,
    mut balls: Query<(&Dragging, &mut Position, &mut Velocity)>,
) {
    for (dragging, mut position, mut velocity) in &mut balls {
        let target = controls.pointer + dragging.offset;
        // Capped, so that a pointer that jumps counts as a fast movement and no more.
        let latest =
            ((target - position.0) * settings.tick_rate).clamp_length_max(settings.max_speed);
        let kept = libm::pow(KEPT, 60.0 / settings.tick_rate);
        velocity.0 = velocity.0 * kept + latest * (1.0 - kept);
        position.0 = target;
    }
}
