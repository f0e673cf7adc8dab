//! Art that moves: figures by themselves, and figures and toys in a show.

use std::f64::consts::TAU;

use bevy::{math::DVec2, prelude::*};

use super::{
    TableView,
    pose::Pose,
    shows::{CALM_FADE, Playing},
};
use crate::{
    format::ids::FigureId,
    level::{
        look::Figure,
        show::{Gesture, Move},
    },
    table::Table,
};

/// The seconds that a gesture takes to begin and to end.
const EASE: f64 = 0.22;

/// How far a shake moves a figure, in mm.
const SHAKE: [f64; 2] = [2.5, 0.06];
/// The share by which a swell enlarges a figure.
const SWELL: f64 = 0.3;

/// A sprite that shows can move. A toy has no `Figure`, and is posed by its body first.
#[derive(Component)]
pub(super) struct Puppet(pub FigureId, pub Option<Figure>);

pub(super) fn animate(
    (table, playing, view): (If<Res<Table>>, Res<Playing>, Res<TableView>),
    mut puppets: Query<(&Puppet, &mut Pose, &mut Sprite)>,
) {
    for (Puppet(id, figure), mut pose, mut sprite) in &mut puppets {
        let mut opacity = f64::from(figure.as_ref().is_none_or(|figure| !figure.is_hidden));
        if let Some(figure) = figure {
            let (time, sway) = (playing.now, libm::sin(TAU * playing.now / figure.period));
            let angle = (figure.spin * time) % TAU + figure.swing * sway;
            *pose = Pose { at: figure.at + figure.bob * sway, angle, ..default() };
        }
        for (show, time) in playing.shows(table.level()) {
            for step in show.moves.iter().filter(|step| step.figures.contains(id)) {
                opacity = opacity.max(perform(step, time, view.reduced_flashing, &mut pose));
            }
        }
        if sprite.color.alpha() != opacity as f32 {
            sprite.color.set_alpha(opacity as f32);
        }
    }
}

/// Applies a gesture to `pose`. Returns how fully the gesture is being made, from 0 to 1.
fn perform(step: &Move, time: f64, is_calm: bool, pose: &mut Pose) -> f64 {
    let Some(elapsed) = step.during.elapsed(time) else { return 0.0 };
    let share = step.during.envelope(time, if is_calm { CALM_FADE } else { EASE });
    match step.gesture {
        Gesture::Shake | Gesture::Spin if is_calm => {}
        Gesture::Shake => {
            let jolt = |rate: f64| share * libm::sin(TAU * rate * elapsed);
            pose.at += SHAKE[0] * DVec2::new(jolt(9.0), jolt(7.0));
            pose.angle += SHAKE[1] * jolt(8.0);
        }
        Gesture::Spin => pose.angle += TAU * elapsed / (step.during.end - step.during.start),
        Gesture::Swell => pose.scale *= 1.0 + SWELL * share,
        Gesture::Open => pose.scale.y *= 1.0 - share,
        Gesture::Slide => pose.at += step.by * share,
        Gesture::Appear => {}
    }
    share
}
