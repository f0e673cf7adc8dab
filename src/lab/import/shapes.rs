//! The visible shapes among the paths that usvg has made of a drawing.

use std::collections::{HashMap, HashSet};

use bevy::{
    color::Srgba,
    math::{DAffine2, DVec2},
};
use resvg::{
    tiny_skia::Transform,
    usvg::{self, FillRule, Group, LineCap, LineJoin, Node, Paint, Path, Stroke},
};

use super::{
    DECIMALS,
    inventory::Inventory,
    outline::{Outline, outlines},
};
use crate::format::literal::rounded;

/// A stroke that a wall matches to within this many mm is not reported.
const NOTICED: f64 = 1.0;

/// One shape of the drawing, in mm.
pub(super) struct Shape {
    pub id: Option<String>,
    /// The lines of its wall.
    pub lines: Vec<Outline>,
    /// The outlines of its fill.
    pub area: Vec<Outline>,
    /// Whether an outline inside another is a hole, by its fill rule.
    pub may_have_holes: bool,
    pub thickness: f64,
    pub color: Srgba,
    /// The colours of its fill, if it has one.
    pub fill: Vec<Srgba>,
}

#[derive(Default)]
pub(super) struct Found {
    pub shapes: Vec<Shape>,
    /// The colours of a box that fills the page behind every shape.
    pub background: Vec<Srgba>,
    /// The ids of the elements that walls were made of, or in.
    pub drawn: HashSet<String>,
    /// The id of an element, and something of its looks that a wall cannot have.
    pub simplified: Vec<(String, &'static str)>,
}

/// Finds the shapes. `scale` is the mm in a pixel, and `size` is the page's size in mm.
pub(super) fn find(root: &Group, scale: f64, size: DVec2, inventory: &Inventory) -> Found {
    let mut finder = Finder {
        inventory,
        size,
        found: Found::default(),
        groups: Vec::new(),
        names: HashMap::new(),
    };
    finder.group(root, DAffine2::from_scale(DVec2::splat(scale)), 1.0);
    finder.found
}

struct Finder<'a> {
    inventory: &'a Inventory<'a>,
    size: DVec2,
    found: Found,
    /// The ids of the groups that the current one is in.
    groups: Vec<String>,
    /// The ids that walls have, and the last number put after each.
    names: HashMap<String, usize>,
}

impl Finder<'_> {
    fn group(&mut self, group: &Group, to_mm: DAffine2, opacity: f32) {
        let (to_mm, opacity) = (to_mm * affine(group.transform()), opacity * group.opacity().get());
        self.groups.push(group.id().into());
        let effects = [
            (group.clip_path().is_some(), "clipping"),
            (group.mask().is_some(), "mask"),
            (!group.filters().is_empty(), "filter"),
        ];
        // A shape with an effect is put in a group that has no id.
        let owner = match group.children() {
            [only] if group.id().is_empty() => only.id(),
            _ => "",
        };
        effects.iter().filter(|(has, _)| *has).for_each(|(_, lost)| self.lose(owner, lost));
        for node in group.children().iter().filter(|_| opacity > 0.0) {
            match node {
                Node::Group(inner) => self.group(inner, to_mm, opacity),
                Node::Path(path) if path.is_visible() => self.path(path, to_mm, opacity),
                Node::Path(_) | Node::Image(_) | Node::Text(_) => {}
            }
        }
        self.groups.pop();
    }

    fn path(&mut self, path: &Path, to_mm: DAffine2, opacity: f32) {
        let mut colors = |paint: &Paint, own: usvg::Opacity| {
            let (colors, lost) = colors(paint, opacity * own.get());
            lost.iter().for_each(|lost| self.lose(path.id(), lost));
            Some(colors).filter(|colors| colors.iter().any(|color| color.alpha > 0.0))
        };
        let stroke = path
            .stroke()
            .and_then(|stroke| Some((stroke, colors(stroke.paint(), stroke.opacity())?)));
        let fill = path.fill().and_then(|fill| colors(fill.paint(), fill.opacity()));
        let Some(color) =
            stroke.as_ref().map(|(_, colors)| colors).or(fill.as_ref()).map(|colors| colors[0])
        else {
            return;
        };
        let width = stroke.as_ref().map_or(0.0, |(stroke, _)| f64::from(stroke.width().get()));
        let thickness = rounded(width * to_mm.matrix2.determinant().abs().sqrt(), DECIMALS);
        let mut lines = outlines(path, to_mm, stroke.is_none(), thickness > 0.0);
        if lines.is_empty() {
            return;
        }
        self.found.drawn.extend(self.groups.iter().cloned().chain([path.id().into()]));
        let area: Vec<_> =
            lines.iter().filter(|line| line.has_area() && fill.is_some()).cloned().collect();
        let fill = fill.filter(|_| !area.is_empty()).unwrap_or_default();
        if let Some((stroke, _)) = stroke {
            self.fit_to_stroke(&mut lines, (path.id(), stroke), thickness, to_mm);
        } else if self.found.shapes.is_empty() && self.is_page(&lines) {
            self.lose(path.id(), "wall round the background");
            return self.found.background = fill;
        }
        let may_have_holes = path.fill().is_some_and(|fill| fill.rule() == FillRule::EvenOdd)
            || area.iter().any(|line| line.is_clockwise() != area[0].is_clockwise());
        let id = self.name(path.id());
        self.found.shapes.push(Shape { id, lines, area, may_have_holes, thickness, color, fill });
    }

    /// Draws back flat ends, and notes what else of a stroke a wall cannot have.
    fn fit_to_stroke(
        &mut self,
        lines: &mut [Outline],
        (id, stroke): (&str, &Stroke),
        thickness: f64,
        to_mm: DAffine2,
    ) {
        let radius = thickness / 2.0;
        for line in lines {
            let is_mitred = matches!(stroke.linejoin(), LineJoin::Miter | LineJoin::MiterClip);
            if is_mitred && line.longest_mitre(stroke.miterlimit().get().into()) * radius > NOTICED
            {
                self.lose(id, "sharp corners");
            }
            if stroke.linecap() == LineCap::Butt && !line.is_closed && radius > 0.0 {
                match line.with_room_for_round_ends(radius) {
                    Some(shorter) => *line = shorter,
                    None => self.lose(id, "flat ends"),
                }
            }
        }
        let [across, down] = [to_mm.x_axis, to_mm.y_axis].map(DVec2::length);
        if (across - down).abs() * f64::from(stroke.width().get()) > NOTICED {
            self.lose(id, "uneven width");
        }
        if stroke.dasharray().is_some() {
            self.lose(id, "dashes");
        }
    }

    /// Whether the lines are one box that covers the whole page.
    fn is_page(&self, lines: &[Outline]) -> bool {
        let [line] = lines else { return false };
        let corner = |at: DVec2| {
            let (low, high) = (at.cmple(DVec2::splat(NOTICED)), at.cmpge(self.size - NOTICED));
            (low | high).all().then_some(high.bitmask())
        };
        let corners: Option<HashSet<_>> = line.points().map(corner).collect();
        line.is_straight() && corners.is_some_and(|corners| corners.len() == 4)
    }

    /// The shape's own id, or that of the clone that it is in. Repeats are numbered.
    fn name(&mut self, id: &str) -> Option<String> {
        let clone = self.groups.iter().find(|group| self.inventory.is_clone(group));
        let stem = self.inventory.own(clone.map_or(id, String::as_str))?;
        let mut name = stem.to_owned();
        while self.names.contains_key(&name) {
            let number = self.names.entry(stem.into()).or_default();
            *number += 1;
            name = format!("{stem}-{number}");
        }
        self.names.insert(name.clone(), 1);
        Some(name)
    }

    fn lose(&mut self, id: &str, lost: &'static str) {
        let mut ids = std::iter::once(id).chain(self.groups.iter().rev().map(String::as_str));
        self.found.simplified.push((ids.find(|id| !id.is_empty()).unwrap_or("").into(), lost));
    }
}

fn affine(Transform { sx, ky, kx, sy, tx, ty }: Transform) -> DAffine2 {
    DAffine2::from_cols_array(&[sx, ky, kx, sy, tx, ty].map(f64::from))
}

/// The colours of a paint, and what else it has.
fn colors(paint: &Paint, opacity: f32) -> (Vec<Srgba>, Option<&'static str>) {
    let color = |usvg::Color { red, green, blue }, own: f32| Srgba {
        alpha: opacity * own,
        ..Srgba::rgb_u8(red, green, blue)
    };
    let blend = |stops: &[usvg::Stop]| {
        let colors = stops.iter().map(|stop| color(stop.color(), stop.opacity().get()));
        (colors.collect(), Some("direction of the gradient"))
    };
    match paint {
        Paint::Color(solid) => (vec![color(*solid, 1.0)], None),
        Paint::LinearGradient(gradient) => blend(gradient.stops()),
        Paint::RadialGradient(gradient) => blend(gradient.stops()),
        Paint::Pattern(_) => {
            (vec![color(usvg::Color::new_rgb(128, 128, 128), 1.0)], Some("pattern"))
        }
    }
}
