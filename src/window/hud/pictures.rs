//! The menu's pictures of tables.

use bevy::prelude::*;

use crate::{
    level::{
        Level, LevelSource,
        picture::{self, Lit, overlays},
    },
    platform::disk,
    player::{LARGEST_LISTED, ui::Subject},
    view::sprites::{SpriteBaker, smooth},
};

#[derive(Default)]
pub(super) struct Pictures {
    /// The banner of each table at a size, or `None` for a table that does not load.
    banners: Vec<((LevelSource, UVec2), Option<Handle<Image>>)>,
    /// The whole of a level at a width, with the numbers of its rule card or without.
    plan: Option<((Level, u32, bool), Handle<Image>)>,
    /// Whether this frame may still paint a banner. One each, and none in a menu's first, lets it come at once.
    may_paint: bool,
    was_in_menu: bool,
}

impl Pictures {
    pub fn begin_frame(&mut self, is_in_menu: bool) {
        if !is_in_menu {
            *self = default();
        }
        self.may_paint = std::mem::replace(&mut self.was_in_menu, is_in_menu);
    }

    /// The image of a subject that is seen through an `area`, and the place of the whole of it.
    pub fn get(
        &mut self,
        subject: &Subject,
        area: Rect,
        level: Option<&Level>,
        baker: &mut SpriteBaker,
    ) -> Option<(Handle<Image>, Rect)> {
        match subject {
            Subject::Banner { source, .. } => {
                Some((self.banner(source, area.size(), baker)?, area))
            }
            Subject::Plan => Some((self.plan(level?, area.width(), false, baker), area)),
            Subject::Map { y } => {
                let size = level?.size().as_vec2();
                let scale = area.width() / size.x;
                let hidden = (size.y * scale - area.height()).max(0.0);
                let top = area.min - Vec2::Y * (y * scale - area.height() / 2.0).clamp(0.0, hidden);
                Some((
                    self.plan(level?, area.width(), true, baker),
                    Rect::from_corners(top, top + size * scale),
                ))
            }
        }
    }

    fn banner(
        &mut self,
        source: &LevelSource,
        size: Vec2,
        baker: &mut SpriteBaker,
    ) -> Option<Handle<Image>> {
        let key = (source.clone(), size.round().as_uvec2());
        if self.banners.iter().all(|(known, _)| *known != key)
            && std::mem::take(&mut self.may_paint)
        {
            self.banners.retain(|((known, _), _)| known != source);
            self.banners.push((key.clone(), paint_banner(source, size, baker)));
        }
        self.banners.iter().find(|(known, _)| *known == key)?.1.clone()
    }

    fn plan(
        &mut self,
        level: &Level,
        width: f32,
        has_numbers: bool,
        baker: &mut SpriteBaker,
    ) -> Handle<Image> {
        let key = (level.clone(), width as u32, has_numbers);
        self.plan.take_if(|(known, _)| *known != key);
        let (_, image) = self.plan.get_or_insert_with(|| {
            let mut picture = picture::plan(level, Lit::AtTheStart);
            if has_numbers {
                overlays::card(&mut picture, level);
            }
            let scale = f64::from(width) * baker.density() / level.size().x;
            (key, baker.interface_image(picture, scale, smooth()))
        });
        image.clone()
    }
}

fn paint_banner(
    source: &LevelSource,
    size: Vec2,
    baker: &mut SpriteBaker,
) -> Option<Handle<Image>> {
    if let LevelSource::File(path) = source
        && disk::read(path, LARGEST_LISTED + 1).ok()?.len() as u64 > LARGEST_LISTED
    {
        return None;
    }
    let picture = picture::banner(&source.load().ok()?, size.max(Vec2::ONE).as_dvec2());
    let scale = f64::from(size.x) * baker.density() / (picture.max.x - picture.min.x);
    Some(baker.interface_image(picture, scale, smooth()))
}
