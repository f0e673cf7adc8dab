//! Separates a drawing's art from the shapes that become walls.

use resvg::usvg::roxmltree::Node;

use super::inventory::{INKSCAPE, is_group_or_shape};
use crate::media::drawing::xml::{SvgError, parse};

/// The drawing for the walls, and the drawing for the art. The art is each layer that is named
/// `art`, or else the whole drawing. Both keep its lines, so that a report can name them.
pub(super) fn split(svg: &str) -> Result<(String, String), SvgError> {
    let xml = parse(svg)?;
    let is_art = |node: &Node| {
        let names = [node.attribute((INKSCAPE, "label")), node.attribute("id")];
        names.into_iter().flatten().any(|name| name.eq_ignore_ascii_case("art"))
    };
    let layers = xml.root_element().children().filter(|&node| is_group_or_shape(node));
    let (art, others): (Vec<_>, Vec<_>) = layers.partition(is_art);
    // A layer is put among the definitions, where a clone in another can still find it.
    let without = |layers: &[Node]| {
        let mut text = svg.to_owned();
        for range in layers.iter().rev().map(Node::range) {
            text.insert_str(range.end, "</defs>");
            text.insert_str(range.start, "<defs>");
        }
        text
    };
    Ok((without(&art), without(if art.is_empty() { &[] } else { &others })))
}
