//! The table as the game shows it, painted for the part of it that is in view.

use bevy::math::DVec2;

use super::{play::PickedFan, source::Source};
use crate::{
    editor::{
        layers::{Hidden, Layer},
        shapes::Pick,
        text::Revision,
    },
    geometry::Polyline,
    lab::Heat,
    level::picture::{self, overlays},
    media::drawing::Pixels,
    platform::background::Work,
};

/// A rectangle of the table, and how finely to paint it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Frame {
    pub min: DVec2,
    pub max: DVec2,
    pub pixels_per_mm: f64,
}

#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Painting {
    pub frame: Frame,
    pub pixels: Pixels,
}

/// All that a painting depends on.
#[derive(Clone, PartialEq)]
pub(super) struct PaintRequest {
    /// The revisions of the level, the fans and the heat map.
    pub revisions: [Option<Revision>; 3],
    pub frame: Frame,
    pub hidden: Hidden,
    /// The flippers whose fans are drawn, or `None` for all.
    pub fanned: Option<Vec<Pick>>,
}

impl PaintRequest {
    pub fn with(&self, source: Source, fans: Option<&[PickedFan]>, heat: Option<Heat>) -> Paint {
        let is_drawn =
            |(pick, _): &&PickedFan| self.fanned.as_ref().is_none_or(|picks| picks.contains(pick));
        let fans = fans.map(|all| all.iter().filter(is_drawn).map(|fan| fan.1.clone()).collect());
        Paint { source, frame: self.frame, hidden: self.hidden, fans, heat }
    }
}

#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Paint {
    source: Source,
    frame: Frame,
    hidden: Hidden,
    fans: Option<Vec<Vec<Polyline>>>,
    heat: Option<Heat>,
}

impl Work for Paint {
    type Output = Option<Painting>;

    fn run(self) -> Self::Output {
        let Self { source, frame, hidden, fans, heat } = self;
        let level = source.level().ok()?;
        let is_shown =
            |byte| source.snapshot.item_at(byte).is_none_or(|item| hidden.shows(item.kind));
        let mut picture = match hidden == Hidden::default() {
            true => picture::at_rest(level),
            false => picture::at_rest(&level.thinned(is_shown, !hidden.has(Layer::Art))),
        };
        if fans.is_some() || heat.is_some() {
            overlays::dim(&mut picture, 0.35);
        }
        heat.iter()
            .for_each(|heat| overlays::heat(&mut picture, &heat.counts, heat.columns, heat.side));
        fans.iter().flatten().for_each(|paths| overlays::fan(&mut picture, paths.iter()));
        (picture.min, picture.max) = (frame.min, frame.max);
        Some(Painting { frame, pixels: picture.paint(frame.pixels_per_mm) })
    }
}
