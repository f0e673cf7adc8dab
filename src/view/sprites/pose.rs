//! Where a sprite is in the table's picture, and what it lies over.

use bevy::{math::DVec2, prelude::*, window::PrimaryWindow};

use super::{TableView, shows::Playing};
use crate::parts::cabinet::Nudge;

/// The table is shown moved by this many seconds of a nudge's speed.
const SHAKE: f64 = 0.035;

/// Where a sprite's origin is in the picture plane, and how it is turned and stretched.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pose {
    pub at: DVec2,
    pub angle: f64,
    pub scale: DVec2,
}

impl Default for Pose {
    fn default() -> Self {
        Self { at: DVec2::ZERO, angle: 0.0, scale: DVec2::ONE }
    }
}

/// The layers of sprites, from the bottom up.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Depth {
    Table,
    /// Art that moves flat on the playfield.
    Figures,
    Lights,
    Pieces,
    Trails,
    Balls,
    Overlay,
}

impl Depth {
    pub fn z(self) -> f32 {
        self.z_within(0.0)
    }

    /// The z of a sprite that is a `share` of the way through the sprites of this depth.
    pub(super) fn z_within(self, share: f32) -> f32 {
        // They run from 0 to 10.
        (f32::from(self as u8) + 0.9 * share.clamp(0.0, 1.0)) * 10.0
            / f32::from(Self::Overlay as u8)
    }
}

pub(super) fn place_sprites(
    (view, nudge, playing): (Res<TableView>, Res<Nudge>, Res<Playing>),
    window: Single<&Window, With<PrimaryWindow>>,
    mut sprites: Query<(&Pose, &mut Transform)>,
) {
    // The table's corner is put on a whole pixel, or its picture would blur.
    let corner = view.corner * window.scale_factor();
    let snap = (corner.round() - corner) / window.scale_factor();
    let shove = if view.reduced_flashing { DVec2::ZERO } else { nudge.velocity() };
    for (pose, mut transform) in &mut sprites {
        let at = view.plane_to_window((pose.at + playing.shake - shove * SHAKE).as_vec2());
        let at = view.to_world(at + snap);
        transform.set_if_neq(Transform {
            translation: at.extend(transform.translation.z),
            rotation: Quat::from_rotation_z(-pose.angle as f32),
            scale: (pose.scale.as_vec2() * view.pixels_per_mm).extend(1.0),
        });
    }
}
