//! What a picture is made of.

use bevy::{
    color::{Mix, Srgba},
    math::DVec2,
};

use crate::{geometry::Polyline, level::parts::Fill};

/// Marks, from the bottom one to the top, inside a rectangle.
pub(crate) struct Picture {
    pub min: DVec2,
    pub max: DVec2,
    pub(super) marks: Vec<Mark>,
}

pub(super) enum Mark {
    /// The inside of some outlines, by the even-odd rule.
    Area(Vec<Polyline>, Ink),
    /// A line of some width, with round ends and joints.
    Line(Polyline, f64, Ink),
    Disc(DVec2, f64, Ink),
}

#[derive(Clone)]
pub(super) enum Ink {
    Solid(Srgba),
    /// Colours spaced evenly from one height to another.
    Blend {
        top: f64,
        bottom: f64,
        colors: Vec<Srgba>,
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

impl Picture {
    pub(super) fn new(min: DVec2, max: DVec2) -> Self {
        Self { min, max, marks: Vec::new() }
    }

    pub(super) fn area(&mut self, outlines: &[Polyline], Fill(colors): &Fill) {
        let heights = outlines.iter().flat_map(|line| &line.points).map(|point| point.y);
        let (top, bottom) =
            heights.fold((f64::MAX, f64::MIN), |(top, bottom), y| (top.min(y), bottom.max(y)));
        self.marks.push(Mark::Area(
            outlines.to_vec(),
            Ink::Blend { top, bottom, colors: colors.clone() },
        ));
    }

    /// A line of one point is a dot.
    pub(super) fn line(&mut self, line: &Polyline, width: f64, ink: impl Into<Ink>) {
        self.marks.push(match line.points[..] {
            [point] => Mark::Disc(point, width / 2.0, ink.into()),
            _ => Mark::Line(line.clone(), width, ink.into()),
        });
    }

    pub(super) fn segment(&mut self, from: DVec2, to: DVec2, width: f64, color: Srgba) {
        self.line(&Polyline::new(vec![from, to], false), width, color);
    }

    pub(super) fn disc(&mut self, centre: DVec2, radius: f64, ink: impl Into<Ink>) {
        self.marks.push(Mark::Disc(centre, radius, ink.into()));
    }

    /// A disc that is solid out to the share `core` of its radius, and fades from there.
    pub(super) fn halo(&mut self, centre: DVec2, radius: f64, core: f32, color: Srgba) {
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
    pub(super) fn dome(&mut self, centre: DVec2, radius: f64, color: Srgba) {
        let stops = vec![(0.0, lighter(color, 0.7)), (0.45, color), (1.0, darker(color, 0.5))];
        self.disc(
            centre,
            radius,
            Ink::Glow { centre: centre - radius * 0.35, radius: radius * 1.45, stops },
        );
    }
}

pub(super) fn lighter(color: Srgba, share: f32) -> Srgba {
    color.mix(&Srgba { alpha: color.alpha, ..Srgba::WHITE }, share)
}

pub(super) fn darker(color: Srgba, share: f32) -> Srgba {
    color.mix(&Srgba::new(0.02, 0.02, 0.08, color.alpha), share)
}

pub(super) fn shifted(line: &Polyline, by: DVec2) -> Polyline {
    Polyline { points: line.points.iter().map(|&point| point + by).collect(), closed: line.closed }
}
