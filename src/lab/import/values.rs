//! Reads the values that usvg would drop silently. Each is put in a form that usvg knows, or is
//! reported.

use std::{borrow::Cow, collections::HashSet, ops::Range};

use resvg::usvg::roxmltree::{Document, Node};
use simplecss::{Declaration, DeclarationTokenizer, StyleSheet};
use svgtypes::{Length, NumberListParser, Paint, PathParser, Transform};

/// Stands in for a colour that is not understood, so that its shape is not lost.
const GREY: &str = "#808080";

/// The sizes and places of shapes, which usvg reads only as attributes.
const GEOMETRY: [&str; 13] =
    ["x", "y", "width", "height", "r", "rx", "ry", "cx", "cy", "x1", "y1", "x2", "y2"];

/// Properties that move a shape, and that usvg does not know.
const UNKNOWN: [&str; 5] = ["d", "translate", "rotate", "scale", "offset-path"];

/// The most letters of a value that are quoted.
const QUOTED: usize = 40;

/// New text for some bytes of the drawing.
pub(super) type Edit = (Range<usize>, String);

#[derive(Default)]
pub(super) struct Review<'a> {
    pub edits: Vec<Edit>,
    /// An element, and what of it is not understood.
    pub troubles: Vec<(Node<'a, 'a>, String)>,
    ids: HashSet<&'a str>,
    /// Whether the drawing sets CSS variables, so that a `var()` may not be its fallback.
    has_variables: bool,
}

impl<'a> Review<'a> {
    /// `is_drawn` chooses the elements whose values matter.
    pub fn of(xml: &'a Document<'a>, is_drawn: impl Fn(Node) -> bool) -> Self {
        let ids = xml.descendants().filter_map(|node| node.attribute("id")).collect();
        let sets_variable = |rest: &str| {
            rest.trim_start_matches(|letter: char| {
                letter.is_alphanumeric() || "-_".contains(letter)
            })
            .starts_with(':')
        };
        let has_variables = xml.input_text().split("--").skip(1).any(sets_variable);
        let mut review = Self { ids, has_variables, ..Self::default() };
        for node in xml.descendants() {
            if node.has_tag_name("style") {
                review.sheet(node);
            } else if is_drawn(node) {
                review.element(node);
            }
        }
        // What an entity stands for is not where its element is.
        review.edits.retain(|(range, _)| range.start >= xml.root_element().range().start);
        review
    }

    fn element(&mut self, node: Node<'a, 'a>) {
        for attribute in node
            .attributes()
            .filter(|attribute| attribute.namespace().is_none() && attribute.name() != "id")
        {
            let plain = with_plain_colors(attribute.value(), self.has_variables);
            let new = match attribute.name() {
                "style" => self.style(node, &plain),
                name => self.value(node, name, &plain),
            };
            let new = new.or_else(|| (plain != attribute.value()).then(|| plain.to_string()));
            let new = new.map(|new| format!("{}=\"{}\"", attribute.name(), escaped(&new)));
            self.edits.extend(new.map(|new| (attribute.range(), new)));
        }
    }

    /// Mends a `style` attribute. Each declaration is read alone, because simplecss gives up on the
    /// rest after one that it cannot read.
    fn style(&mut self, node: Node<'a, 'a>, style: &str) -> Option<String> {
        let pairs = style.split(';').filter_map(|pair| pair.split_once(':'));
        let all: Vec<_> = pairs
            .map(|(name, value)| {
                let plain = value.trim().trim_end_matches("!important");
                Declaration {
                    name: name.trim(),
                    value: plain.trim(),
                    important: plain != value.trim(),
                }
            })
            .collect();
        let is_legible = |declaration: &Declaration| {
            DeclarationTokenizer::from(
                &format!("{}a:b", written(declaration, declaration.value))[..],
            )
            .count()
                == 2
        };
        self.declarations(node, all.iter().copied(), is_legible)
    }

    fn sheet(&mut self, node: Node<'a, 'a>) {
        let text = with_plain_colors(node.text().unwrap_or_default(), self.has_variables);
        let (mut mended, mut is_changed) = (String::new(), matches!(text, Cow::Owned(_)));
        for rule in
            ["@media", "@import", "@supports"].into_iter().filter(|rule| text.contains(rule))
        {
            self.troubles.push((node, format!("`{rule}`")));
        }
        for rule in StyleSheet::parse(&text).rules {
            let new = self.declarations(node, rule.declarations.iter().copied(), |_| true);
            is_changed |= new.is_some();
            let old = || {
                rule.declarations
                    .iter()
                    .map(|declaration| written(declaration, declaration.value))
                    .collect()
            };
            mended += &format!("{} {{{}}}", rule.selector, new.unwrap_or_else(old));
        }
        if is_changed {
            self.edits.push((node.range(), format!("<style>{}</style>", escaped(&mended))));
        }
    }

    /// The declarations as they should be, if any must change.
    fn declarations<'b>(
        &mut self,
        node: Node<'a, 'a>,
        all: impl Iterator<Item = Declaration<'b>>,
        is_legible: impl Fn(&Declaration) -> bool,
    ) -> Option<String> {
        let (mut text, mut is_changed) = (String::new(), false);
        for attribute in all {
            let is_geometry = GEOMETRY.contains(&attribute.name) && !node.has_tag_name("svg");
            let is_set = |name| UNKNOWN.contains(&name) && attribute.value != "none";
            if is_geometry
                || is_set(attribute.name)
                || attribute.name == "transform-box" && attribute.value != "view-box"
            {
                self.report(node, attribute.name, attribute.value);
                continue;
            }
            let new = self.value(node, attribute.name, attribute.value);
            let is_kept = new.is_some() || is_legible(&attribute);
            is_changed |= new.is_some() || !is_kept;
            text.extend(
                is_kept.then(|| written(&attribute, new.as_deref().unwrap_or(attribute.value))),
            );
        }
        is_changed.then_some(text)
    }

    /// The value as it should be, if it must change.
    fn value(&mut self, node: Node<'a, 'a>, name: &str, value: &str) -> Option<String> {
        let (is_understood, new) = match name {
            _ if ["inherit", "auto", "none"].contains(&value.trim()) => (true, None),
            "fill" | "stroke" | "color" if !self.is_paint(value) => (false, Some(GREY.into())),
            "transform" if value.parse::<Transform>().is_err() => {
                let plain = Some(value.replace("px", "").replace("deg", ""));
                let plain = plain.filter(|plain| plain.parse::<Transform>().is_ok());
                (plain.is_some(), plain)
            }
            "d" => {
                let steps = PathParser::from(value).take_while(Result::is_ok).count();
                if PathParser::from(value).any(|step| step.is_err()) {
                    self.troubles.push((node, format!("the path after its step {steps}")));
                }
                (true, None)
            }
            "points" => {
                let numbers: Result<Vec<_>, _> = NumberListParser::from(value).collect();
                (numbers.is_ok_and(|numbers| numbers.len() % 2 == 0), None)
            }
            _ if name == "stroke-width" || GEOMETRY.contains(&name) => {
                (value.trim().parse::<Length>().is_ok(), None)
            }
            _ => (true, None),
        };
        if !is_understood {
            self.report(node, name, value);
        }
        new
    }

    fn is_paint(&self, value: &str) -> bool {
        match Paint::from_str(value) {
            Ok(Paint::FuncIRI(id, None)) => self.ids.contains(id),
            paint => paint.is_ok(),
        }
    }

    fn report(&mut self, node: Node<'a, 'a>, name: &str, value: &str) {
        let value: String = value.chars().take(QUOTED).collect();
        self.troubles.push((node, format!("`{name}: {value}`")));
    }
}

/// `text` with each `light-dark()` as it is in the light, and each `var()` as its fallback
/// unless the drawing `has_variables`.
fn with_plain_colors(text: &str, has_variables: bool) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(text);
    for (function, kept) in [("var(", 1), ("light-dark(", 0)].into_iter().skip(has_variables.into())
    {
        let calls = text.match_indices(function).filter_map(|(start, _)| {
            let rest = &text[start + function.len()..];
            let arguments = &rest[..outside_brackets(rest, ')')?];
            let (first, second) = arguments.split_at(outside_brackets(arguments, ',')?);
            Some((
                start..start + function.len() + arguments.len() + 1,
                [first, &second[1..]][kept].trim().into(),
            ))
        });
        let edits: Vec<Edit> = calls.collect();
        if !edits.is_empty() {
            text = Cow::Owned(edited(&text, edits));
        }
    }
    text
}

/// The offset of the first `wanted` letter that is outside brackets. Only the length of a colour is
/// searched.
fn outside_brackets(text: &str, wanted: char) -> Option<usize> {
    const LONGEST: usize = 200;
    let mut depth = 0;
    let is_wanted = |&(_, letter): &(usize, char)| {
        let is_wanted = letter == wanted && depth == 0;
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        is_wanted
    };
    text.char_indices().take(LONGEST).find(is_wanted).map(|(at, _)| at)
}

fn written(declaration: &Declaration, value: &str) -> String {
    format!(
        "{}:{value}{};",
        declaration.name,
        if declaration.important { " !important" } else { "" }
    )
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

/// `text` with its `edits` made.
pub(super) fn edited(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|(range, _)| range.start);
    let (mut new, mut copied) = (String::new(), 0);
    for (range, replacement) in edits {
        if range.start >= copied {
            new.extend([&text[copied..range.start], &replacement]);
            copied = range.end;
        }
    }
    new + &text[copied..]
}
