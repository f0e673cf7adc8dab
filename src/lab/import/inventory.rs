//! Lists what a drawing holds, so that whatever does not become a wall can be reported. usvg drops
//! such things silently.

use std::collections::{HashMap, HashSet};

use resvg::usvg::roxmltree::{Document, Node};

use super::{
    ImportError,
    values::{Edit, Review},
};
use crate::media::drawing::xml::href;

pub(super) const SVG: &str = "http://www.w3.org/2000/svg";
pub(super) const INKSCAPE: &str = "http://www.inkscape.org/namespaces/inkscape";

/// The prefix of the ids that are given to elements that have none.
const LENT: &str = "pinball-import-";

const GROUPS: [&str; 4] = ["svg", "g", "a", "switch"];
const SHAPES: [&str; 8] =
    ["path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "use"];

/// Elements that draw nothing where they stand.
const UNSEEN: [&str; 14] = [
    "defs",
    "symbol",
    "title",
    "desc",
    "metadata",
    "style",
    "linearGradient",
    "radialGradient",
    "pattern",
    "marker",
    "clipPath",
    "mask",
    "filter",
    "view",
];

/// Properties that usvg is told to ignore or does not know, and what they draw.
const IGNORED: [(&str, &str); 2] = [("marker", "markers"), ("vector-effect", "vector effect")];

/// This many invisible shapes, or more, are reported on one line.
const MANY_INVISIBLE: usize = 3;

/// Something in the drawing that is not in the level.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Skipped {
    pub line: usize,
    pub what: String,
}

pub(super) struct Inventory<'a> {
    root: Node<'a, 'a>,
    by_id: HashMap<String, Node<'a, 'a>>,
    /// The id of each element that is drawn. It is the element's own, unless that is taken.
    ids: HashMap<usize, String>,
    line_starts: Vec<usize>,
    review: Review<'a>,
}

impl<'a> Inventory<'a> {
    pub fn of(xml: &'a Document<'a>) -> Result<Self, ImportError> {
        let root = xml.root_element();
        if !root.has_tag_name("svg") || !is_svg(root) {
            return Err(ImportError::NotSvg);
        }
        let (mut by_id, mut ids) = (HashMap::new(), HashMap::new());
        for node in root.descendants().filter(|&node| is_group_or_shape(node)) {
            let start = node.range().start;
            let id = node.attribute("id").map_or(format!("{LENT}{start}"), String::from);
            by_id.entry(id.clone()).or_insert(node);
            ids.insert(start, id);
        }
        let line_ends = xml.input_text().match_indices('\n').map(|(at, _)| at + 1);
        let line_starts = std::iter::once(0).chain(line_ends).collect();
        Ok(Self { root, by_id, ids, line_starts, review: Review::of(xml, is_group_or_shape) })
    }

    /// The edits that mend the drawing's values, and give every group and shape an id by which to
    /// know it again.
    pub fn edits(&self, svg: &str) -> Vec<Edit> {
        let mut lent: Vec<_> = self.ids.iter().filter(|(_, id)| id.starts_with(LENT)).collect();
        lent.retain(|(start, id)| {
            self.by_id[*id].attribute("id").is_none() && **start >= self.root.range().start
        });
        let lend = |(&start, id): (&usize, &String)| {
            let is_past_name =
                |letter: char| letter.is_whitespace() || letter == '/' || letter == '>';
            let end = start + svg[start..].find(is_past_name).unwrap_or(0);
            (end..end, format!(" id=\"{id}\""))
        };
        lent.into_iter().map(lend).chain(self.review.edits.iter().cloned()).collect()
    }

    /// Whether Adobe Illustrator wrote it with a page in pixels, by which that program means points.
    pub fn has_points_for_pixels(&self) -> bool {
        let comments = self.root.document().descendants().filter(Node::is_comment);
        let width = self.root.attribute("width").unwrap_or_default().trim_end_matches("px");
        comments.filter_map(|comment| comment.text()).any(|text| text.contains("Adobe Illustrator"))
            && (width.is_empty() || width.parse::<f64>().is_ok())
    }

    pub fn title(&self) -> Option<&'a str> {
        let title = self.root.children().find(|node| node.has_tag_name("title"))?;
        title.text().map(str::trim).filter(|text| !text.is_empty())
    }

    pub fn is_clone(&self, id: &str) -> bool {
        self.by_id.get(id).is_some_and(|node| node.has_tag_name("use"))
    }

    /// The id, if the drawing's author gave it.
    pub fn own<'b>(&self, id: &'b str) -> Option<&'b str> {
        Some(id).filter(|id| !id.is_empty() && !id.starts_with(LENT))
    }

    /// What has not become a wall. `drawn` has the ids that walls were made of or in, and
    /// `simplified` has what those have lost.
    pub fn skipped(
        &self,
        drawn: &HashSet<String>,
        simplified: Vec<(String, &str)>,
    ) -> Vec<Skipped> {
        let (mut list, mut invisible) = (Vec::new(), Vec::new());
        self.list_inside(self.root, drawn, &mut list, &mut invisible);
        if invisible.len() >= MANY_INVISIBLE {
            let what = format!("{} invisible or empty shapes, here and after", invisible.len());
            invisible = vec![Skipped { what, ..invisible[0] }];
        }
        list.append(&mut invisible);
        if uses(self.root, "background") {
            list.push(self.entry(self.root, "the page's background colour".into()));
        }
        list.extend(self.review.troubles.iter().map(|(node, what)| {
            self.entry(*node, format!("{what} in {}, which is not understood", name(*node)))
        }));
        list.extend(simplified.into_iter().map(|(id, lost)| {
            let node = self.by_id.get(&id).copied().unwrap_or(self.root);
            self.entry(node, format!("the {lost} of {}", name(node)))
        }));
        list.sort();
        list.dedup();
        list
    }

    fn list_inside(
        &self,
        group: Node,
        drawn: &HashSet<String>,
        list: &mut Vec<Skipped>,
        invisible: &mut Vec<Skipped>,
    ) {
        let is_drawn =
            |node: Node| self.ids.get(&node.range().start).is_some_and(|id| drawn.contains(id));
        for node in group.children().filter(|node| node.is_element() && is_svg(*node)) {
            let tag = node.tag_name().name();
            let has_shapes =
                || node.descendants().any(|inner| SHAPES.contains(&inner.tag_name().name()));
            let what = match tag {
                _ if UNSEEN.contains(&tag) => continue,
                "text" | "flowRoot" => {
                    format!("text: {} (Path > Object to Path makes walls of it)", name(node))
                }
                "image" => format!("an image: {}", name(node)),
                "use" if !href(node).unwrap_or_default().starts_with('#') => {
                    format!("a clone from another file: {}", name(node))
                }
                _ if GROUPS.contains(&tag) && is_hidden(node) && has_shapes() => {
                    format!("a hidden layer: {}", name(node))
                }
                _ if SHAPES.contains(&tag) && !is_drawn(node) => {
                    let entry =
                        self.entry(node, format!("a hidden or empty shape: {}", name(node)));
                    let was_hidden =
                        is_hidden(node) || uses(node, "visibility") || uses(node, "opacity");
                    (if was_hidden { &mut *list } else { &mut *invisible }).push(entry);
                    continue;
                }
                _ if GROUPS.contains(&tag) || SHAPES.contains(&tag) => {
                    for (_, lost) in IGNORED.iter().filter(|(key, _)| uses(node, key)) {
                        list.push(self.entry(node, format!("the {lost} of {}", name(node))));
                    }
                    if tag == "use" {
                        self.list_cloned(node, list);
                    }
                    self.list_inside(node, drawn, list, invisible);
                    continue;
                }
                _ => name(node),
            };
            list.push(self.entry(node, what));
        }
    }

    /// The text and images of a clone whose original is not drawn itself.
    fn list_cloned(&self, clone: Node, list: &mut Vec<Skipped>) {
        let original = href(clone).and_then(|link| self.by_id.get(link.strip_prefix('#')?));
        let lost = original.into_iter().flat_map(Node::descendants);
        for node in lost.filter(|node| node.has_tag_name("text") || node.has_tag_name("image")) {
            list.push(self.entry(clone, format!("a clone of {}", name(node))));
        }
    }

    fn entry(&self, node: Node, what: String) -> Skipped {
        Skipped {
            line: self.line_starts.partition_point(|&start| start <= node.range().start),
            what,
        }
    }
}

pub(super) fn is_group_or_shape(node: Node) -> bool {
    let name = node.tag_name().name();
    is_svg(node) && (GROUPS.contains(&name) || SHAPES.contains(&name))
}

/// Drawings that are written by hand often name no namespace.
fn is_svg(node: Node) -> bool {
    node.tag_name().namespace().is_none_or(|namespace| namespace == SVG)
}

/// The properties that an element sets itself.
fn properties<'a>(node: Node<'a, 'a>) -> impl Iterator<Item = (&'a str, &'a str)> {
    let styled = node.attribute("style").unwrap_or_default().split(';');
    let styled = styled
        .filter_map(|pair| pair.split_once(':'))
        .map(|(key, value)| (key.trim(), value.trim()));
    node.attributes().map(|attribute| (attribute.name(), attribute.value())).chain(styled)
}

fn is_hidden(node: Node) -> bool {
    properties(node).filter(|(key, _)| *key == "display").last() == Some(("display", "none"))
}

fn uses(node: Node, property: &str) -> bool {
    properties(node).any(|(key, value)| key.starts_with(property) && value != "none")
}

/// Names an element for a report, as in "<g> `Notes`".
fn name(node: Node) -> String {
    let words = node.descendants().filter(Node::is_text).filter_map(|text| text.text());
    let words: Vec<_> = words.flat_map(str::split_whitespace).take(6).collect();
    let words =
        Some(words.join(" ")).filter(|words| node.has_tag_name("text") && !words.is_empty());
    let label = node.attribute((INKSCAPE, "label")).or(node.attribute("id"));
    let labels = label
        .map(|label| format!(" `{label}`"))
        .into_iter()
        .chain(words.map(|words| format!(" “{words}”")));
    format!("<{}>{}", node.tag_name().name(), labels.collect::<String>())
        .chars()
        .take(100)
        .collect()
}
