//! A wall for each of the paths that usvg has made of a drawing.

use std::collections::{HashMap, HashSet};

use bevy::{
    color::{Luminance, Srgba},
    math::{DAffine2, DVec2},
};
use resvg::{
    tiny_skia::{PathSegment, Point, Transform},
    usvg::{self, Group, Node, Paint, Path},
};

use super::{DECIMALS, inventory::Inventory, short};
use crate::format::literal::{Keys, Literal, rounded};

/// A path with more commands than this gets a line for each.
const COMMANDS_ON_A_LINE: usize = 3;

#[derive(Default)]
pub(super) struct Found {
    pub walls: Vec<Keys>,
    /// How many of them would be hard to see on a dark playfield.
    pub dark: usize,
    /// The ids of the elements that walls were made of, or in.
    pub drawn: HashSet<String>,
    /// The id of an element, and something of its looks that a wall cannot have.
    pub simplified: Vec<(String, &'static str)>,
}

/// `scale` is the mm in a pixel.
pub(super) fn find(root: &Group, scale: f64, inventory: &Inventory) -> Found {
    let mut finder =
        Finder { inventory, found: Found::default(), groups: Vec::new(), names: HashMap::new() };
    finder.group(root, DAffine2::from_scale(DVec2::splat(scale)), 1.0);
    finder.found
}

struct Finder<'a> {
    inventory: &'a Inventory<'a>,
    found: Found,
    /// The ids of the groups round the one in hand.
    groups: Vec<String>,
    /// The ids that walls have, and the last number put after each.
    names: HashMap<String, usize>,
}

/// A command's letter, and its points in mm.
type Command = (char, Vec<DVec2>);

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
                _ => {}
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
        let stroke = path.stroke().and_then(|it| Some((it, colors(it.paint(), it.opacity())?)));
        let fill = path.fill().and_then(|it| colors(it.paint(), it.opacity()));
        let Some(color) = stroke.as_ref().map(|(_, it)| it).or(fill.as_ref()).map(|it| it[0])
        else {
            return;
        };
        let width = stroke.as_ref().map_or(0.0, |(it, _)| f64::from(it.width().get()));
        let thickness = rounded(width * to_mm.matrix2.determinant().abs().sqrt(), DECIMALS);
        let lines = lines(path, to_mm, stroke.is_none(), thickness > 0.0);
        if lines.is_empty() {
            return;
        }
        if stroke.is_some_and(|(it, _)| it.dasharray().is_some()) {
            self.lose(path.id(), "dashes");
        }

        let mut keys = Keys::new();
        let mut add = |key: &str, value: Literal| keys.push((key.into(), value));
        self.name(path.id()).into_iter().for_each(|id| add("id", Literal::Text(id)));
        match &lines[..] {
            [line] if line.iter().all(|(letter, _)| "MLZ".contains(*letter)) => {
                add("points", line.iter().flat_map(|(_, points)| points).copied().collect());
                if is_closed(line) {
                    add("closed", Literal::Flag(true));
                }
            }
            _ => add("path", Literal::Text(written(&lines.concat()))),
        }
        if thickness > 0.0 {
            add("thickness", thickness.into());
        }
        add("color", color.into());
        match fill.as_deref().filter(|_| lines.iter().any(|line| has_area(line))) {
            Some(&[only]) => add("fill", only.into()),
            Some(blend) => add("fill", blend.iter().copied().collect()),
            None => {}
        }
        self.found.walls.push(keys);
        self.found.dark += usize::from(color.luminance() < 0.1);
        self.found.drawn.extend(self.groups.iter().cloned().chain([path.id().into()]));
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

/// The separate lines of a path. The edge of a fill is closed, and a dot shows only if it is thick.
fn lines(path: &Path, to_mm: DAffine2, is_fill: bool, is_thick: bool) -> Vec<Vec<Command>> {
    let place = |it: &Point| short(to_mm.transform_point2(DVec2::new(it.x.into(), it.y.into())));
    let command = |letter, points: &[Point]| (letter, points.iter().map(place).collect());
    let mut lines: Vec<Vec<Command>> = Vec::new();
    for segment in path.data().segments() {
        let next = match segment {
            PathSegment::MoveTo(to) => {
                lines.push(Vec::new());
                command('M', &[to])
            }
            PathSegment::LineTo(to) => command('L', &[to]),
            PathSegment::QuadTo(handle, to) => command('Q', &[handle, to]),
            PathSegment::CubicTo(first, second, to) => command('C', &[first, second, to]),
            PathSegment::Close => command('Z', &[]),
        };
        lines.last_mut().into_iter().for_each(|line| line.push(next.clone()));
    }
    lines.retain(|line| {
        let is_dot = line.iter().flat_map(|(_, points)| points).all(|it| *it == line[0].1[0]);
        if is_fill { has_area(line) && !is_dot } else { line.len() > 1 && (is_thick || !is_dot) }
    });
    for line in lines.iter_mut().filter(|line| is_fill && !is_closed(line)) {
        line.push(('Z', Vec::new()));
    }
    lines
}

fn is_closed(line: &[Command]) -> bool {
    line.last().is_some_and(|(letter, _)| *letter == 'Z')
}

fn has_area(line: &[Command]) -> bool {
    line.iter().map(|(_, points)| points.len()).sum::<usize>() > 2
}

fn written(commands: &[Command]) -> String {
    let write = |(letter, points): &Command| {
        points.iter().fold(letter.to_string(), |text, it| format!("{text} {} {}", it.x, it.y))
    };
    let gap = if commands.len() > COMMANDS_ON_A_LINE { "\n" } else { " " };
    commands.iter().map(write).collect::<Vec<_>>().join(gap)
}
