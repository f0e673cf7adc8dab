//! An author's SVG drawing as a picture, with the bitmaps that it embeds.

use std::sync::{Arc, Mutex, PoisonError};

use bevy::math::DVec2;
use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{Group, ImageHrefResolver, ImageKind, Node, Options, Paint, Tree},
};

use super::{bitmap::Bitmap, lettering, xml};
use crate::platform::bytes::Bytes;

/// A pattern's tile is painted whole, so it may have at most this many times the drawing's area.
const LARGEST_TILE: f32 = 16.0;

/// A drawing that has been parsed once, and is parsed again each time that it is painted.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Vector {
    pub bytes: Bytes,
    pub size: DVec2,
    /// The pixels of its bitmaps, counting each use.
    pub pixels: u64,
}

/// Options with which usvg reads no bitmap, and no file or address that a drawing names.
pub(crate) fn svg_options() -> Options<'static> {
    let image_href_resolver = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _| None),
        resolve_string: Box::new(|_, _| None),
    };
    Options { image_href_resolver, ..Options::default() }
}

impl Vector {
    /// Parses a drawing. Returns `None` if the bytes are not SVG in UTF-8.
    pub fn open(bytes: &Bytes) -> Option<Result<Self, String>> {
        str::from_utf8(bytes).ok().filter(|text| text.contains("<svg"))?;
        let pixels = Mutex::new(0);
        let count = |image: Result<Bitmap, String>| {
            *pixels.lock().ok()? += image.ok()?.size.as_u64vec2().element_product();
            None
        };
        let size = with_tree(bytes, count, |tree| {
            let size = tree.size();
            if has_tile_over(tree.root(), LARGEST_TILE * size.width() * size.height(), 1.0) {
                return Err(format!(
                    "has a pattern whose tile is over {LARGEST_TILE} times its area"
                ));
            }
            Ok(DVec2::new(size.width().into(), size.height().into()))
        });
        let pixels = pixels.into_inner().unwrap_or_else(PoisonError::into_inner);
        Some(size.flatten().map(|size| Self { bytes: bytes.clone(), size, pixels }))
    }

    /// Finds the first of its images that is not drawn.
    pub fn verify(&self) -> Result<(), String> {
        let fault = Mutex::new(None);
        let note = |image: Result<Bitmap, String>| {
            let cause = image.and_then(|bitmap| bitmap.verify()).err()?;
            fault.lock().ok()?.get_or_insert(cause);
            None
        };
        with_tree(&self.bytes, note, |_| ())?;
        let fault = fault.into_inner().unwrap_or_else(PoisonError::into_inner);
        fault.map_or(Ok(()), |cause| Err(format!("is drawn without an image that {cause}")))
    }

    pub fn paint(&self, onto: &mut Pixmap, transform: Transform) -> Option<()> {
        let embed = |image: Result<Bitmap, String>| {
            Some(ImageKind::PNG(image.and_then(|bitmap| bitmap.to_png()).ok()?.into()))
        };
        with_tree(&self.bytes, embed, |tree| resvg::render(tree, transform, &mut onto.as_mut()))
            .ok()
    }
}

/// Parses a drawing and gives it to `work`. `embed` is given each of its images, or why that cannot be
/// used. No file or address that the drawing names is read.
fn with_tree<T: Send>(
    bytes: &[u8],
    embed: impl Fn(Result<Bitmap, String>) -> Option<ImageKind> + Sync,
    work: impl FnOnce(&Tree) -> T + Send,
) -> Result<T, String> {
    let damaged = |error: &dyn std::fmt::Display| format!("is damaged: {error}");
    let text = str::from_utf8(bytes).map_err(|error| damaged(&error))?;
    let embedded = |_: &str, data: Arc<Vec<u8>>, _: &Options| {
        let bytes = Bytes(data[..].into());
        embed(Bitmap::open(&bytes).unwrap_or_else(|| Err(bytes.not_one_of("PNG, JPEG or WebP"))))
    };
    let linked = |_: &str, _: &Options| embed(Err("is linked to, and not embedded".into()));
    let parse_and_work = || {
        let xml = xml::parse(text).map_err(|error| match error {
            xml::SvgError::Xml(_) => damaged(&error),
            _ => format!("is past a limit: {error}"),
        })?;
        let image_href_resolver = ImageHrefResolver {
            resolve_data: Box::new(embedded),
            resolve_string: Box::new(linked),
        };
        let has_text = xml.descendants().any(|node| node.has_tag_name("text"));
        let options = Options {
            fontdb: lettering::fonts(has_text),
            image_href_resolver,
            ..Options::default()
        };
        Ok(work(&Tree::from_xmltree(&xml, &options).map_err(|error| damaged(&error))?))
    };
    xml::with_deep_stack(parse_and_work).unwrap_or_else(|| Err("cannot be drawn".into()))
}

/// Whether a pattern's tile has more than this `area` on the page. Each unit of the group's own area
/// is `scale` of the page's.
fn has_tile_over(group: &Group, area: f32, scale: f32) -> bool {
    let stretch = |transform: Transform| transform.get_scale().0 * transform.get_scale().1;
    let scale = scale * stretch(group.transform());
    group.children().iter().any(|node| {
        let paints = match node {
            Node::Group(inner) if has_tile_over(inner, area, scale) => return true,
            Node::Path(path) => {
                [path.fill().map(|fill| fill.paint()), path.stroke().map(|stroke| stroke.paint())]
            }
            _ => [None; 2],
        };
        let mut is_over = paints.into_iter().flatten().any(|paint| {
            let Paint::Pattern(pattern) = paint else { return false };
            let scale = scale * stretch(pattern.transform());
            pattern.rect().width() * pattern.rect().height() * scale > area
                || has_tile_over(pattern.root(), area, scale)
        });
        node.subroots(|inner| is_over = is_over || has_tile_over(inner, area, scale));
        is_over
    })
}
