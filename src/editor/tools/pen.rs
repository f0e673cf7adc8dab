//! Draws new lines and arcs.

use bevy::math::DVec2;

use super::{Pointer, Tool, ToolState};
use crate::editor::{
    schema::Kind,
    shapes::{self, Piece, Route, arc_through, smooth},
    text::{Document, Refusal},
};

/// A click within this many pixels of a point is on it.
const ON: f64 = 6.0;

impl ToolState {
    pub fn is_drawing(&self) -> bool {
        !self.pieces.is_empty()
    }

    /// The line so far, as a click here would leave it.
    pub fn sketch(&self, pointer: Pointer) -> Vec<Piece> {
        let (mut pieces, to) = (self.pieces.clone(), self.snap(pointer, &[]));
        let is_on = |point: DVec2| point == to || point.distance(pointer.at) <= ON * pointer.pixel;
        let route = Route::from_iter(pieces.clone());
        match (&mut pieces[..], route.legs().last()) {
            ([Piece::Move(from), last], _) if self.tool == Tool::Arc => {
                *last = arc_through(*from, to, last.end().unwrap_or(to))
            }
            (_, Some((_, [_, end]))) if is_on(end) => {}
            ([Piece::Move(start), rest @ ..], _)
                if pointer.shift != self.is_smooth && self.tool != Tool::Arc =>
            {
                let closing = Some(*start).filter(|&start| is_on(start) && rest.len() > 1);
                pieces.push(Piece::Cubic([closing.unwrap_or(to); 3]));
                pieces.extend(closing.map(|_| Piece::Close));
            }
            ([Piece::Move(start), _, _, ..], _) if is_on(*start) => pieces.push(Piece::Close),
            ([], _) => pieces.push(Piece::Move(to)),
            _ => pieces.push(Piece::Line(to)),
        }
        smooth(&mut pieces);
        pieces
    }

    /// Adds a point to the line. A second click on its last point ends it, and so does one on its
    /// first.
    pub(super) fn draw(
        &mut self,
        document: &mut Document,
        pointer: Pointer,
    ) -> Result<(), Refusal> {
        let before = self.pieces.len();
        self.pieces = self.sketch(pointer);
        let is_done = self.pieces.len() == before || self.pieces.last() == Some(&Piece::Close);
        let is_enough =
            before > 1 || matches!(self.tool, Tool::Pen(kind) if fewest_points(kind) == 1);
        if is_done && is_enough { self.finish_line(document) } else { Ok(()) }
    }

    pub(super) fn finish_line(&mut self, document: &mut Document) -> Result<(), Refusal> {
        let kind = if let Tool::Pen(kind) = self.tool { Some(kind) } else { Kind::named("wall") };
        if kind.is_some_and(Kind::is_loop) && self.pieces.len() == 2 {
            return Err(Refusal::TooFewPoints);
        }
        smooth(&mut self.pieces);
        if let Some(kind) = kind.filter(|&kind| self.pieces.len() >= fewest_points(kind)) {
            let (snapshot, item) = shapes::draw(document.snapshot(), kind, &self.pieces)?;
            self.adopt(document, snapshot, [item]);
        }
        self.take_up(Tool::Select);
        Ok(())
    }
}

/// The fewest points that make an item. One is enough for a kind that can have a place instead of a
/// line.
fn fewest_points(kind: Kind) -> usize {
    if kind.field("at").is_some() { 1 } else { 2 }
}
