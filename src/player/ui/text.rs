//! Fits words into a rectangle, by the widths of the interface's font.

use std::sync::LazyLock;

use bevy::prelude::*;
use skrifa::{
    FontRef, MetadataProvider,
    instance::{LocationRef, Size},
};

use crate::format::terminal::cut;

/// The smallest size that words are shrunk to.
const SMALLEST: f32 = 10.0;

/// Words are shrunk to no less than this share of their size.
const SHRUNK: f32 = 0.6;

/// The height of a line, in ems. It is Bevy's default.
const LEADING: f32 = 1.2;

/// The most letters of one text that are laid out. An author's words may be megabytes long.
const MOST_LETTERS: usize = 400;

/// The widths of the letters up to the end of the general punctuation, in ems: regular, and then bold.
static ADVANCES: LazyLock<[Vec<Option<f32>>; 2]> = LazyLock::new(|| {
    [notosans::REGULAR_TTF, notosans::BOLD_TTF].map(|bytes| {
        let Ok(font) = FontRef::new(bytes) else { return Vec::new() };
        let (glyphs, metrics) =
            (font.charmap(), font.glyph_metrics(Size::new(1000.0), LocationRef::default()));
        let advance = |letter: char| Some(metrics.advance_width(glyphs.map(letter)?)? / 1000.0);
        ('\0'..='\u{206f}').map(advance).collect()
    })
});

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TextStyle {
    pub size: f32,
    pub is_bold: bool,
    pub tone: Tone,
    pub align: Align,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tone {
    Bright,
    Dim,
    Amber,
    /// For words on a bright plate.
    Dark,
    /// A table's own colour.
    Own(Srgba),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Align {
    Left,
    Centre,
    Right,
}

/// Words that have been broken into lines, which are centred in the height of their `area`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Label {
    pub lines: Vec<String>,
    pub style: TextStyle,
    pub area: Rect,
    /// Whether these are all of the words.
    pub is_whole: bool,
}

impl TextStyle {
    pub const fn regular(size: f32) -> Self {
        Self { size, is_bold: false, tone: Tone::Bright, align: Align::Left }
    }

    pub const fn bold(size: f32) -> Self {
        Self { is_bold: true, ..Self::regular(size) }
    }

    pub const fn toned(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }

    pub const fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// This style at `unit` times its size, but no smaller than can be read.
    pub fn scaled(self, unit: f32) -> Self {
        Self { size: (self.size * unit).round().max(SMALLEST), ..self }
    }

    pub fn line_height(self) -> f32 {
        LEADING * self.size
    }

    /// The width of one line. A letter that the font lacks comes from the system's fonts, and is taken to
    /// be as wide as it is high.
    pub fn width(self, words: &str) -> f32 {
        let advances = &ADVANCES[usize::from(self.is_bold)];
        let advance = |letter| advances.get(letter as usize).copied().flatten().unwrap_or(LEADING);
        self.size * words.chars().map(advance).sum::<f32>()
    }

    /// The height that the words need in a column of this `width`.
    pub fn height(self, words: &str, width: f32) -> f32 {
        self.wrap(&cut(words, MOST_LETTERS), width).len() as f32 * self.line_height()
    }

    /// Sets the words as large as they fit. If they do not fit at all, they end in an ellipsis.
    pub fn fit(self, words: &str, area: Rect) -> Label {
        let mut label = self.page(words, area, 0);
        if let Some(last) = label.lines.last_mut().filter(|_| !label.is_whole) {
            while label.style.width(last) + label.style.width("…") > area.width()
                && last.pop().is_some()
            {}
            last.push('…');
        }
        label
    }

    /// Sets the words as large as they fit. If they do not fit at all, they are shown a page at a time, and
    /// this is the page whose turn has this `number`.
    pub fn page(self, words: &str, area: Rect, number: usize) -> Label {
        let words = cut(words, MOST_LETTERS);
        let least = (SHRUNK * self.size).max(SMALLEST);
        let widest = words.split(' ').map(|word| self.width(word) / self.size).fold(0.0, f32::max);
        let mut style = self;
        loop {
            let lines = style.wrap(&words, area.width());
            // The margin is for rounding, where the area has been measured from these words.
            let room = (area.height() / style.line_height() + 0.01) as usize;
            let fits = lines.len() <= room;
            if fits && widest * style.size <= area.width() || style.size - 1.0 < least {
                let pages = Vec::from_iter(lines.chunks(room.max(1)));
                return Label {
                    lines: pages[number % pages.len()].into(),
                    style,
                    area,
                    is_whole: fits,
                };
            }
            style.size -= 1.0;
        }
    }

    /// Breaks the words into at least one line: at spaces, and inside a word that is wider than a line.
    fn wrap(self, words: &str, width: f32) -> Vec<String> {
        let (mut lines, mut line) = (Vec::new(), String::new());
        for word in words.split_inclusive(' ') {
            if !line.is_empty() && self.width(&line) + self.width(word.trim_end()) > width {
                lines.push(std::mem::take(&mut line));
            }
            line += word;
            while let Some((at, _)) = (line.trim_end().char_indices().skip(1))
                .skip_while(|_| self.width(line.trim_end()) <= width)
                .find(|&(at, letter)| self.width(&line[..at + letter.len_utf8()]) > width)
            {
                lines.push(line.drain(..at).collect());
            }
        }
        lines.into_iter().chain([line]).map(|line| line.trim_end().into()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const STYLE: TextStyle = TextStyle::regular(20.0);

    #[test]
    fn a_digit_has_the_width_that_the_font_gives_it() {
        // Noto Sans's digits are 0.572 em wide.
        assert!((STYLE.width("10") - 2.0 * 0.572 * 20.0).abs() < 0.05);
    }

    #[test]
    fn words_shrink_before_they_are_cut() {
        let label = STYLE.fit("High score: 234,560", Rect::new(0.0, 0.0, 130.0, 24.0));
        assert!(label.is_whole && label.style.width(&label.lines[0]) <= 130.0, "{label:?}");
    }

    #[test]
    fn the_pages_of_a_long_text_have_every_letter_within_the_area() {
        let area = Rect::new(0.0, 0.0, 90.0, 30.0);
        for words in
            ["Shoot the saloon, and then the safe ".repeat(4), "W".repeat(140), "球".repeat(60)]
        {
            let (wanted, mut shown) = (words.replace(' ', ""), String::new());
            for number in 0.. {
                let Label { lines, style, .. } = STYLE.page(&words, area, number);
                assert!(lines.iter().all(|line| style.width(line) <= area.width()));
                assert!(lines.len() as f32 * style.line_height() <= area.height());
                shown += &lines.concat().replace(' ', "");
                if shown.len() >= wanted.len() {
                    break;
                }
            }
            assert_eq!(shown, wanted);
        }
    }
}
