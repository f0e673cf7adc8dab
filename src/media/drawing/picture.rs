//! What a picture is made of.

use bevy::{
    color::{Mix, Srgba},
    math::DVec2,
};

use super::{Image, fill::Fill};
use crate::geometry::{Polyline, direction};

pub(crate) const STEEL: Srgba = Srgba::rgb(0.72, 0.76, 0.84);

/// One line of words.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Lettering {
    pub words: String,
    pub at: DVec2,
    pub size: f64,
    /// In degrees.
    pub angle: f64,
    pub spacing: f64,
    pub italic: bool,
    pub fill: Fill,
    pub outline: Option<Srgba>,
}

impl Lettering {
    /// How far its letters lean to the right, for each unit of their height.
    pub fn slant(&self) -> f64 {
        if self.italic { 0.21 } else { 0.0 }
    }
}

/// Marks, from the bottom one to the top, inside a rectangle.
#[derive(Clone)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Picture {
    pub min: DVec2,
    pub max: DVec2,
    pub(crate) marks: Vec<Mark>,
}

#[derive(Clone)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Mark {
    /// The inside of some outlines, by the even-odd rule.
    Area(Vec<Polyline>, Ink),
    /// The inside of the outlines of letters, which may overlap.
    Letters(Vec<Polyline>, Ink),
    /// A line of some width, with round ends and joints.
    Line(Polyline, f64, Ink),
    Disc(DVec2, f64, Ink),
    Words(Lettering),
    /// An image, stretched from its top left corner to its bottom right one.
    Image(Image, DVec2, DVec2),
    /// Another picture, cut to its own rectangle and stretched between two corners.
    Framed(Picture, DVec2, DVec2),
    /// Marks about their own origin, turned by `angle` radians and moved to `at`.
    Placed {
        at: DVec2,
        angle: f64,
        marks: Vec<Mark>,
    },
}

#[derive(Clone)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Ink {
    Solid(Srgba),
    /// Colours at shares of the way from one height to another.
    Blend {
        top: f64,
        bottom: f64,
        stops: Vec<(f32, Srgba)>,
    },
    /// Colours at shares of the way from a centre out to a radius.
    Glow {
        centre: DVec2,
        radius: f64,
        stops: Vec<(f32, Srgba)>,
    },
}

impl From<Srgba> for Ink {
    fn from(color: Srgba) -> Self {
        Self::Solid(color)
    }
}

impl Ink {
    pub fn blend(top: f64, bottom: f64, fill: &Fill) -> Self {
        match fill.0[..] {
            [color] => Self::Solid(color),
            _ => Self::Blend { top, bottom, stops: Self::stops(fill) },
        }
    }

    /// The colours, evenly spaced.
    pub fn stops(Fill(colors): &Fill) -> Vec<(f32, Srgba)> {
        let last = (colors.len() as f32 - 1.0).max(1.0);
        colors.iter().enumerate().map(|(index, &color)| (index as f32 / last, color)).collect()
    }
}

impl Picture {
    pub fn new(min: DVec2, max: DVec2) -> Self {
        Self { min, max, marks: Vec::new() }
    }

    /// An empty picture that reaches `margin` beyond some points.
    pub(crate) fn around(points: impl Iterator<Item = DVec2>, margin: f64) -> Self {
        let (min, max) = bounds(points, margin);
        Self::new(min, max)
    }

    /// A picture with no marks and no size yet. [`Self::fitted`] gives it one.
    pub(crate) fn blank() -> Self {
        Self::new(DVec2::ZERO, DVec2::ZERO)
    }

    pub(crate) fn cover(&mut self, other: Option<Self>) {
        self.marks.extend(other.into_iter().flat_map(|other| other.marks));
    }

    pub(crate) fn place(&mut self, other: Self, at: DVec2, angle: f64) {
        self.marks.push(Mark::Placed { at, angle, marks: other.marks });
    }

    /// Stretches another picture between two corners, and cuts it off there.
    pub(crate) fn frame(&mut self, other: Self, min: DVec2, max: DVec2) {
        self.marks.push(Mark::Framed(other, min, max));
    }

    pub(crate) fn area(&mut self, outlines: &[Polyline], fill: &Fill) {
        let (min, max) = bounds(outlines.iter().flat_map(|line| &line.points).copied(), 0.0);
        self.marks.push(Mark::Area(outlines.to_vec(), Ink::blend(min.y, max.y, fill)));
    }

    /// Covers the whole picture.
    pub(crate) fn flood(&mut self, fill: &Fill) {
        self.rectangle(self.min, self.max, fill);
    }

    pub(crate) fn rectangle(&mut self, min: DVec2, max: DVec2, fill: &Fill) {
        let corners = vec![min, max.with_y(min.y), max, min.with_y(max.y)];
        self.area(&[Polyline::new(corners, true)], fill);
    }

    pub(crate) fn words(
        &mut self,
        words: &str,
        at: DVec2,
        size: f64,
        fill: Fill,
        outline: Option<Srgba>,
    ) {
        let (angle, spacing, italic) = (0.0, 0.0, false);
        let words = words.into();
        self.marks.push(Mark::Words(Lettering {
            words,
            at,
            size,
            angle,
            spacing,
            italic,
            fill,
            outline,
        }));
    }

    /// Draws a line. A line of one point is a dot.
    pub(crate) fn line(&mut self, line: &Polyline, width: f64, ink: impl Into<Ink>) {
        self.marks.push(match line.points[..] {
            [point] => Mark::Disc(point, width / 2.0, ink.into()),
            _ => Mark::Line(line.clone(), width, ink.into()),
        });
    }

    pub(crate) fn segment(&mut self, from: DVec2, to: DVec2, width: f64, color: Srgba) {
        self.line(&Polyline::new(vec![from, to], false), width, color);
    }

    pub(crate) fn disc(&mut self, centre: DVec2, radius: f64, ink: impl Into<Ink>) {
        self.marks.push(Mark::Disc(centre, radius, ink.into()));
    }

    /// A disc that is solid out to the share `core` of its radius, and fades from there.
    pub(crate) fn halo(&mut self, centre: DVec2, radius: f64, core: f32, color: Srgba) {
        let at = |share: f32, opacity: f32| {
            (core + (1.0 - core) * share, Srgba { alpha: color.alpha * opacity, ..color })
        };
        self.disc(
            centre,
            radius,
            Ink::Glow { centre, radius, stops: vec![at(0.0, 1.0), at(0.45, 0.3), at(1.0, 0.0)] },
        );
    }

    /// A disc shaded as a dome that is lit from the top left.
    pub(crate) fn dome(&mut self, centre: DVec2, radius: f64, color: Srgba) {
        let stops = vec![(0.0, lighter(color, 0.7)), (0.45, color), (1.0, darker(color, 0.5))];
        self.disc(
            centre,
            radius,
            Ink::Glow { centre: centre - radius * 0.35, radius: radius * 1.45, stops },
        );
    }
}

pub(crate) fn lighter(color: Srgba, share: f32) -> Srgba {
    color.mix(&Srgba { alpha: color.alpha, ..Srgba::WHITE }, share)
}

pub(crate) fn darker(color: Srgba, share: f32) -> Srgba {
    color.mix(&Srgba::new(0.02, 0.02, 0.08, color.alpha), share)
}

pub(crate) fn shifted(line: &Polyline, by: DVec2) -> Polyline {
    line.mapped(|point| point + by)
}

/// The corners of the rectangle that reaches `margin` beyond some points.
pub(crate) fn bounds(points: impl Iterator<Item = DVec2>, margin: f64) -> (DVec2, DVec2) {
    let (min, max) =
        points.fold((DVec2::MAX, DVec2::MIN), |(min, max), point| (min.min(point), max.max(point)));
    (min - margin, max + margin)
}

/// A star. `ray` leads from the centre to the first point, and between points the outline comes in
/// to the share `waist` of that.
pub(crate) fn star(centre: DVec2, ray: DVec2, points: u32, waist: f64) -> Polyline {
    let corner = |corner: u32| {
        let turn = direction(f64::from(corner) * std::f64::consts::PI / f64::from(points));
        centre + turn.rotate(ray) * if corner.is_multiple_of(2) { 1.0 } else { waist }
    };
    Polyline::new((0..2 * points).map(corner).collect(), true)
}
