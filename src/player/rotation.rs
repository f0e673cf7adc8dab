//! The picture turned for a monitor on its side.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// Which way the picture is turned in the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Rotation {
    #[default]
    None,
    /// Its top is at the window's left.
    Left,
    Right,
}

impl Rotation {
    /// The size of the picture in a window of this size.
    pub fn upright(self, window: Vec2) -> Vec2 {
        if self == Self::None { window } else { window.yx() }
    }

    /// The point of a picture of this `size` that is at a point of the window.
    pub fn to_picture(self, pixel: Vec2, size: Vec2) -> Vec2 {
        match self {
            Self::None => pixel,
            Self::Left => Vec2::new(size.x - pixel.y, pixel.x),
            Self::Right => Vec2::new(pixel.y, size.y - pixel.x),
        }
    }

    /// The angle that the picture is turned by, in radians anticlockwise.
    pub fn angle(self) -> f32 {
        match self {
            Self::None => 0.0,
            Self::Left => std::f32::consts::FRAC_PI_2,
            Self::Right => -std::f32::consts::FRAC_PI_2,
        }
    }
}
