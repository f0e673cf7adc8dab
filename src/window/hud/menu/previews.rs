//! The menu's pictures of tables.

use bevy::{math::DVec2, prelude::*};

use crate::{
    level::{
        Level, LevelSource,
        picture::{self, Lit, overlays},
    },
    platform::disk,
    player::{Layout, Page, layout::MENU_ROW},
    view::sprites::{SpriteBaker, smooth},
};

/// A level whose file is longer than this many bytes would hold the menu up, and gets no banner.
const LARGEST: u64 = 200_000;

/// The room for a picture of the whole table, before it is scaled.
pub(super) const WHOLE: Vec2 = Vec2::new(150.0, 420.0);

/// A table's own name, and a strip of its art that is as large as a row.
pub(super) struct Banner {
    pub name: String,
    pub image: Handle<Image>,
}

#[derive(Default)]
pub(super) struct Previews {
    /// The banner of each table, or `None` for a table that does not load.
    banners: Vec<(LevelSource, Option<Banner>)>,
    whole: Option<((Level, Page), Handle<Image>)>,
}

impl Previews {
    pub fn banner(&self, source: &LevelSource) -> Option<&Banner> {
        self.banners.iter().find(|(known, _)| known == source)?.1.as_ref()
    }

    /// Paints the first banner that is missing. Returns whether there was one.
    pub fn paint_next<'a>(
        &mut self,
        mut sources: impl Iterator<Item = &'a LevelSource>,
        layout: &Layout,
        baker: &mut SpriteBaker,
    ) -> bool {
        let missing = sources.find(|source| self.banners.iter().all(|(known, _)| known != *source));
        self.banners.extend(missing.map(|source| (source.clone(), banner(source, layout, baker))));
        missing.is_some()
    }

    /// A picture of the whole table, for a menu that hides the real one.
    pub fn whole(
        &mut self,
        level: &Level,
        page: Page,
        layout: &Layout,
        baker: &mut SpriteBaker,
    ) -> Handle<Image> {
        self.whole.take_if(|(key, _)| *key != (level.clone(), page));
        let (_, image) = self.whole.get_or_insert_with(|| {
            let mut picture = picture::plan(level, Lit::AtTheStart);
            if page == Page::Rules {
                overlays::card(&mut picture, level);
            }
            let scale =
                (WHOLE.as_dvec2() / level.size()).min_element() * f64::from(layout.menu().1);
            let image = baker.interface_image(picture, scale * baker.density(), smooth());
            ((level.clone(), page), image)
        });
        image.clone()
    }
}

fn banner(source: &LevelSource, layout: &Layout, baker: &mut SpriteBaker) -> Option<Banner> {
    if let LevelSource::File(path) = source
        && disk::read(path, LARGEST + 1).ok()?.len() as u64 > LARGEST
    {
        return None;
    }
    let (level, (area, scale)) = (source.load().ok()?, layout.menu());
    let picture =
        picture::banner(&level, DVec2::new(area.width().into(), (MENU_ROW * scale).into()));
    let scale = f64::from(area.width()) * baker.density() / (picture.max.x - picture.min.x);
    let image = baker.interface_image(picture, scale, smooth());
    Some(Banner { name: level.name().into(), image })
}
