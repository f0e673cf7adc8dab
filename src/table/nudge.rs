//! Nudging. The cabinet is shoved and springs back, so a ball that touches nothing gains no speed.

use bevy::{math::DVec2, prelude::*};

use super::{Cabinet, Pulse};
use crate::physics::{Button, Dragging, Velocity};

/// In mm/s, and in seconds.
const SHOVE: f64 = 110.0;
const SPRING_BACK: f64 = 0.1;

const NUDGES: [(Button, DVec2); 3] = [
    (Button::NudgeLeft, DVec2::NEG_X),
    (Button::NudgeRight, DVec2::X),
    (Button::NudgeUp, DVec2::NEG_Y),
];

type Balls<'w, 's> = Query<'w, 's, &'static mut Velocity, Without<Dragging>>;

impl Pulse {
    /// The way that the player nudged the balls in this tick.
    pub fn nudge(&self) -> Option<DVec2> {
        NUDGES.into_iter().find(|&(button, _)| self.pressed(button)).map(|(_, way)| way)
    }
}

pub(super) fn shove(pulse: Res<Pulse>, mut cabinet: ResMut<Cabinet>, mut balls: Balls) {
    if let (Some(way), None) = (pulse.nudge(), cabinet.shove) {
        balls.iter_mut().for_each(|mut velocity| velocity.0 += way * SHOVE);
        cabinet.shove = Some(((way * SHOVE).into(), SPRING_BACK));
    }
}

pub(super) fn spring_back(pulse: Res<Pulse>, mut cabinet: ResMut<Cabinet>, mut balls: Balls) {
    if let (Some(seconds), Some((shove, left))) = (pulse.beat(), cabinet.shove) {
        cabinet.shove = Some((shove, left - seconds)).filter(|&(_, left)| left > 0.0);
        if cabinet.shove.is_none() {
            balls.iter_mut().for_each(|mut velocity| velocity.0 -= DVec2::from(shove));
        }
    }
}
