//! Paints words, in the embedded font or else the system's.

use std::sync::{Arc, LazyLock};

use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{
        FontdbResolver, Options, Resolvers, Tree,
        fontdb::{Database, Source},
    },
};

use super::svg;
use crate::level::parts::Lettering;

pub(super) const FONT: &str = "Noto Sans";

/// The width of an outline, half of which is hidden, as a share of the font's size.
pub(super) const OUTLINE: f64 = 0.2;

/// No more letters than this are painted in a line.
const LONGEST: usize = 400;

static EMBEDDED: LazyLock<FontdbResolver> = LazyLock::new(|| FontdbResolver::new(embedded));

/// Listing the system's fonts is slow, so it waits for a letter that needs them.
static WITH_SYSTEM: LazyLock<FontdbResolver> = LazyLock::new(|| {
    FontdbResolver::new(|| {
        let mut fonts = embedded();
        fonts.load_system_fonts();
        fonts
    })
});

fn embedded() -> Database {
    let mut fonts = Database::new();
    fonts.load_font_source(Source::Binary(Arc::new(notosans::BOLD_TTF)));
    fonts
}

pub(super) fn paint(
    pixmap: &mut Pixmap,
    lettering: &Lettering,
    transform: Transform,
) -> Option<()> {
    let words: String = lettering.words.chars().take(LONGEST).collect();
    let is_latin = words.chars().all(|letter| letter < '\u{250}');
    let font: &FontdbResolver = if is_latin { &EMBEDDED } else { &WITH_SYSTEM };
    let document = svg::of_lettering(&Lettering { words, ..lettering.clone() });
    let tree =
        Tree::from_str(&document, &Options::default(), &Resolvers { font, ..Resolvers::default() })
            .ok()?;
    resvg::render(&tree, transform, &mut pixmap.as_mut());
    Some(())
}
