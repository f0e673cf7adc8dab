//! The built-in display typefaces. All are drawn from one alphabet of capitals, made of strokes.

use bevy::{color::Alpha, math::DVec2};

use super::{
    alphabet::strokes_of,
    picture::{Ink, Lettering, Picture, lighter},
};
use crate::geometry::Polyline;

/// The height of the capitals, as a share of the font's size.
const CAPITALS: f64 = 0.72;

/// From one edge of the gothic pen's nib to the other, in steps of the alphabet's grid.
const NIB: DVec2 = DVec2::new(0.95, -0.65);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strokes {
    /// Heavy, with cut corners.
    Block,
    /// Straight cuts, as in old Greek stone.
    Chisel,
    /// Wide and high-waisted, with heavy stems and fine curves.
    Deco,
    /// Narrow and pointed, as a broad nib writes.
    Gothic,
    /// Fat and round, with the bulbs of a fairground's sign.
    Marquee,
    /// Glass tubes that glow.
    Neon,
    /// Narrow, with the slab serifs of a wanted poster.
    Slab,
}

impl Strokes {
    /// Draws some lettering about its own middle, unless it has a sign that the alphabet lacks.
    pub(super) fn draw(self, lettering: &Lettering) -> Option<Picture> {
        // These are in steps of the alphabet's grid.
        let (weight, across, gap) = match self {
            Self::Block => (1.5, 0.9, 2.3),
            Self::Chisel => (0.95, 0.95, 1.9),
            Self::Deco => (0.5, 1.05, 2.0),
            Self::Gothic => (0.45, 0.9, 2.4),
            Self::Marquee => (1.8, 1.05, 2.5),
            Self::Neon => (0.7, 0.9, 1.9),
            Self::Slab => (1.15, 0.75, 3.0),
        };
        let step = CAPITALS * lettering.size / (6.0 + weight);
        let (mut lines, mut pen) = (Vec::new(), 0.0);
        for sign in lettering.words.chars().flat_map(char::to_uppercase) {
            let strokes = strokes_of(sign, self == Self::Chisel)?;
            let strokes =
                Vec::from_iter(strokes.into_iter().flat_map(|stroke| self.styled(stroke)));
            let width = strokes
                .iter()
                .flatten()
                .map(|point| point.x.floor())
                .reduce(f64::max)
                .unwrap_or(1.0);
            let placed =
                |point: DVec2| DVec2::new(pen + point.x * across * step, (point.y - 3.0) * step);
            lines.extend(
                strokes
                    .into_iter()
                    .map(|stroke| Polyline::new(stroke.into_iter().map(placed).collect(), false)),
            );
            pen += (width * across + gap) * step + lettering.spacing;
        }
        let (middle, slant) = ((pen - gap * step - lettering.spacing) / 2.0, lettering.slant());
        let lines = lines
            .iter()
            .map(|line| line.mapped(|point| point - DVec2::X * (middle + slant * point.y)));
        let (lines, half) = (Vec::from_iter(lines), CAPITALS * lettering.size / 2.0);
        let mut picture = Picture::blank();
        let mut stroke = |width: f64, ink: Ink| {
            lines.iter().for_each(|line| picture.line(line, width * step, ink.clone()))
        };
        let color = lettering.fill.0[lettering.fill.0.len() - 1];
        for width in (2..7).rev().filter(|_| self == Self::Neon) {
            stroke(weight * f64::from(width), color.with_alpha(0.05 * color.alpha).into());
        }
        lettering.outline.into_iter().for_each(|outline| stroke(weight + 1.3, outline.into()));
        stroke(weight, Ink::blend(-half, half, &lettering.fill));
        if self == Self::Neon {
            stroke(0.35 * weight, lighter(color, 0.85).into());
        }
        for line in lines.iter().filter(|_| self == Self::Marquee) {
            for bulb in evenly_along(line, 1.5 * step) {
                picture.disc(bulb, 0.42 * step, lighter(color, 0.95));
            }
        }
        Some(picture)
    }

    /// One stroke of the alphabet as the strokes of this typeface.
    fn styled(self, stroke: Vec<DVec2>) -> Vec<Vec<DVec2>> {
        match (self, &stroke[..]) {
            (_, []) => Vec::new(),
            (Self::Deco, _) => {
                let raised = stroke.iter().map(|&DVec2 { x, y }| {
                    DVec2::new(x, if y < 3.0 { y * 2.0 / 3.0 } else { 2.0 + (y - 3.0) * 4.0 / 3.0 })
                });
                let fine = rounded(&rounded(&Vec::from_iter(raised)));
                let is_left = |point: &DVec2| point.x < 0.3;
                let runs = fine.chunk_by(|a, b| is_left(a) && is_left(b));
                let stems = runs.filter(|run| (run[0].y - run[run.len() - 1].y).abs() > 2.0);
                let shaded =
                    stems.flat_map(|stem| [0.3, 0.6, 0.9].map(|by| moved(stem, by * DVec2::X)));
                shaded.chain([fine.clone()]).collect()
            }
            (Self::Gothic, _) => {
                let pen = pointed(&stroke);
                Vec::from_iter((-2..=2).map(|edge| moved(&pen, f64::from(edge) * NIB / 4.0)))
            }
            (Self::Neon | Self::Marquee, [_, _, _, ..]) => vec![rounded(&rounded(&stroke))],
            (Self::Slab, &[first, second, ..]) => {
                let ends = [(first, second), (stroke[stroke.len() - 1], stroke[stroke.len() - 2])];
                let upright = ends
                    .into_iter()
                    .filter(|(end, next)| end.y % 6.0 == 0.0 && (end.y - next.y).abs() > 1.0);
                let serifs =
                    upright.map(|(end, _)| vec![end - 0.8 * DVec2::X, end + 0.8 * DVec2::X]);
                serifs.chain([stroke.clone()]).collect()
            }
            _ => vec![stroke],
        }
    }
}

/// A stroke with its corners cut, by Chaikin's method.
fn rounded(stroke: &[DVec2]) -> Vec<DVec2> {
    let cuts =
        stroke.windows(2).flat_map(|ends| [0.25, 0.75].map(|share| ends[0].lerp(ends[1], share)));
    stroke.first().copied().into_iter().chain(cuts).chain(stroke.last().copied()).collect()
}

fn moved(stroke: &[DVec2], by: DVec2) -> Vec<DVec2> {
    stroke.iter().map(|point| point + by).collect()
}

/// A stroke whose arches come to a point, and whose stems end in the hooks that a pen leaves.
fn pointed(stroke: &[DVec2]) -> Vec<DVec2> {
    let outward = |point: DVec2| (point.y % 6.0 == 0.0).then(|| (point.y - 3.0).signum());
    if let [from, to] = *stroke
        && from.x == to.x
    {
        let hook = |end: DVec2| match outward(end) {
            Some(way) => [end + way * 0.8 * DVec2::X, end - way * 0.7 * DVec2::Y],
            None => [end; 2],
        };
        return hook(from).into_iter().chain(hook(to).into_iter().rev()).collect();
    }
    let arched = stroke.iter().map(|&point| match (outward(point), point.x) {
        (Some(way), 1.0 | 3.0) if stroke.len() > 4 => DVec2::new(2.0, point.y + 0.3 * way),
        (Some(way), 2.0) if stroke.len() > 4 => point + 0.3 * way * DVec2::Y,
        _ => point,
    });
    arched.collect()
}

/// The ends of a line, and places between them that are about so far `apart`.
fn evenly_along(line: &Polyline, apart: f64) -> impl Iterator<Item = DVec2> {
    let gaps = (line.length() / apart).round().max(1.0);
    (0..=gaps as u32)
        .filter_map(move |gap| line.up_to(line.length() * f64::from(gap) / gaps).points.pop())
}
