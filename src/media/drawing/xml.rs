//! Parses an SVG drawing, and refuses one that would exhaust the stack or the memory before it does.

use std::{collections::HashMap, thread};

use resvg::usvg::roxmltree::{self, Document, Node, NodeId, ParsingOptions};

const XLINK: &str = "http://www.w3.org/1999/xlink";

const NESTING: usize = 100;
const EXPANDED: usize = 32 << 20;

/// The bytes of stack for a drawing. usvg takes over 20 kB for each level of nesting.
const STACK: usize = 32 << 20;

/// What an element costs besides its attributes, in bytes.
const ELEMENT: usize = 32;

#[derive(Debug, thiserror::Error)]
pub(crate) enum SvgError {
    #[error("this is not an SVG drawing: {0}")]
    Xml(#[from] roxmltree::Error),
    #[error("elements and clones may be nested at most {NESTING} deep, and not in themselves")]
    TooDeep,
    #[error("with its clones and entities written out, a drawing may be at most {} MB", EXPANDED >> 20)]
    TooLargeExpanded,
}

/// Runs `work` with a stack that is deep enough for any drawing that [`parse`] accepts. Returns
/// `None` if it panics. A browser's build is linked with such a stack.
pub(crate) fn with_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> Option<T> {
    if cfg!(target_family = "wasm") {
        return Some(work());
    }
    let deep = thread::Builder::new().stack_size(STACK);
    thread::scope(|scope| deep.spawn_scoped(scope, work).ok()?.join().ok())
}

/// Parses a drawing. Entities are allowed, because Illustrator declares them, but one that names a
/// file is not read.
pub(crate) fn parse(svg: &str) -> Result<Document<'_>, SvgError> {
    check_text(svg)?;
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let xml = Document::parse_with_options(svg, options)?;
    check_clones(&xml)?;
    Ok(xml)
}

pub(crate) fn href<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    node.attribute("href").or(node.attribute((XLINK, "href")))
}

/// Checks the nesting and the entities before parsing. The XML parser recurses for each level, and
/// copies an entity wherever it is named.
fn check_text(svg: &str) -> Result<(), SvgError> {
    let (mut depth, mut rest) = (0_usize, svg);
    while let Some((_, tag)) = rest.split_once('<') {
        let after = |end: &str| tag.split_once(end).map_or("", |(_, after)| after);
        rest = match tag.as_bytes() {
            [b'!', b'-', b'-', ..] => after("-->"),
            [b'!', b'[', ..] => after("]]>"),
            [b'?', ..] => after("?>"),
            [b'!', ..] => tag,
            [b'/', ..] => {
                depth = depth.saturating_sub(1);
                tag
            }
            _ => {
                depth += usize::from(!is_empty_element(tag));
                tag
            }
        };
        if depth > NESTING {
            return Err(SvgError::TooDeep);
        }
    }

    let mut sizes = HashMap::new();
    let expanded = |text: &str, sizes: &HashMap<&str, usize>| {
        let names = text.split('&').skip(1).filter_map(|piece| Some(piece.split_once(';')?.0));
        names
            .filter_map(|name| sizes.get(name))
            .fold(text.len(), |sum, size| sum.saturating_add(*size))
    };
    let entities: Vec<_> = svg.split("<!ENTITY").skip(1).filter_map(entity).collect();
    // The parser follows entities in entities ten deep.
    for _ in 0..10 {
        for &(name, value) in &entities {
            let size = expanded(value, &sizes).max(sizes.get(name).copied().unwrap_or(0));
            sizes.insert(name, size);
        }
    }
    // The text itself is within the limit on its file, and may be mostly embedded bitmaps.
    if expanded(svg, &sizes) - svg.len() > EXPANDED {
        Err(SvgError::TooLargeExpanded)
    } else {
        Ok(())
    }
}

/// Whether the tag that this starts with ends in `/>`.
fn is_empty_element(tag: &str) -> bool {
    let (mut quote, mut last) = (None, b'<');
    for byte in tag.bytes().take_while(|&byte| byte != b'<') {
        match (quote, byte) {
            (None, b'>') => return last == b'/',
            (None, b'"' | b'\'') => quote = Some(byte),
            (Some(open), _) if open == byte => quote = None,
            _ => {}
        }
        last = byte;
    }
    false
}

/// The name and the value in what follows `<!ENTITY`.
fn entity(declaration: &str) -> Option<(&str, &str)> {
    let (before, quoted) = declaration.split_at(declaration.find(['"', '\''])?);
    let name = before.split_whitespace().find(|word| *word != "%")?;
    Some((name, quoted[1..].split(&quoted[..1]).next()?))
}

/// Checks the size of the drawing once usvg has copied the original of every clone, clip, mask and
/// pattern.
fn check_clones(xml: &Document) -> Result<(), SvgError> {
    let mut scales = Scales::default();
    for node in xml.descendants() {
        node.attribute("id").map(|id| scales.by_id.entry(id).or_insert(node));
    }
    scales.weigh(xml.root_element(), 0).map(drop)
}

#[derive(Default)]
struct Scales<'a> {
    by_id: HashMap<&'a str, Node<'a, 'a>>,
    /// The bytes and the depth of each element with all that it stands for.
    weighed: HashMap<NodeId, (usize, usize)>,
}

impl<'a> Scales<'a> {
    fn weigh(&mut self, node: Node<'a, 'a>, depth: usize) -> Result<(usize, usize), SvgError> {
        let known = self.weighed.get(&node.id()).copied();
        if depth + known.map_or(0, |(_, below)| below) > NESTING {
            return Err(SvgError::TooDeep);
        } else if let Some(known) = known {
            return Ok(known);
        }
        let values = || node.attributes().map(|attribute| attribute.value());
        let cloned = href(node).filter(|_| node.has_tag_name("use"));
        let used = values()
            .flat_map(|value| value.split("url(").skip(1))
            .filter_map(|link| link.split(')').next());
        let originals: Vec<_> = (cloned.into_iter().chain(used))
            .filter_map(|link| {
                self.by_id.get(link.trim_matches(['"', '\'', ' ']).strip_prefix('#')?)
            })
            .copied()
            .collect();
        // An embedded image is counted by its pixels.
        let own = if node.has_tag_name("image") { 0 } else { values().map(str::len).sum() };
        let (mut bytes, mut below) = (ELEMENT + own, 0);
        for inner in node.children().filter(Node::is_element).chain(originals) {
            let (more, deeper) = self.weigh(inner, depth + 1)?;
            (bytes, below) = (bytes + more, below.max(deeper + 1));
            if bytes > EXPANDED {
                return Err(SvgError::TooLargeExpanded);
            }
        }
        self.weighed.insert(node.id(), (bytes, below));
        Ok((bytes, below))
    }
}
