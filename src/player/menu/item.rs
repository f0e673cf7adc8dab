//! The rows and the buttons that pages are made of, and how each looks. Sizes are in a menu's own units.

use bevy::prelude::*;

use super::model::Choice;
use crate::{
    level::LevelSource,
    player::ui::{Align, Cut, Mark, Plate, Subject, TextStyle, Tone},
};

/// The height of a row, which suits a thumb.
pub(super) const ROW: f32 = 46.0;
/// The room on each side of a row's words.
pub(super) const PADDING: f32 = 10.0;
/// The width of each of a stepper's arrows, and of the value between them.
const STEPPER: [f32; 2] = [44.0, 84.0];
/// The room for a note's number or dot.
const BULLET: f32 = 22.0;

const LABEL: TextStyle = TextStyle::bold(18.0);
const VALUE: TextStyle = TextStyle::regular(16.0).aligned(Align::Right);
const SCORE: TextStyle = TextStyle::bold(28.0).toned(Tone::Amber).aligned(Align::Right);
const DETAIL: TextStyle = TextStyle::regular(12.0).toned(Tone::Dim);
const NOTE: TextStyle = TextStyle::regular(14.0);

#[derive(Clone)]
pub(super) struct Item {
    pub label: String,
    pub value: String,
    /// A second, smaller line.
    pub detail: String,
    pub choice: Option<Choice>,
    pub look: Look,
}

#[derive(Clone, PartialEq)]
pub(super) enum Look {
    Row,
    /// A row whose value left and right step through.
    Stepper,
    /// A row on a strip of a table's art.
    Table {
        source: LevelSource,
        is_selected: bool,
    },
    /// A row whose value is large.
    Score,
    Heading,
    /// One short line, with its value at the right.
    Fact,
    /// Words that wrap.
    Note(Bullet),
    Button,
    Primary,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bullet {
    None,
    Number(usize),
    Goal { is_met: bool },
}

impl Item {
    pub fn new(look: Look, label: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            value: String::new(),
            detail: String::new(),
            choice: None,
            look,
        }
    }

    pub fn row(label: impl Into<String>, choice: Choice) -> Self {
        Self::new(Look::Row, label).choosing(choice)
    }

    pub fn button(label: impl Into<String>, choice: Choice) -> Self {
        Self::new(Look::Button, label).choosing(choice)
    }

    pub fn primary(label: &str, choice: Choice) -> Self {
        Self::new(Look::Primary, label).choosing(choice)
    }

    pub fn stepper(label: &str, value: impl ToString, choice: Choice) -> Self {
        Self::new(Look::Stepper, label).valued(value).choosing(choice)
    }

    pub fn heading(words: impl Into<String>) -> Self {
        Self::new(Look::Heading, words)
    }

    pub fn note(words: impl Into<String>) -> Self {
        Self::new(Look::Note(Bullet::None), words)
    }

    pub fn choosing(self, choice: Choice) -> Self {
        Self { choice: Some(choice), ..self }
    }

    pub fn valued(self, value: impl ToString) -> Self {
        Self { value: value.to_string(), ..self }
    }

    pub fn detailed(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    /// Its value and its details, for a screen reader.
    pub fn spoken_value(&self) -> String {
        let state = match self.look {
            Look::Note(Bullet::Goal { is_met }) => {
                if is_met {
                    "met"
                } else {
                    "not met"
                }
            }
            _ => "",
        };
        let parts = [&self.value, &self.detail, state].into_iter().filter(|part| !part.is_empty());
        Vec::from_iter(parts).join(", ")
    }

    pub fn height(&self, width: f32) -> f32 {
        match self.look {
            Look::Score => 58.0,
            Look::Heading => 30.0,
            Look::Fact => 22.0,
            Look::Note(bullet) => {
                let indent = if bullet == Bullet::None { 0.0 } else { BULLET };
                NOTE.height(&self.label, width - 2.0 * PADDING - indent) + 8.0
            }
            Look::Row | Look::Stepper | Look::Table { .. } | Look::Button | Look::Primary => ROW,
        }
    }

    /// Where a press steps its value back, if it is a stepper in this `area`.
    pub fn step_back(&self, mut area: Rect) -> Option<Rect> {
        area.cut_right(STEPPER[0] + STEPPER[1]);
        (self.look == Look::Stepper).then(|| area.cut_right(STEPPER[0]))
    }

    pub fn draw(&self, area: Rect, marks: &mut Vec<Mark>) {
        let mut inner = area.inset(PADDING, 0.0);
        let mut ground = Vec::new();
        let mut write = |style: TextStyle, words: &str, area| {
            marks.extend((!words.is_empty()).then(|| Mark::Words(style.fit(words, area))));
        };
        let mut label = LABEL;
        match &self.look {
            Look::Row | Look::Score => {}
            Look::Stepper => {
                let ([arrow, value], centred) = (STEPPER, VALUE.aligned(Align::Centre));
                let arrows = TextStyle::bold(26.0).toned(Tone::Amber).aligned(Align::Centre);
                inner.max.x = area.max.x;
                write(arrows, "›", inner.cut_right(arrow));
                write(centred, &self.value, inner.cut_right(value));
                write(arrows, "‹", inner.cut_right(arrow));
            }
            &Look::Table { ref source, is_selected } => {
                let (source, mut strip) = (source.clone(), area.inset(0.0, 1.0));
                ground.push(Mark::Picture(strip, Subject::Banner { source, is_lit: is_selected }));
                inner.cut_left(4.0);
                if is_selected {
                    ground.push(Mark::Plate(strip.cut_left(6.0), Plate::Primary));
                    label = label.toned(Tone::Amber);
                }
            }
            Look::Heading => {
                inner.cut_top(8.0);
                label = TextStyle::bold(15.0).toned(Tone::Amber);
            }
            Look::Fact => {
                label = NOTE;
                let value = TextStyle::bold(NOTE.size).aligned(Align::Right);
                write(value, &self.value, self.cut_value(value, &mut inner));
            }
            &Look::Note(bullet) => {
                (label, inner) = (NOTE, inner.inset(0.0, 4.0));
                let indent = if bullet == Bullet::None { 0.0 } else { BULLET };
                let margin = inner.cut_left(indent).cut_top(NOTE.line_height());
                match bullet {
                    Bullet::None => {}
                    Bullet::Number(number) => write(
                        TextStyle::bold(NOTE.size).toned(Tone::Amber),
                        &number.to_string(),
                        margin,
                    ),
                    Bullet::Goal { is_met } => {
                        let middle = margin.center().with_x(margin.min.x + 6.0);
                        let dot = Rect::from_center_size(middle, Vec2::splat(12.0));
                        ground.push(Mark::Plate(dot, Plate::Dot { is_filled: is_met }));
                        label = label.toned(if is_met { Tone::Bright } else { Tone::Dim });
                    }
                }
            }
            Look::Primary => {
                ground.push(Mark::Plate(area.inset(3.0, 3.0), Plate::Primary));
                label = LABEL.toned(Tone::Dark).aligned(Align::Centre);
            }
            Look::Button => {
                ground.push(Mark::Plate(area.inset(3.0, 3.0), Plate::Button));
                (label, inner) =
                    (TextStyle::bold(15.0).aligned(Align::Centre), area.inset(6.0, 4.0));
                if !self.value.is_empty() {
                    write(DETAIL.aligned(Align::Centre), &self.label, inner.cut_top(16.0));
                    write(label, &self.value, inner);
                    return marks.extend(ground);
                }
            }
        }
        if !self.detail.is_empty() {
            write(DETAIL, &self.detail, inner.cut_bottom(20.0).inset(0.0, 2.0));
            inner.cut_top(3.0);
        }
        if matches!(self.look, Look::Row | Look::Score) {
            let style = if self.look == Look::Row { VALUE } else { SCORE };
            write(style, &self.value, self.cut_value(style, &mut inner));
        }
        write(label, &self.label, inner);
        marks.extend(ground);
    }

    /// Takes the room for its value off the right of its first line.
    fn cut_value(&self, style: TextStyle, inner: &mut Rect) -> Rect {
        let width = if self.value.is_empty() { 0.0 } else { style.width(&self.value) + PADDING };
        inner.cut_right(width.min(0.6 * inner.width()))
    }
}
