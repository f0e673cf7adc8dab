//! Turns an SVG drawing into a level of walls. `docs/import.md` says what becomes of what.

mod art;
mod inventory;
mod keys;
mod outline;
mod shapes;
mod values;

use bevy::{color::Luminance, math::DVec2};
use resvg::usvg::{self, Options};

use self::inventory::Inventory;
pub(crate) use self::inventory::Skipped;
use crate::{
    format::{
        limits,
        literal::{Literal, entry, pair, rounded},
        text::tidied,
    },
    level::Level,
    media::drawing::{
        self,
        xml::{SvgError, parse},
    },
};

/// The mm in one of SVG's pixels, which are 96 to the inch.
const MM_PER_PIXEL: f64 = 25.4 / 96.0;

/// The mm in one of Illustrator's pixels, which are 72 to the inch.
const MM_PER_POINT: f64 = 25.4 / 72.0;

/// A page narrower than this, in mm, has room for only a few balls.
const NARROW: f64 = 100.0;

/// usvg works in 32 bits, which are good for about this many decimals of a mm.
const DECIMALS: u32 = 3;

/// A style sheet that removes arrowheads and the page's colour, which would become walls of their
/// own.
const LEFT_OUT: &str = "* { marker: none !important; background-color: none !important }";

/// The slope of a real machine, in degrees. With a slope the ball rolls.
const SLOPE: f64 = 6.5;
/// The playfield of a drawing that is mostly dark, as on paper.
const PAPER: &str = "#e6e1d3";

pub(crate) struct Imported {
    pub text: String,
    /// The drawing for the `art_file`.
    pub art: Option<String>,
    pub size: DVec2,
    pub walls: usize,
    pub skipped: Vec<Skipped>,
    /// Why the size is probably not what was meant, if it is not.
    pub doubt: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ImportError {
    #[error("a drawing may be at most {} MB", limits::FILE_BYTES >> 20)]
    TooLarge,
    #[error("the drawing is compressed: save it as plain SVG")]
    Compressed,
    #[error(transparent)]
    Xml(#[from] SvgError),
    #[error("this is not an SVG drawing: it must start with <svg xmlns=\"{}\">", inventory::SVG)]
    NotSvg,
    #[error("the drawing cannot be read: {0}")]
    Svg(#[from] usvg::Error),
    #[error("the drawing has no visible path or shape to make a wall of{0}")]
    Empty(String),
    #[error("the drawing does not fit in a level: {0}")]
    Unfit(String),
}

/// Turns a drawing into a level. It is called `name` unless the drawing has a title. It is `width`
/// mm wide if that is given, and otherwise the size of the drawing's page. With an `art_file`, it
/// shows the drawing's art from a file of that name.
pub(crate) fn import(
    bytes: &[u8],
    name: &str,
    width: Option<f64>,
    art_file: Option<&str>,
) -> Result<Imported, ImportError> {
    if bytes.len() > limits::FILE_BYTES {
        return Err(ImportError::TooLarge);
    } else if bytes.starts_with(&[0x1f, 0x8b]) {
        return Err(ImportError::Compressed);
    }
    let svg = tidied(bytes);
    let (svg, art) = match art_file {
        Some(_) => art::split(&svg).map(|(walls, art)| (walls, Some(art)))?,
        None => (svg, None),
    };
    let xml = parse(&svg)?;
    let inventory = Inventory::of(&xml)?;
    let tree = simplify(&values::edited(&svg, inventory.edits(&svg)))?;

    let page = DVec2::new(tree.size().width().into(), tree.size().height().into());
    let scale = width.map_or(MM_PER_PIXEL, |width| width / page.x);
    let size = short(page * scale);
    let found = shapes::find(tree.root(), scale, size, &inventory);
    let mut skipped = inventory.skipped(&found.drawn, found.simplified);
    if found.shapes.is_empty() {
        let first = skipped.first().map(|skip| format!(" (line {} has {})", skip.line, skip.what));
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
    blocks.push(format!("[physics]\n{}", pair(&["slope"], &SLOPE.into())));
    blocks.push(format!("[game]\n{}", pair(&["clocks_wait"], &true.into())));
    let dark = found.shapes.iter().filter(|shape| shape.color.luminance() < 0.1).count();
    let playfield: Option<Literal> = match found.background[..] {
        [] => (2 * dark > found.shapes.len()).then(|| PAPER.into()),
        [only] => Some(only.into()),
        _ => Some(found.background.iter().copied().collect()),
    };
    blocks.extend(playfield.map(|fill| format!("[look]\n{}", pair(&["playfield"], &fill))));
    let (walls, mut paints) = keys::tables(&found.shapes, size);
    if paints.len() > limits::OF_A_KIND {
        let what =
            format!("{} fills, as a level has room for no more", paints.len() - limits::OF_A_KIND);
        skipped.insert(0, Skipped { line: 1, what });
        paints.truncate(limits::OF_A_KIND);
    }
    blocks.extend(art_file.map(|file| entry("picture", &vec![("file".into(), file.into())])));
    // The picture of a whole drawing has its fills already.
    paints.retain(|_| art.as_ref() != Some(&svg));
    blocks.extend(paints.iter().map(|keys| entry("paint", keys)));
    blocks.extend(walls.iter().map(|keys| entry("wall", keys)));
    let text = blocks.join("\n\n") + "\n";
    Level::parse(&text).map_err(|error| ImportError::Unfit(error.problems()[0].cause.clone()))?;
    let doubt = doubt(&inventory, page.x).filter(|_| width.is_none());
    Ok(Imported { text, art, size, walls: walls.len(), skipped, doubt })
}

/// The reason to think that a page of this width in `pixels` has come out at the wrong size.
fn doubt(inventory: &Inventory, pixels: f64) -> Option<String> {
    if inventory.has_points_for_pixels() {
        let width = rounded(pixels * MM_PER_POINT, 1);
        return Some(format!(
            "Illustrator's pixels are points, 72 to the inch and not 96: for the size that it shows, add `--width {width}`"
        ));
    }
    let hint =
        "the page is tiny beside a ball of 27 mm: for a real table's size, add `--width 520`";
    (pixels * MM_PER_PIXEL < NARROW).then(|| hint.into())
}

/// The drawing as plain paths.
fn simplify(svg: &str) -> Result<usvg::Tree, ImportError> {
    let style_sheet = Some(LEFT_OUT.into());
    let options = Options { style_sheet, ..drawing::svg_options() };
    Ok(usvg::Tree::from_xmltree(&parse(svg)?, &options)?)
}

fn short(point: DVec2) -> DVec2 {
    point.map(|coordinate| rounded(coordinate, DECIMALS))
}
