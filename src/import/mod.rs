//! Turns an SVG drawing into a level of walls. `docs/import.md` says what becomes of what.

mod bounds;
mod inventory;
mod walls;

use bevy::math::DVec2;
use resvg::usvg::{
    self, ImageHrefResolver, Options,
    roxmltree::{self, Document, ParsingOptions},
};

use self::inventory::Inventory;
pub(crate) use self::inventory::Skipped;
use crate::{
    format::{
        limits,
        literal::{Literal, entry, pair, rounded},
        text::tidied,
    },
    level::Level,
};

/// SVG has 96 pixels to the inch.
const MM_PER_PIXEL: f64 = 25.4 / 96.0;

/// usvg works in 32 bits, which are good for about this many decimals of a mm.
const DECIMALS: u32 = 3;

/// Arrowheads and the like would become walls of their own.
const NO_MARKERS: &str =
    "* { marker-start: none !important; marker-mid: none !important; marker-end: none !important }";

/// The playfield of a drawing that is mostly dark, as on paper.
const PAPER: &str = "#e6e1d3";

pub(crate) struct Imported {
    pub text: String,
    pub size: DVec2,
    pub walls: usize,
    pub skipped: Vec<Skipped>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ImportError {
    #[error("a drawing may be at most {} MB", limits::FILE_BYTES >> 20)]
    TooLarge,
    #[error("the drawing is compressed: save it as plain SVG")]
    Compressed,
    #[error("this is not an SVG drawing: {0}")]
    Xml(#[from] roxmltree::Error),
    #[error("this is not an SVG drawing: it must start with <svg xmlns=\"{}\">", inventory::SVG)]
    NotSvg,
    #[error(
        "elements and clones may be nested at most {} deep, and not in themselves",
        bounds::NESTING
    )]
    TooDeep,
    #[error("with its clones and entities written out, a drawing may be at most {} MB", bounds::EXPANDED >> 20)]
    TooLargeExpanded,
    #[error("the drawing cannot be read: {0}")]
    Svg(#[from] usvg::Error),
    #[error("the drawing has no visible path or shape to make a wall of{0}")]
    Empty(String),
    #[error("the drawing does not fit in a level: {0}")]
    Unfit(String),
}

/// The level is called `name` unless the drawing has a title. It is `width` mm wide if that is
/// given, and otherwise the size of the drawing's page.
pub(crate) fn import(
    bytes: &[u8],
    name: &str,
    width: Option<f64>,
) -> Result<Imported, ImportError> {
    if bytes.len() > limits::FILE_BYTES {
        return Err(ImportError::TooLarge);
    } else if bytes.starts_with(&[0x1f, 0x8b]) {
        return Err(ImportError::Compressed);
    }
    let svg = tidied(bytes);
    bounds::check_text(&svg)?;
    let xml = parse(&svg)?;
    bounds::check_clones(&xml)?;
    let inventory = Inventory::of(&xml)?;
    let tree = simplify(&inventory.with_every_id(&svg))?;

    let page = DVec2::new(tree.size().width().into(), tree.size().height().into());
    let scale = width.map_or(MM_PER_PIXEL, |width| width / page.x);
    let size = short(page * scale);
    let found = walls::find(tree.root(), scale, &inventory);
    let skipped = inventory.skipped(&found.drawn, found.simplified);
    if found.walls.is_empty() {
        let first = skipped.first().map(|it| format!(" (line {} has {})", it.line, it.what));
        return Err(ImportError::Empty(first.unwrap_or_default()));
    }

    let mut blocks = vec![
        [
            pair(&["format"], &f64::from(limits::FORMAT).into()),
            pair(&["name"], &inventory.title().unwrap_or(name).into()),
            pair(&["size"], &size.into()),
        ]
        .join("\n"),
    ];
    if 2 * found.dark > found.walls.len() {
        blocks.push(format!("[look]\n{}", pair(&["playfield"], &Literal::from(PAPER))));
    }
    blocks.extend(found.walls.iter().map(|keys| entry("wall", keys)));
    let text = blocks.join("\n\n") + "\n";
    Level::parse(&text).map_err(|error| ImportError::Unfit(error.problems()[0].cause.clone()))?;
    Ok(Imported { text, size, walls: found.walls.len(), skipped })
}

/// Illustrator declares entities. One that names a file is not read.
fn parse(svg: &str) -> Result<Document<'_>, roxmltree::Error> {
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(svg, options)
}

/// The drawing as plain paths. With no resolver of images or fonts, nothing else is read.
fn simplify(svg: &str) -> Result<usvg::Tree, ImportError> {
    let image_href_resolver = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _| None),
        resolve_string: Box::new(|_, _| None),
    };
    let style_sheet = Some(NO_MARKERS.into());
    let options = Options { style_sheet, image_href_resolver, ..Options::default() };
    Ok(usvg::Tree::from_xmltree(&parse(svg)?, &options)?)
}

fn short(point: DVec2) -> DVec2 {
    point.map(|it| rounded(it, DECIMALS))
}
