//! Reads and writes a [`Route`], so that a command that has not changed keeps its very letters.

use bevy::math::DVec2;
use svgtypes::PathParser;

use super::{Piece, Route, tidy, written::Written};

/// What a command's numbers are measured from.
#[derive(Clone, Copy)]
struct Pen {
    at: DVec2,
    before: Piece,
}

impl Pen {
    /// The first control point that a smooth cubic or a smooth quadratic would have here.
    fn smooth(self, is_cubic: bool) -> DVec2 {
        match (self.before, is_cubic) {
            (Piece::Cubic([_, handle, _]), true) | (Piece::Quadratic([handle, _]), false) => {
                2.0 * self.at - handle
            }
            _ => self.at,
        }
    }

    fn origin(self, letter: char) -> DVec2 {
        if letter.is_ascii_uppercase() { DVec2::ZERO } else { self.at }
    }

    fn read(self, letter: char, numbers: &[f64]) -> Piece {
        let origin = self.origin(letter);
        let point = |first: usize| origin + DVec2::new(numbers[first], numbers[first + 1]);
        match letter.to_ascii_uppercase() {
            'M' => Piece::Move(point(0)),
            'L' => Piece::Line(point(0)),
            'H' => Piece::Line(self.at.with_x(origin.x + numbers[0])),
            'V' => Piece::Line(self.at.with_y(origin.y + numbers[0])),
            'C' => Piece::Cubic([0, 2, 4].map(point)),
            'S' => Piece::Cubic([self.smooth(true), point(0), point(2)]),
            'Q' => Piece::Quadratic([0, 2].map(point)),
            'T' => Piece::Quadratic([self.smooth(false), point(0)]),
            'A' => Piece::Arc {
                radii: DVec2::from_slice(numbers),
                tilt: numbers[2],
                large: numbers[3] != 0.0,
                clockwise: numbers[4] != 0.0,
                to: point(5),
            },
            _ => Piece::Close,
        }
    }

    /// The letter and the numbers of a piece. It keeps the `old` letter if that can say it.
    fn write(self, piece: Piece, old: char) -> (char, Vec<f64>) {
        let is_at = |a: DVec2, b: DVec2| a.abs_diff_eq(b, 1e-7);
        let from = |points: &[DVec2]| -> Vec<_> {
            points.iter().flat_map(|&point| (point - self.origin(old)).to_array()).collect()
        };
        let (letter, numbers) = match (piece, old.to_ascii_uppercase()) {
            (Piece::Move(to), _) => ('M', from(&[to])),
            (Piece::Line(to), 'H') if is_at(to, self.at.with_x(to.x)) => {
                ('H', vec![from(&[to])[0]])
            }
            (Piece::Line(to), 'V') if is_at(to, self.at.with_y(to.y)) => {
                ('V', vec![from(&[to])[1]])
            }
            (Piece::Line(to), _) => ('L', from(&[to])),
            (Piece::Cubic(points), 'S') if is_at(points[0], self.smooth(true)) => {
                ('S', from(&points[1..]))
            }
            (Piece::Cubic(points), _) => ('C', from(&points)),
            (Piece::Quadratic(points), 'T') if is_at(points[0], self.smooth(false)) => {
                ('T', from(&points[1..]))
            }
            (Piece::Quadratic(points), _) => ('Q', from(&points)),
            (Piece::Arc { radii, tilt, large, clockwise, to }, _) => {
                let shape = vec![radii.x, radii.y, tilt, large.into(), clockwise.into()];
                ('A', [shape, from(&[to])].concat())
            }
            (Piece::Close, _) => ('Z', Vec::new()),
        };
        (if old.is_ascii_uppercase() { letter } else { letter.to_ascii_lowercase() }, numbers)
    }
}

impl Route {
    /// Parses a path. Returns `None` if a level could not have it.
    pub fn read(text: &str) -> Option<Self> {
        let (mut pieces, mut rest, mut start) = (Vec::new(), text, DVec2::ZERO);
        let mut pen = Pen { at: start, before: Piece::Close };
        for segment in PathParser::from(text) {
            let written = Written::take(&mut rest, segment.ok()?)?;
            let numbers: Vec<_> = written.numbers.iter().map(|(.., value)| *value).collect();
            let piece = pen.read(written.letter, &numbers);
            if let Piece::Move(to) = piece {
                start = to;
            }
            pen = Pen { at: piece.end().unwrap_or(start), before: piece };
            pieces.push((piece, Some(written)));
        }
        Some(Self { pieces, tail: rest.into() })
    }

    pub fn text(&self) -> String {
        let (mut text, mut repeated) = (String::new(), None);
        let mut pen = Pen { at: DVec2::ZERO, before: Piece::Close };
        for ((piece, [_, to]), (_, old)) in self.legs().zip(&self.pieces) {
            let (letter, numbers) = pen.write(piece, old.as_ref().map_or('L', |old| old.letter));
            let has_letter =
                old.as_ref().is_none_or(|old| old.has_letter) || repeated != Some(letter);
            let gap = old.as_ref().map_or(" ", |old| &old.gap);
            match (
                text.is_empty() && old.as_ref().is_none_or(|old| old.letter != letter),
                has_letter,
            ) {
                (true, _) => {}
                // A comma may not come before a letter.
                (_, true) => text.push_str(&gap.replace(',', " ")),
                (_, false) => text.push_str(gap),
            }
            text.extend(has_letter.then_some(letter));
            let old = old.as_ref().filter(|old| old.numbers.len() == numbers.len());
            write_numbers(&mut text, &numbers, old.filter(|old| old.has_letter == has_letter));
            repeated = match letter {
                'M' => Some('L'),
                'm' => Some('l'),
                'Z' | 'z' => None,
                _ => Some(letter),
            };
            pen = Pen { at: to, before: piece };
        }
        text + &self.tail
    }
}

/// Appends a command's numbers. Those with no gap between them, as in `1.5.5-2`, stay so only if
/// none has changed.
fn write_numbers(text: &mut String, numbers: &[f64], old: Option<&Written>) {
    let kept = |index: usize| {
        let (_, digits, value) = &old?.numbers[index];
        ((value - numbers[index]).abs() < 1e-7).then_some(digits)
    };
    let is_same = (0..numbers.len()).all(|index| kept(index).is_some());
    for (index, number) in numbers.iter().enumerate() {
        let gap = old.map_or(" ", |old| &old.numbers[index].0);
        let digits = kept(index).cloned().unwrap_or_else(|| tidy(*number).to_string());
        let follows_digit = text.ends_with(|last: char| last.is_ascii_digit() || last == '.');
        let would_join = gap.is_empty() && follows_digit && !digits.starts_with('-');
        text.extend([if would_join && (index == 0 || !is_same) { " " } else { gap }, &digits]);
    }
}
