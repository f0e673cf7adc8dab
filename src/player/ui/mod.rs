//! The words, plates and pictures that the menus and the backglass are made of. They are laid out here,
//! with no window, so that a test can tell whether they fit.

mod cutting;
mod text;

use bevy::prelude::*;

pub(crate) use self::{
    cutting::Cut,
    text::{Align, Label, TextStyle, Tone},
};
use crate::level::LevelSource;

/// One thing to draw. Words lie over pictures, and pictures over plates.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Mark {
    Words(Label),
    Plate(Rect, Plate),
    Picture(Rect, Subject),
}

/// The ways in which a rectangle is filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Plate {
    /// The opaque ground of a menu.
    Backdrop,
    /// A dark ground for words that lie over the table.
    Card,
    Button,
    /// The button that a page is there for, or a bar that shows how far something has got.
    Primary,
    /// An outline round the widget that has the focus.
    Focus,
    /// A goal's dot, which is filled once the goal is met.
    Dot {
        is_filled: bool,
    },
}

/// What a picture shows.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Subject {
    /// A strip of a table's art.
    Banner { source: LevelSource, is_lit: bool },
    /// The whole of the level that is on the table.
    Plan,
    /// That level with the numbers of its rule card, as wide as the picture. The part of it round this
    /// `y`, in mm, is shown.
    Map { y: f32 },
}

impl Mark {
    /// This mark, `unit` times as large and as far from the origin.
    pub fn scaled(mut self, unit: f32) -> Self {
        if let Self::Words(label) = &mut self {
            label.style.size *= unit;
        }
        let (Self::Words(Label { area, .. }) | Self::Plate(area, _) | Self::Picture(area, _)) =
            &mut self;
        *area = area.scaled(unit);
        self
    }
}
