//! The table as the game shows it, painted for the part of it that is in view.

use bevy::math::{DVec2, UVec2};

use super::LastValid;
use crate::{
    drawing::Pixels,
    editor::{
        layers::{Hidden, Layer},
        shapes::Pick,
        text::Revision,
    },
    lab::{Fan, Heat},
    picture::{self, overlays},
};

/// A rectangle of the table, and how finely to paint it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Frame {
    pub min: DVec2,
    pub max: DVec2,
    pub pixels_per_mm: f64,
}

#[derive(Default)]
pub(crate) struct Painting {
    pub frame: Frame,
    pub size: UVec2,
    pub rgba: Vec<u8>,
}

/// All that a painting depends on.
#[derive(Clone, PartialEq)]
pub(super) struct PaintRequest {
    /// The revisions of the level, the fans and the heat map.
    pub revisions: [Option<Revision>; 3],
    pub frame: Frame,
    pub hidden: Hidden,
    /// The flippers whose fans are drawn, unless all are.
    pub fanned: Option<Vec<Pick>>,
}

impl PaintRequest {
    pub fn paint(
        &self,
        LastValid { snapshot, level, .. }: &LastValid,
        fans: Option<&[(Pick, Fan)]>,
        heat: Option<&Heat>,
    ) -> Painting {
        let is_shown = |byte| snapshot.item_at(byte).is_none_or(|it| self.hidden.shows(it.kind));
        let mut picture = match self.hidden == Hidden::default() {
            true => picture::at_rest(level),
            false => picture::at_rest(&level.thinned(is_shown, !self.hidden.has(Layer::Art))),
        };
        if fans.is_some() || heat.is_some() {
            overlays::dim(&mut picture, 0.35);
        }
        heat.iter().for_each(|it| overlays::heat(&mut picture, &it.counts, it.columns, it.side));
        for (pick, fan) in fans.into_iter().flatten() {
            if self.fanned.as_ref().is_none_or(|picks| picks.contains(pick)) {
                overlays::fan(&mut picture, fan.shots.iter().map(|shot| &shot.path));
            }
        }
        (picture.min, picture.max) = (self.frame.min, self.frame.max);
        let Pixels { size, rgba } = picture.paint(self.frame.pixels_per_mm);
        Painting { frame: self.frame, size, rgba }
    }
}
