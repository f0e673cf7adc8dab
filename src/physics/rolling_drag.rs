//! The playfield's resistance to rolling, for the levels that ask for it.

use bevy::prelude::*;

use super::{Dragging, Settings, Spin, Velocity};

pub(super) fn rolling_drag(
    settings: Res<Settings>,
    mut balls: Query<(&mut Velocity, &mut Spin), Without<Dragging>>,
) {
    if settings.rolling_drag == 0.0 {
        return;
    }
    let kept = 1.0 / (1.0 + settings.rolling_drag / settings.tick_rate);
    for (mut velocity, mut spin) in &mut balls {
        velocity.0 *= kept;
        spin.0 *= kept;
    }
}
