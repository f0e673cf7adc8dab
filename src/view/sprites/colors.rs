//! Who converts the colours of sprites for the screen.

use bevy::{prelude::*, render::render_resource::TextureFormat};

#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(crate) enum Colors {
    /// Bevy converts them, as for any sprite.
    #[default]
    Managed,
    /// They are not converted. sRGB values are labelled as linear, and reach the screen as they
    /// are.
    Raw,
}

impl Colors {
    pub fn format(self) -> TextureFormat {
        match self {
            Self::Managed => TextureFormat::Rgba8UnormSrgb,
            Self::Raw => TextureFormat::Rgba8Unorm,
        }
    }

    /// Tints a sprite, which counts as changed only if it has.
    pub fn paint(self, sprite: Mut<Sprite>, tint: Srgba) {
        sprite.map_unchanged(|sprite| &mut sprite.color).set_if_neq(self.tint(tint));
    }

    pub const fn tint(self, color: Srgba) -> Color {
        match self {
            Self::Managed => Color::Srgba(color),
            Self::Raw => Color::linear_rgba(color.red, color.green, color.blue, color.alpha),
        }
    }
}
