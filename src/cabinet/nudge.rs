//! Nudging. The cabinet is shoved and springs back, so a ball that touches nothing gains no speed.

use bevy::{math::DVec2, prelude::*};

use super::{Beat, ButtonEdges};
use crate::physics::{Button, Dragging, Velocity};

/// The speed that a nudge gives the balls, in mm/s.
const SHOVE: f64 = 110.0;
/// The seconds until that speed is taken back.
const SPRING_BACK: f64 = 0.1;

const NUDGES: [(Button, DVec2); 3] = [
    (Button::NudgeLeft, DVec2::NEG_X),
    (Button::NudgeRight, DVec2::X),
    (Button::NudgeUp, DVec2::NEG_Y),
];

/// The velocity that a nudge has given the balls, and the seconds until it is taken back.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub(crate) struct Nudge(pub Option<([f64; 2], f64)>);

type Balls<'w, 's> = Query<'w, 's, &'static mut Velocity, Without<Dragging>>;

impl ButtonEdges {
    /// The direction in which the player nudged the balls in this tick.
    pub fn nudge(&self) -> Option<DVec2> {
        NUDGES.into_iter().find(|&(button, _)| self.just_pressed(button)).map(|(_, way)| way)
    }
}

pub(crate) fn shove(buttons: Res<ButtonEdges>, mut nudge: ResMut<Nudge>, mut balls: Balls) {
    if let (Some(way), None) = (buttons.nudge(), nudge.0) {
        balls.iter_mut().for_each(|mut velocity| velocity.0 += way * SHOVE);
        nudge.0 = Some(((way * SHOVE).into(), SPRING_BACK));
    }
}

pub(crate) fn spring_back(beat: Res<Beat>, mut nudge: ResMut<Nudge>, mut balls: Balls) {
    if let (Some(seconds), Some((shove, left))) = (beat.seconds(), nudge.0) {
        nudge.0 = Some((shove, left - seconds)).filter(|&(_, left)| left > 0.0);
        if nudge.0.is_none() {
            balls.iter_mut().for_each(|mut velocity| velocity.0 -= DVec2::from(shove));
        }
    }
}
