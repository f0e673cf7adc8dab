//! Art that moves: figures by themselves, and figures and toys in a show.

use std::f64::consts::TAU;

use bevy::math::{DVec2, Vec2};

use super::shows::{CALM_FADE, Playing};
use crate::{
    level::{
        Level,
        look::Figure,
        show::{Gesture, Move},
    },
    media::model::Posture,
};

/// The seconds that a gesture takes to begin and to end.
const EASE: f64 = 0.22;

/// How far a shake moves a figure, in mm.
const SHAKE: [f64; 2] = [2.5, 0.06];
/// The share by which a swell enlarges a figure.
const SWELL: f64 = 0.3;

/// Where a figure's own motion has taken it, at a `time` in seconds.
pub(super) fn drifted(figure: &Figure, rest: Posture, time: f64) -> Posture {
    let sway = libm::sin(TAU * time / figure.period);
    rest.placed(figure.at + figure.bob * sway, (figure.spin * time) % TAU + figure.swing * sway)
}

/// Makes the gestures that the shows ask of the figure or the toy with this `id`. Returns how fully it
/// is making any, from 0 to 1.
pub(super) fn act(
    id: &str,
    level: &Level,
    playing: &Playing,
    is_calm: bool,
    posture: &mut Posture,
) -> f32 {
    let steps = playing
        .shows(level)
        .flat_map(|(show, time)| show.moves.iter().map(move |step| (step, time)));
    let own = steps.filter(|(step, _)| step.figures.iter().any(|figure| figure.0 == id));
    own.map(|(step, time)| perform(step, time, is_calm, posture)).fold(0.0, f64::max) as f32
}

fn perform(step: &Move, time: f64, is_calm: bool, posture: &mut Posture) -> f64 {
    let Some(elapsed) = step.during.elapsed(time) else { return 0.0 };
    let share = step.during.envelope(time, if is_calm { CALM_FADE } else { EASE });
    let (mut moved, mut turned, mut stretch) = (DVec2::ZERO, 0.0, Vec2::ONE);
    match step.gesture {
        Gesture::Shake | Gesture::Spin if is_calm => {}
        Gesture::Shake => {
            let jolt = |rate: f64| share * libm::sin(TAU * rate * elapsed);
            (moved, turned) = (SHAKE[0] * DVec2::new(jolt(9.0), jolt(7.0)), SHAKE[1] * jolt(8.0));
        }
        Gesture::Spin => turned = TAU * elapsed / (step.during.end - step.during.start),
        Gesture::Swell => stretch *= (1.0 + SWELL * share) as f32,
        Gesture::Open => stretch.y = 1.0 - share as f32,
        Gesture::Slide => moved = step.by * share,
        Gesture::Appear => {}
    }
    posture.at += moved.as_vec2().extend(0.0);
    posture.angle += turned as f32;
    posture.stretch *= stretch;
    share
}
