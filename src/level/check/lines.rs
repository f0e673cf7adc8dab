//! The `points` or `path` that gives a part its shape.

use std::ops::Range;

use toml::Spanned;

use super::Checker;
use crate::{
    geometry::{PathError, Polyline, flatten_path},
    level::{
        error::Mistake,
        file::{Key, Pair},
        limits,
    },
};

pub(super) type Points = Spanned<Vec<Spanned<Pair>>>;

impl Checker {
    /// The lines of the table at `table`, which must have exactly one of the two keys.
    pub(super) fn lines(
        &mut self,
        table: Range<usize>,
        points: &Option<Points>,
        path: &Key<String>,
        closed: bool,
    ) -> Vec<Polyline> {
        let mistake = match (points, path) {
            (Some(points), None) => return vec![self.points(points, closed)],
            (None, Some(path)) => return self.path(path, closed),
            (Some(_), Some(path)) => {
                Mistake::new(path.span(), "this part has both `points` and `path`")
                    .help("keep one of them")
            }
            (None, None) => Mistake::new(table, "this part has neither `points` nor `path`")
                .help("add, for example, `points = [[0, 400], [250, 450]]`"),
        };
        self.note(mistake);
        Vec::new()
    }

    pub(super) fn points(&mut self, points: &Points, closed: bool) -> Polyline {
        if points.get_ref().is_empty() {
            self.note(Mistake::new(points.span(), "`points` is empty"));
        }
        let checked =
            points.get_ref().iter().map(|point| self.pair("points", point, limits::COORDINATE));
        let line = Polyline::new(checked.collect(), closed);
        self.count_segments(line.segments().count(), points.span());
        line
    }

    fn path(&mut self, path: &Spanned<String>, closed: bool) -> Vec<Polyline> {
        let lines = match flatten_path(path.get_ref(), self.room.unwrap_or(0)) {
            Ok(lines) => lines,
            Err(PathError::TooLong) => {
                self.count_segments(usize::MAX, path.span());
                return Vec::new();
            }
            Err(error) => {
                let help = "use SVG's commands, as in \"M 0 0 L 100 0 A 50 50 0 0 1 100 100\"";
                self.note(Mistake::new(place_in_path(path, &error), error.to_string()).help(help));
                return Vec::new();
            }
        };
        let mut coordinates =
            lines.iter().flat_map(|line| &line.points).flat_map(|point| point.to_array());
        if !coordinates.all(|coordinate| limits::ON_CURVE.contains(&coordinate)) {
            let cause =
                format!("`path` goes far outside the coordinates of ±{}", limits::COORDINATE.end());
            self.note(Mistake::new(path.span(), cause));
        }
        let lines: Vec<_> = lines
            .into_iter()
            .map(|line| Polyline::new(line.points, closed || line.closed))
            .collect();
        self.count_segments(lines.iter().map(|line| line.segments().count()).sum(), path.span());
        lines
    }

    fn count_segments(&mut self, count: usize, span: Range<usize>) {
        let Some(room) = self.room else {
            return;
        };
        self.room = room.checked_sub(count);
        if self.room.is_none() {
            let cause = format!(
                "a level may have at most {} segments, with its curves flattened",
                limits::SEGMENTS
            );
            self.note(Mistake::new(span, cause));
        }
    }
}

/// The very character that is wrong, if the file spells the path without escapes.
fn place_in_path(path: &Spanned<String>, error: &PathError) -> Range<usize> {
    let (text, span) = (path.get_ref(), path.span());
    // One quote or three close the string, and as many open it, perhaps with a line break.
    let closing = match span.len() - text.len().min(span.len()) {
        2 => 1,
        6 | 7 => 3,
        _ => return span,
    };
    match error {
        PathError::Unreadable(column) => {
            let offset = text
                .char_indices()
                .nth(column.saturating_sub(1))
                .map_or(text.len(), |(offset, _)| offset);
            let start = span.end - closing - text.len() + offset;
            start..start + 1
        }
        _ => span,
    }
}
