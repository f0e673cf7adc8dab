//! Words as dots. `font.txt` draws each letter under its name, and the table's own font supplies
//! the letters that it lacks.

use std::{collections::HashMap, sync::LazyLock};

use bevy::{color::Srgba, math::DVec2};

use super::dots::Dots;
use crate::media::drawing::{Fill, Picture};

/// The rows of a small letter. A large one has twice as many.
pub(super) const HEIGHT: i32 = 7;
const SPACE: i32 = 3;

/// The most lines of painted words that are kept.
const KEPT: usize = 32;

static LETTERS: LazyLock<HashMap<char, Dots>> = LazyLock::new(|| {
    let lines = Vec::from_iter(include_str!("font.txt").lines());
    let blocks = lines.chunks(1 + HEIGHT as usize);
    let named = blocks.flat_map(|block| {
        let names = block[0].chars().filter(|&name| name != ' ').enumerate();
        names.map(|(place, name)| {
            let rows = block[1..].iter().filter_map(|row| row.split(' ').nth(place));
            (name, Dots::drawn(&Vec::from_iter(rows).join("\n")))
        })
    });
    named.chain([(' ', Dots::new(SPACE, HEIGHT))]).collect()
});

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Size {
    Small = 1,
    Large = 2,
}

#[derive(Default)]
pub(super) struct Font {
    painted: HashMap<(String, Size), Dots>,
}

impl Font {
    pub fn line(&mut self, words: &str, size: Size) -> Dots {
        let capitals = words.to_uppercase().replace('’', "'");
        let Some(letters) =
            capitals.chars().map(|letter| LETTERS.get(&letter)).collect::<Option<Vec<_>>>()
        else {
            if self.painted.len() >= KEPT {
                self.painted.clear();
            }
            return self.painted.entry((capitals, size)).or_insert_with_key(paint).clone();
        };
        let width: i32 = letters.iter().map(|letter| letter.columns + 1).sum();
        let (mut line, mut x) = (Dots::new((width - 1).max(0), HEIGHT), 0);
        for letter in letters {
            line.stamp(letter, x, 0, 1.0);
            x += letter.columns + 1;
        }
        if size == Size::Large { doubled(&line) } else { line }
    }

    /// Wraps the words to a `width`. A word that does not fit has a line to itself.
    pub fn wrapped(&mut self, words: &str, size: Size, width: i32) -> Vec<Dots> {
        let mut lines = Vec::<String>::new();
        for word in words.split_whitespace() {
            let longer = lines.last().map(|line| format!("{line} {word}"));
            match longer
                .filter(|longer| self.line(longer, size).columns <= width)
                .zip(lines.last_mut())
            {
                Some((longer, line)) => *line = longer,
                None => lines.push(word.into()),
            }
        }
        lines.iter().map(|line| self.line(line, size)).collect()
    }
}

/// Doubles a picture's size, filling in its diagonals as the EPX scaler does.
fn doubled(small: &Dots) -> Dots {
    Dots::from_fn(2 * small.columns, 2 * small.rows, |x, y| {
        let (column, row, [across, down]) = (x / 2, y / 2, [x, y].map(|along| 2 * (along % 2) - 1));
        let beside = small.get(column + across, row).min(small.get(column, row + down));
        let is_diagonal = small.get(column + across, row + down) == 0.0;
        small.get(column, row).max(if is_diagonal { beside } else { 0.0 })
    })
}

fn paint((words, size): &(String, Size)) -> Dots {
    let rows = f64::from(HEIGHT * *size as i32 + 2);
    let half = DVec2::new(rows * words.chars().count() as f64, rows) / 2.0;
    let mut picture = Picture::new(-half, half);
    picture.words(words, DVec2::ZERO, rows, Fill(vec![Srgba::WHITE]), None);
    let pixels = picture.paint(1.0);
    let [columns, rows] = pixels.size.as_ivec2().into();
    let level = |x: i32, y: i32| f32::from(pixels.rgba[4 * (y * columns + x) as usize + 3]) / 255.0;
    let inked = Vec::from_iter((0..columns).filter(|&x| (0..rows).any(|y| level(x, y) > 0.0)));
    let [first, last] = [inked.first(), inked.last()].map(|column| column.copied().unwrap_or(0));
    Dots::from_fn(last - first + 1, rows, |x, y| level(first + x, y))
}
