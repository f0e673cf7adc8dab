//! An SVG path as pieces whose points can be moved.

use std::f64::consts::PI;

use bevy::math::DVec2;

use super::{short, written::Written};
use crate::{
    format::literal::rounded,
    geometry::{Arc, direction},
};

/// An arc that would bulge by less than this share of its chord is given that much.
const FLATTEST: f64 = 1e-3;

#[derive(Clone, Debug, Default)]
pub(crate) struct Route {
    /// The pieces, each with its original text unless it is new.
    pub(super) pieces: Vec<(Piece, Option<Written>)>,
    /// The blanks that end the text.
    pub(super) tail: String,
}

/// One command, in places on the table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Piece {
    Move(DVec2),
    Line(DVec2),
    Quadratic([DVec2; 2]),
    Cubic([DVec2; 3]),
    Arc { radii: DVec2, tilt: f64, large: bool, clockwise: bool, to: DVec2 },
    Close,
}

impl Piece {
    /// The piece's control points, and then its end.
    pub fn points(&mut self) -> &mut [DVec2] {
        match self {
            Self::Move(to) | Self::Line(to) | Self::Arc { to, .. } => std::slice::from_mut(to),
            Self::Quadratic(points) => points,
            Self::Cubic(points) => points,
            Self::Close => &mut [],
        }
    }

    pub fn end(mut self) -> Option<DVec2> {
        self.points().last().copied()
    }

    fn arc(self, from: DVec2) -> Option<Arc> {
        let Self::Arc { radii, tilt, large, clockwise, to } = self else { return None };
        Arc::new([from, to], radii.abs(), tilt, large, clockwise)
    }

    /// The point a share of the way along it.
    pub fn at(self, [from, to]: [DVec2; 2], share: f64) -> DVec2 {
        match self {
            Self::Quadratic(_) | Self::Cubic(_) => {
                self.split([from, to], share)[0].end().unwrap_or(to)
            }
            _ => self.arc(from).map_or(from.lerp(to, share), |arc| arc.at(share)),
        }
    }

    /// Two pieces that make the same line.
    pub(super) fn split(self, [from, to]: [DVec2; 2], share: f64) -> [Self; 2] {
        let between = |a: DVec2, b: DVec2| a.lerp(b, share);
        match (self, self.arc(from)) {
            (Self::Quadratic([handle, _]), _) => {
                let (a, b) = (between(from, handle), between(handle, to));
                [Self::Quadratic([a, between(a, b)]), Self::Quadratic([b, to])]
            }
            (Self::Cubic([first, second, _]), _) => {
                let (a, b, c) = (between(from, first), between(first, second), between(second, to));
                let (ab, bc) = (between(a, b), between(b, c));
                [Self::Cubic([a, ab, between(ab, bc)]), Self::Cubic([bc, c, to])]
            }
            (Self::Arc { tilt, clockwise, .. }, Some(arc)) => {
                [(share, arc.at(share)), (1.0 - share, to)].map(|(share, to)| {
                    let large = arc.turn.abs() * share > PI;
                    Self::Arc { radii: short(arc.radii), tilt, large, clockwise, to }
                })
            }
            _ => [Self::Line(between(from, to)), self],
        }
    }

    /// An arc of the same shape of ellipse that passes through a point.
    pub(super) fn bent(self, from: DVec2, through: DVec2) -> Self {
        let Self::Arc { radii, tilt, to, .. } = self else { return self };
        let squash = Some(radii.y / radii.x).filter(|ratio| ratio.is_normal()).unwrap_or(1.0).abs();
        let round =
            |point: DVec2| direction(-tilt.to_radians()).rotate(point) / DVec2::new(1.0, squash);
        match arc_through(round(from), round(through), round(to)) {
            Self::Arc { radii, large, clockwise, .. } => {
                let radii = short(radii * DVec2::new(1.0, squash));
                Self::Arc { radii, tilt, large, clockwise, to }
            }
            _ => self,
        }
    }
}

/// The arc of a circle through three points.
pub(crate) fn arc_through(from: DVec2, through: DVec2, to: DVec2) -> Piece {
    let (back, on, chord) = (from - through, to - through, from.distance(to));
    let across = back.perp_dot(on);
    let sine = (across.abs() / (back.length() * on.length())).max(4.0 * FLATTEST);
    let radii = DVec2::splat(rounded(chord / (2.0 * sine), 3));
    // No circle passes through a point that is in line with the ends and not between them.
    let large = back.dot(on) > 0.0 && sine > 4.0 * FLATTEST;
    if chord == 0.0 {
        return Piece::Line(to);
    }
    Piece::Arc { radii, tilt: 0.0, large, clockwise: across < 0.0, to }
}

impl FromIterator<Piece> for Route {
    fn from_iter<I: IntoIterator<Item = Piece>>(pieces: I) -> Self {
        Self {
            pieces: pieces.into_iter().map(|piece| (piece, None)).collect(),
            tail: String::new(),
        }
    }
}

impl Route {
    /// Each piece with where it starts and ends.
    pub fn legs(&self) -> impl Iterator<Item = (Piece, [DVec2; 2])> {
        self.pieces.iter().scan([DVec2::ZERO; 2], |[start, pen], &(piece, _)| {
            if let Piece::Move(to) = piece {
                (*start, *pen) = (to, to);
            }
            let to = piece.end().unwrap_or(*start);
            Some((piece, [std::mem::replace(pen, to), to]))
        })
    }

    /// Moves every point. `flips` says that `map` is a reflection in an upright line.
    pub(super) fn map(&mut self, map: impl Fn(DVec2) -> DVec2, flips: bool) {
        for (piece, _) in &mut self.pieces {
            piece.points().iter_mut().for_each(|point| *point = map(*point));
            if let (Piece::Arc { tilt, clockwise, .. }, true) = (piece, flips) {
                (*tilt, *clockwise) = (0.0 - *tilt, !*clockwise);
            }
        }
    }

    /// Turns and scales the ellipse of each arc.
    pub(super) fn reshape_arcs(&mut self, degrees: f64, scale: f64) {
        for (piece, _) in &mut self.pieces {
            if let Piece::Arc { radii, tilt, .. } = piece {
                *tilt = if radii.x == radii.y { *tilt } else { (*tilt + degrees) % 360.0 };
                *radii = short(*radii * scale);
            }
        }
    }

    /// Moves one of a piece's points. A corner takes the handles of its cubic curves along.
    pub(super) fn drag(&mut self, index: usize, point: usize, to: DVec2) {
        let Some((piece, _)) = self.pieces.get_mut(index) else { return };
        let (is_cubic, points) = (matches!(piece, Piece::Cubic(_)), piece.points());
        let Some(by) = points.get_mut(point).map(|place| to - std::mem::replace(place, to)) else {
            return;
        };
        if point + 1 == points.len() {
            if is_cubic {
                points[1] += by;
            }
            if let Some((Piece::Cubic([first, ..]), _)) = self.pieces.get_mut(index + 1) {
                *first += by;
            }
        }
    }

    /// Cuts a piece in two.
    pub(super) fn split(&mut self, index: usize, share: f64) {
        let Some((piece, ends)) = self.legs().nth(index) else { return };
        let [mut first, mut second] = piece.split(ends, share);
        let handles = second.points().split_last_mut().map_or(&mut [][..], |(_, handles)| handles);
        first.points().iter_mut().chain(handles).for_each(|point| *point = short(*point));
        self.pieces[index].0 = second;
        self.pieces.insert(index, (first, None));
    }

    /// Removes the end of a piece. Returns whether the path still has a point.
    pub(super) fn remove(&mut self, index: usize) -> bool {
        let (removed, _) = self.pieces.remove(index);
        match (removed, self.pieces.get(index).map(|(next, _)| next.end())) {
            (Piece::Move(_), Some(Some(start))) => self.pieces[index].0 = Piece::Move(start),
            (Piece::Move(_), Some(None)) => drop(self.pieces.remove(index)),
            _ => {}
        }
        matches!(self.pieces.first(), Some((Piece::Move(_), _)))
    }
}
