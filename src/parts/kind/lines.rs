//! The `points` or `path` that gives a part its shape.

use std::ops::Range;

use bevy::math::DVec2;

use super::Builder;
use crate::{
    format::{At, Problem, keys, limits, numbers::Point, values::PathData},
    geometry::{PathError, Polyline, flatten_path},
};

keys! {
    /// The keys of a part that is a line.
    struct Line {
        /// The corners, as `[[x, y], …]`. Give these or `path`.
        points: Option<At<Vec<Point>>>,
        /// An SVG path, such as `"M 0 0 L 90 0 A 50 50 0 0 1 90 100"`. Each `M` starts a new line.
        path: Option<At<PathData>>,
    }
}

impl Builder {
    /// The lines of a part, which must have exactly one of `points` and `path`. `table` is its
    /// place in the file.
    pub(crate) fn lines(
        &mut self,
        keys: &Line,
        closed: bool,
        table: Range<usize>,
    ) -> Vec<Polyline> {
        let problem = match (&keys.points, &keys.path) {
            (Some(points), None) => return vec![self.points(points, closed)],
            (None, Some(path)) => return self.path(path, closed),
            (Some(_), Some(path)) => {
                Problem::at(path.span.clone(), "this part has both `points` and `path`")
                    .with_help("keep one of them")
            }
            (None, None) => Problem::at(table, "this part has neither `points` nor `path`")
                .with_help("add, for example, `points = [[0, 400], [250, 450]]`"),
        };
        self.note_if_sound(problem);
        Vec::new()
    }

    /// The line of a part that may have only one.
    pub(crate) fn one_line(&mut self, keys: &Line, closed: bool, table: Range<usize>) -> Polyline {
        let lines = self.lines(keys, closed, table.clone());
        if lines.len() > 1 {
            let problem = Problem::at(table, "this part's `path` must be one line");
            self.note_if_sound(problem.with_help("use one `M`"));
        }
        lines.into_iter().next().unwrap_or_default()
    }

    /// The line of a part that may have an `at` instead, which becomes a line of one point.
    pub(crate) fn place_or_line(
        &mut self,
        at: Option<&At<Point>>,
        keys: &Line,
        closed: bool,
        table: Range<usize>,
    ) -> Polyline {
        let problem = match (at, keys.points.is_some() || keys.path.is_some()) {
            (Some(at), false) => return Polyline::dot(at.0),
            (None, true) => return self.one_line(keys, closed, table),
            (Some(at), true) => Problem::at(at.span.clone(), "this part has both `at` and a line")
                .with_help("keep one of them"),
            (None, false) => Problem::at(table, "this part has no `at`, `points` or `path`")
                .with_help("add, for example, `at = [250, 400]`"),
        };
        self.note_if_sound(problem);
        Polyline::default()
    }

    /// Checks that a line encloses some area, and returns it.
    pub(crate) fn enclosing(&mut self, line: Polyline, table: Range<usize>) -> Polyline {
        if line.area() == 0.0 && !line.points.is_empty() {
            let problem = Problem::at(table, "this outline has nothing inside it");
            self.note_if_sound(problem.with_help("give it at least three corners"));
        }
        line
    }

    fn points(&mut self, points: &At<Vec<Point>>, closed: bool) -> Polyline {
        if points.is_empty() {
            let problem = Problem::at(points.span.clone(), "`points` is empty");
            self.note_if_sound(problem.with_help("write them like [[0, 400], [250, 450]]"));
        }
        let line = Polyline::new(points.iter().map(|point| point.0).collect(), closed);
        self.count_segments(line.segments().count(), points.span.clone());
        line
    }

    /// A line that has at least one segment to strike.
    pub(crate) fn face(&mut self, points: &At<Vec<Point>>, closed: bool) -> Polyline {
        let line = self.points(points, closed);
        if line.points.len() == 1 {
            let problem = Problem::at(points.span.clone(), "this part needs two different points");
            self.note_if_sound(problem.with_help("add a second, or move one"));
        }
        line
    }

    /// A straight line cut into `count` equal pieces.
    pub(crate) fn row(&mut self, points: &At<Vec<Point>>, count: u64) -> Vec<[DVec2; 2]> {
        let line = self.face(points, false);
        if line.points.len() > 2 {
            let problem = Problem::at(points.span.clone(), "this part must be a straight line");
            self.note_if_sound(problem.with_help("give only its two ends"));
        }
        let [first, last] =
            [line.points.first(), line.points.last()].map(|end| end.copied().unwrap_or_default());
        // The line itself has been counted as one.
        self.count_segments(count.saturating_sub(1) as usize, points.span.clone());
        let at = |step: u64| first.lerp(last, step as f64 / count as f64);
        (0..count).map(|step| [at(step), at(step + 1)]).collect()
    }

    fn path(&mut self, path: &At<PathData>, closed: bool) -> Vec<Polyline> {
        let lines = match flatten_path(&path.0, self.room.unwrap_or(0)) {
            Ok(lines) => lines,
            Err(PathError::TooLong) => {
                self.count_segments(usize::MAX, path.span.clone());
                return Vec::new();
            }
            Err(error) => {
                let help = "use SVG's commands, as in \"M 0 0 L 100 0 A 50 50 0 0 1 100 100\"";
                self.note(
                    Problem::at(place_in_path(path, &error), error.to_string()).with_help(help),
                );
                return Vec::new();
            }
        };
        let lines: Vec<_> = lines
            .into_iter()
            .map(|line| Polyline::new(line.points, closed || line.closed))
            .collect();
        self.admit(&lines, path.span.clone());
        lines
    }

    /// Counts lines that the program has worked out, and checks that they stay near the table.
    pub(crate) fn admit(&mut self, lines: &[Polyline], span: Range<usize>) {
        let mut coordinates = lines.iter().flat_map(|line| &line.points).flat_map(DVec2::to_array);
        if !coordinates.all(|coordinate| coordinate.abs() <= limits::ON_CURVE) {
            let cause = format!("this goes far outside the coordinates of ±{}", limits::COORDINATE);
            self.note(Problem::at(span.clone(), cause).with_help("make it smaller"));
        }
        self.count_segments(lines.iter().map(|line| line.segments().count()).sum(), span);
    }

    pub(crate) fn count_segments(&mut self, count: usize, span: Range<usize>) {
        let Some(room) = self.room else {
            return;
        };
        self.room = room.checked_sub(count);
        if self.room.is_none() {
            self.note(limits::too_many_segments(span));
        }
    }
}

/// The very character that is wrong, if the file spells the path without escapes.
fn place_in_path(
    At { value: PathData(text), span }: &At<PathData>,
    error: &PathError,
) -> Range<usize> {
    // One quote or three close the string, and as many open it, perhaps with a line break.
    let closing = match span.len() - text.len().min(span.len()) {
        2 => 1,
        6 | 7 => 3,
        _ => return span.clone(),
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
        _ => span.clone(),
    }
}
