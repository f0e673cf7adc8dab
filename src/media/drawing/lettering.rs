//! Paints words, in the embedded font or else the system's.

use std::sync::{Arc, LazyLock};

use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{
        Options, Tree,
        fontdb::{Database, Source},
    },
};

use super::{picture::Lettering, svg};

/// No more letters than this are painted in a line.
pub(super) const LONGEST: usize = 400;

static EMBEDDED: LazyLock<Arc<Database>> = LazyLock::new(|| embedded().into());

/// The embedded font and the system's. Listing those is slow, so it is done only when a letter or a
/// drawing needs them.
static WITH_SYSTEM: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = embedded();
    fonts.load_system_fonts();
    // The system's settings have named a family of their own.
    fonts.set_serif_family(svg::FONT);
    fonts.into()
});

fn embedded() -> Database {
    let mut fonts = Database::new();
    fonts.load_font_source(Source::Binary(Arc::new(notosans::BOLD_TTF)));
    // A drawing may ask for a font that is not here, and usvg then falls back on this family.
    fonts.set_serif_family(svg::FONT);
    fonts
}

pub(super) fn fonts(with_system: bool) -> Arc<Database> {
    Arc::clone(if with_system { &WITH_SYSTEM } else { &EMBEDDED })
}

pub(crate) fn paint(
    pixmap: &mut Pixmap,
    lettering: &Lettering,
    transform: Transform,
) -> Option<()> {
    let words: String = lettering.words.chars().take(LONGEST).collect();
    let fontdb = fonts(words.chars().any(|letter| letter >= '\u{250}'));
    let document = svg::of_lettering(&Lettering { words, ..lettering.clone() });
    let tree = Tree::from_str(&document, &Options { fontdb, ..Options::default() }).ok()?;
    resvg::render(&tree, transform, &mut pixmap.as_mut());
    Some(())
}
