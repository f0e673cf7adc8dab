//! The built-in display typefaces. All are drawn from one alphabet of capitals, made of strokes.

use bevy::{color::Alpha, math::DVec2};

use super::picture::{Ink, Lettering, Picture, lighter};
use crate::geometry::Polyline;

/// Each sign, and its strokes. A point is two digits: its x from 0 to 4, and its y from 0 at the top to 6.
const ALPHABET: &[(char, &str)] = &[
    ('A', "06 01 10 30 41 46,03 43"),
    ('B', "06 00,00 30 41 42 33 03,33 44 45 36 06"),
    ('C', "41 30 10 01 05 16 36 45"),
    ('D', "06 00,00 30 41 45 36 06"),
    ('E', "06 00,00 40,03 33,06 46"),
    ('F', "06 00,00 40,03 33"),
    ('G', "41 30 10 01 05 16 36 45 43,43 23"),
    ('H', "00 06,40 46,03 43"),
    ('I', "00 06"),
    ('J', "40 45 36 16 05"),
    ('K', "00 06,40 13,03 13,13 46"),
    ('L', "00 06,06 46"),
    ('M', "06 00,00 23,23 40,40 46"),
    ('N', "06 00,00 46,46 40"),
    ('O', "20 30 41 45 36 16 05 01 10 20"),
    ('P', "06 00,00 30 41 42 33 03"),
    ('Q', "20 30 41 45 36 16 05 01 10 20,24 46"),
    ('R', "06 00,00 30 41 42 33 03,23 46"),
    ('S', "41 30 10 01 02 13 33 44 45 36 16 05"),
    ('T', "00 40,20 26"),
    ('U', "00 05 16 36 45 40"),
    ('V', "00 26,26 40"),
    ('W', "00 06,06 23,23 46,46 40"),
    ('X', "00 46,40 06"),
    ('Y', "00 23,40 23,23 26"),
    ('Z', "00 40,40 06,06 46"),
    ('0', "20 30 41 45 36 16 05 01 10 20"),
    ('1', "01 10,10 16"),
    ('2', "01 10 30 41 42 05 06,06 46"),
    ('3', "01 10 30 41 42 33 23,33 44 45 36 16 05"),
    ('4', "30 04,04 44,30 36"),
    ('5', "40 00,00 03,03 33 44 45 36 16 05"),
    ('6', "41 30 10 01 05 16 36 45 44 33 03"),
    ('7', "00 40,40 16"),
    ('8', "23 13 02 01 10 30 41 42 33 23,23 33 44 45 36 16 05 04 13 23"),
    ('9', "05 16 36 45 41 30 10 01 02 13 43"),
    ('!', "00 04,06"),
    ('?', "01 10 30 41 42 23 24,26"),
    ('.', "06"),
    (',', "16 07"),
    (':', "02,05"),
    ('\'', "00 02"),
    ('-', "03 33"),
    ('+', "03 43,21 25"),
    ('/', "30 06"),
    ('×', "02 35,32 05"),
    (' ', ""),
];

/// The height of the capitals, as a share of the font's size.
const CAPITALS: f64 = 0.72;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strokes {
    /// Heavy, with cut corners.
    Block,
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
            Self::Neon => (0.7, 0.9, 1.9),
            Self::Slab => (1.15, 0.75, 3.0),
        };
        let step = CAPITALS * lettering.size / (6.0 + weight);
        let (mut lines, mut pen) = (Vec::new(), 0.0);
        for sign in lettering.words.chars().flat_map(char::to_uppercase) {
            let (_, strokes) = ALPHABET.iter().find(|(known, _)| *known == sign)?;
            let strokes =
                Vec::from_iter(strokes.split(',').flat_map(|stroke| self.styled(points(stroke))));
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
        Some(picture)
    }

    /// One stroke of the alphabet as the strokes of this typeface.
    fn styled(self, stroke: Vec<DVec2>) -> Vec<Vec<DVec2>> {
        match (self, &stroke[..]) {
            (_, []) => Vec::new(),
            (Self::Neon, [_, _, _, ..]) => vec![rounded(&rounded(&stroke))],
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

fn points(stroke: &str) -> Vec<DVec2> {
    let point = |digits: &str| {
        digits.parse::<u8>().ok().map(|both| DVec2::new((both / 10).into(), (both % 10).into()))
    };
    stroke.split(' ').filter_map(point).collect()
}

/// A stroke with its corners cut, by Chaikin's method.
fn rounded(stroke: &[DVec2]) -> Vec<DVec2> {
    let cuts =
        stroke.windows(2).flat_map(|ends| [0.25, 0.75].map(|share| ends[0].lerp(ends[1], share)));
    stroke.first().copied().into_iter().chain(cuts).chain(stroke.last().copied()).collect()
}
