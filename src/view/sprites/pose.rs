//! Where a sprite is on the table, and what it lies over.

use bevy::{math::DVec2, prelude::*, window::PrimaryWindow};

use super::{TableView, shows::Playing};
use crate::{parts::cabinet::Nudge, physics::Layer};

/// The table is shown moved by this many seconds of a nudge's speed.
const SHAKE: f64 = 0.035;

/// Where a sprite's origin is on the table, and how it is turned and stretched.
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
    Room,
    Table,
    Figures,
    Switched,
    Lights,
    UnderBalls,
    Trails,
    Balls,
    OverBalls,
    Decks,
    Ramps,
    Overlay,
}

impl Depth {
    pub fn z(self) -> f32 {
        // They run from 0 to 10.
        f32::from(self as u8) * 10.0 / f32::from(Self::Overlay as u8)
    }

    /// Whether sprites at this depth move only with the table, and so by whole pixels.
    pub(super) fn is_still(self) -> bool {
        matches!(self, Self::Table | Self::Switched | Self::Lights | Self::Ramps | Self::Overlay)
    }

    /// The z of a sprite at this depth on a `layer`. Each deck and ramp lies over those before it,
    /// with room between for the sprites that are on it.
    pub fn z_on(self, layer: Layer) -> f32 {
        let (first, number) = match layer {
            Layer::Playfield | Layer::Sunk => return self.z(),
            Layer::Deck(number) => (Self::Decks, number),
            Layer::Ramp(number) => (Self::Ramps, number),
        };
        first.z() + (f32::from(number) + self.z() / Self::Decks.z()) / 4096.0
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
        let at = view.to_world(view.to_window(pose.at + playing.shake - shove * SHAKE) + snap);
        transform.set_if_neq(Transform {
            translation: at.extend(transform.translation.z),
            rotation: Quat::from_rotation_z(-pose.angle as f32),
            scale: (pose.scale.as_vec2() * view.pixels_per_mm).extend(1.0),
        });
    }
}
