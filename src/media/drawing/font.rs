//! An author's font file, whose letters are drawn as outlines so that a picture does not need it.

use std::sync::Arc;

use bevy::math::DVec2;
use resvg::{
    tiny_skia::{Path, PathSegment, Point},
    usvg::{Group, Node, Options, Tree, fontdb::Source},
};

use super::{
    lettering,
    picture::{Ink, Lettering, Mark, Picture},
    svg,
};
use crate::{geometry::Polyline, platform::bytes::Bytes};

/// The straight pieces of each curve of a letter.
const PIECES: u8 = 6;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Font(Bytes);

impl Font {
    /// # Errors
    ///
    /// With the cause, written to follow the file's name.
    pub fn open(bytes: &Bytes) -> Result<Self, String> {
        let font = Self(bytes.clone());
        font.options().map(|_| font.clone()).ok_or_else(|| bytes.not_one_of("TrueType or OpenType"))
    }

    /// Options under which all text is set in this font. The embedded one has any letters that it lacks.
    fn options(&self) -> Option<Options<'static>> {
        let mut fontdb = lettering::fonts(false);
        let own = *Arc::make_mut(&mut fontdb)
            .load_font_source(Source::Binary(Arc::new(self.0.0.clone())))
            .first()?;
        let mut options = Options { fontdb, ..Options::default() };
        options.font_resolver.select_font = Box::new(move |_, _| Some(own));
        Some(options)
    }

    /// Draws some lettering about its own middle.
    pub(super) fn draw(&self, lettering: &Lettering) -> Option<Picture> {
        let plain = Lettering {
            at: DVec2::ZERO,
            angle: 0.0,
            italic: false,
            outline: None,
            ..lettering.clone()
        };
        let (tree, mut lines) =
            (Tree::from_str(&svg::of_lettering(&plain), &self.options()?).ok()?, Vec::new());
        gather(tree.root(), &mut lines);
        let slant = lettering.slant();
        let lines = Vec::from_iter(
            lines.iter().map(|line| line.mapped(|point| point - DVec2::X * slant * point.y)),
        );
        let (mut picture, half) = (Picture::blank(), 0.36 * lettering.size);
        for (line, outline) in lines.iter().filter_map(|line| Some((line, lettering.outline?))) {
            picture.line(line, svg::OUTLINE * lettering.size, outline);
        }
        picture.marks.push(Mark::Letters(lines, Ink::blend(-half, half, &lettering.fill)));
        Some(picture)
    }
}

fn gather(group: &Group, lines: &mut Vec<Polyline>) {
    for node in group.children() {
        match node {
            Node::Group(group) => gather(group, lines),
            Node::Text(text) => gather(text.flattened(), lines),
            Node::Path(path) => lines.extend(contours(path.data())),
            Node::Image(_) => {}
        }
    }
}

fn contours(path: &Path) -> Vec<Polyline> {
    let (place, mut contours) =
        (|point: Point| DVec2::new(point.x.into(), point.y.into()), Vec::<Vec<_>>::new());
    for segment in path.segments() {
        let controls = match segment {
            PathSegment::MoveTo(start) => {
                contours.push(vec![place(start)]);
                continue;
            }
            PathSegment::LineTo(end) => vec![end],
            PathSegment::QuadTo(control, end) => vec![control, end],
            PathSegment::CubicTo(first, second, end) => vec![first, second, end],
            PathSegment::Close => continue,
        };
        let Some(contour) = contours.last_mut() else { continue };
        let hull = Vec::from_iter(
            contour.last().copied().into_iter().chain(controls.into_iter().map(place)),
        );
        // De Casteljau's algorithm.
        contour.extend((1..=PIECES).map(|piece| {
            let (mut points, share) = (hull.clone(), f64::from(piece) / f64::from(PIECES));
            while points.len() > 1 {
                points = points.windows(2).map(|pair| pair[0].lerp(pair[1], share)).collect();
            }
            points[0]
        }));
    }
    contours.into_iter().map(|points| Polyline::new(points, true)).collect()
}
