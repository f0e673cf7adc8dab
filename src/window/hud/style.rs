//! The fonts and colours of the words on screen.

use bevy::prelude::*;

pub(super) use crate::format::terminal::cut;
use crate::view::sprites::Colors;

/// A colour for the interface. The camera blends in sRGB, but Bevy's interface writes its linear
/// values unconverted, so it is handed sRGB values labelled as linear.
pub(super) const fn ink(color: Srgba) -> Color {
    Colors::Raw.tint(color)
}

pub(super) const BRIGHT: Color = ink(Srgba::rgb(0.95, 0.95, 1.0));
pub(super) const DIM: Color = ink(Srgba::rgb(0.62, 0.64, 0.78));
pub(super) const AMBER: Color = ink(Srgba::rgb(1.0, 0.76, 0.28));
pub(super) const EDGE: Color = ink(Srgba::rgb(0.2, 0.2, 0.35));
pub(super) const WELL: Color = ink(Srgba::rgb(0.02, 0.018, 0.04));

/// Noto Sans, embedded. The system's fonts supply the scripts that it lacks.
#[derive(Resource)]
pub(super) struct Fonts {
    regular: Handle<Font>,
    bold: Handle<Font>,
}

impl FromWorld for Fonts {
    fn from_world(world: &mut World) -> Self {
        let mut fonts = world.resource_mut::<Assets<Font>>();
        let mut add = |bytes: &[u8]| fonts.add(Font::from_bytes(bytes.to_vec()));
        Self { regular: add(notosans::REGULAR_TTF), bold: add(notosans::BOLD_TTF) }
    }
}

impl Fonts {
    pub fn regular(
        &self,
        text: impl Into<String>,
        size: f32,
        color: Color,
    ) -> (Text, TextFont, TextColor) {
        let font =
            TextFont { font: self.regular.clone().into(), font_size: size.into(), ..default() };
        (Text::new(text), font, TextColor(color))
    }

    pub fn bold(
        &self,
        text: impl Into<String>,
        size: f32,
        color: Color,
    ) -> (Text, TextFont, TextColor) {
        let (text, font, color) = self.regular(text, size, color);
        (text, TextFont { font: self.bold.clone().into(), weight: FontWeight::BOLD, ..font }, color)
    }
}

pub(super) fn column(gap: f32) -> Node {
    Node { flex_direction: FlexDirection::Column, row_gap: px(gap), ..default() }
}

pub(super) fn row(gap: f32) -> Node {
    Node { align_items: AlignItems::Center, column_gap: px(gap), ..default() }
}

/// A node that covers a part of the window, when the interface is scaled by `scale`.
pub(super) fn covering(area: Rect, scale: f32) -> Node {
    let (corner, size) = (area.min / scale, area.size() / scale);
    let (left, top, width, height) = (px(corner.x), px(corner.y), px(size.x), px(size.y));
    Node { position_type: PositionType::Absolute, left, top, width, height, ..default() }
}
