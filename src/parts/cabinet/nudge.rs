//! Nudging. The cabinet is shoved and comes to rest, so a ball that touches nothing gains no speed.

use std::f64::consts::TAU;

use bevy::{math::DVec2, prelude::*};
use serde::{Deserialize, Serialize};

use super::{Beat, ButtonEdges};
use crate::physics::{Button, Dragging, Settings, Velocity};

/// The speed that a nudge gives the balls, in mm/s.
const SHOVE: f64 = 110.0;

/// The seconds until that speed is taken back, and until the cabinet can be shoved again.
const SPRING_BACK: f64 = 0.1;

/// The frequencies at which the cabinet sways sideways and lengthways, in Hz. It sways only with
/// realistic dynamics.
const SWAY: DVec2 = DVec2::new(9.3, 5.8);

/// The seconds in which a sway falls to 1/e.
const FADE: f64 = 0.18;
/// The seconds after which a sway is over.
const SWAY_OVER: f64 = 1.0;

/// The share of a shove that slides the cabinet on its legs. It moves the balls by about 8 mm.
const SLIDE: f64 = 0.4;

const NUDGES: [(Button, DVec2); 3] = [
    (Button::NudgeLeft, DVec2::NEG_X),
    (Button::NudgeRight, DVec2::X),
    (Button::NudgeUp, DVec2::NEG_Y),
];

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Nudge {
    /// The velocity that the balls have from it, and the seconds until it is over.
    pub shove: Option<([f64; 2], f64)>,
    /// The way that the cabinet was shoved, if it sways.
    sway: Option<[f64; 2]>,
}

type Balls<'w, 's> = Query<'w, 's, &'static mut Velocity, Without<Dragging>>;

impl ButtonEdges {
    /// The direction in which the player nudged the balls in this tick.
    pub fn nudge(&self) -> Option<DVec2> {
        NUDGES.into_iter().find(|&(button, _)| self.just_pressed(button)).map(|(_, way)| way)
    }
}

impl Nudge {
    pub fn velocity(&self) -> DVec2 {
        self.shove.map_or(DVec2::ZERO, |(velocity, _)| velocity.into())
    }

    pub fn is_plausible(&self) -> bool {
        let (left, sway) =
            (self.shove.map_or(0.0, |(_, left)| left), self.sway.unwrap_or_default());
        self.velocity().abs().max_element() <= 1e3
            && (self.sway.is_none() || (DVec2::from(sway).length() <= 1.0 && left <= SWAY_OVER))
    }
}

pub(crate) fn shove(
    (buttons, settings): (Res<ButtonEdges>, Res<Settings>),
    mut nudge: ResMut<Nudge>,
    mut balls: Balls,
) {
    let is_ready =
        nudge.shove.is_none_or(|(_, left)| nudge.sway.is_some() && left < SWAY_OVER - SPRING_BACK);
    if let Some(way) = buttons.nudge().filter(|_| is_ready) {
        let change = way * SHOVE - nudge.velocity();
        balls.iter_mut().for_each(|mut velocity| velocity.0 += change);
        let sway = (settings.is_realistic()).then_some(way.into());
        let seconds = if sway.is_some() { SWAY_OVER } else { SPRING_BACK };
        *nudge = Nudge { shove: Some(((way * SHOVE).into(), seconds)), sway };
    }
}

pub(crate) fn spring_back(beat: Res<Beat>, mut nudge: ResMut<Nudge>, mut balls: Balls) {
    let (Some(seconds), Some((before, left))) = (beat.seconds(), nudge.shove) else {
        return;
    };
    let (before, left) = (DVec2::from(before), left - seconds);
    let now = nudge.sway.map(DVec2::from).map_or(before, |way| {
        let time = SWAY_OVER - left;
        let wave = libm::cos(TAU * way.abs().dot(SWAY) * time);
        way * SHOVE * libm::exp(-time / FADE) * (SLIDE + (1.0 - SLIDE) * wave)
    });
    nudge.shove = Some((now.into(), left)).filter(|_| left > 0.0);
    let lost = before - nudge.velocity();
    if lost != DVec2::ZERO {
        balls.iter_mut().for_each(|mut velocity| velocity.0 -= lost);
    }
}
