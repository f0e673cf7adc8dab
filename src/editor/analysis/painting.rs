//! The table as the game shows it, painted for the part of it that is in view.

use bevy::math::{DVec2, Rect};

use super::source::Source;
use crate::{
    editor::{
        layers::{Hidden, Layer},
        text::Revision,
    },
    lab::Heat,
    level::{
        PartId,
        picture::{self, Cabinet, Lit, Vantage, overlays},
    },
    media::drawing::{Picture, Pixels},
    platform::background::Work,
};

/// A rectangle of the table, and how finely to paint it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Frame {
    pub min: DVec2,
    pub max: DVec2,
    pub pixels_per_mm: f64,
    /// Whether the whole machine is wanted as the player sees it, as large as fits in that rectangle.
    pub is_players_view: bool,
}

#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Painting {
    pub frame: Frame,
    pub pixels: Pixels,
}

/// All that a painting depends on.
#[derive(Clone, PartialEq)]
pub(super) struct PaintRequest {
    /// The revisions of the level and of the heat map.
    pub revisions: [Option<Revision>; 2],
    pub frame: Frame,
    pub hidden: Hidden,
    /// The parts that the debugger's game has on or off, and that do not start so.
    pub switches: Vec<(PartId, bool)>,
}

impl PaintRequest {
    pub fn with(&self, source: Source, heat: Option<Heat>) -> Paint {
        Paint {
            source,
            frame: self.frame,
            hidden: self.hidden,
            switches: self.switches.clone(),
            heat,
        }
    }
}

#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Paint {
    source: Source,
    frame: Frame,
    hidden: Hidden,
    switches: Vec<(PartId, bool)>,
    heat: Option<Heat>,
}

impl Work for Paint {
    type Output = Option<Painting>;

    fn run(self) -> Self::Output {
        let Self { source, frame, hidden, switches, heat } = self;
        let (level, text) = source.sound()?;
        let switched = (!switches.is_empty()).then(|| level.with_parts_switched(&switches));
        let level = switched.as_ref().unwrap_or(level);
        if frame.is_players_view {
            let whole = Cabinet::new(level, Vantage::Player).whole();
            let scale = ((frame.max - frame.min).as_vec2() / whole.size()).min_element()
                * frame.pixels_per_mm as f32;
            return Some(Painting {
                frame,
                pixels: picture::still(level, Vantage::Player, Lit::All, whole, scale),
            });
        }
        let is_shown = |byte| text.item_at(byte).is_none_or(|item| hidden.shows(item.kind));
        let thinned =
            (hidden != Hidden::default()).then(|| level.thinned(is_shown, !hidden.has(Layer::Art)));
        let (area, scale) = (
            Rect::from_corners(frame.min.as_vec2(), frame.max.as_vec2()),
            frame.pixels_per_mm as f32,
        );
        let table = picture::still(
            thinned.as_ref().unwrap_or(level),
            Vantage::Playfield,
            Lit::AtTheStart,
            area,
            scale,
        );
        let mut picture = Picture::new(DVec2::ZERO, level.size());
        if heat.is_some() {
            overlays::dim(&mut picture, 0.35);
        }
        heat.iter()
            .for_each(|heat| overlays::heat(&mut picture, &heat.counts, heat.columns, heat.side));
        (picture.min, picture.max) = (frame.min, frame.max);
        Some(Painting { frame, pixels: picture.paint_over(table) })
    }
}
