//! The smooth curve through some points.

use bevy::math::DVec2;

use super::{Piece, Route};
use crate::format::literal::rounded;

/// A handle is sized for a chord of at most this many times the shorter of the two that meet there.
const REACH: f64 = 1.3;

/// Sets the handles of every cubic piece of a line. Two that meet share a tangent, and one that meets a
/// straight piece goes on in its direction.
pub(crate) fn smooth(pieces: &mut [Piece]) {
    let route = Route::from_iter(pieces.iter().copied());
    let legs = route.legs().enumerate().filter(|(_, (_, [from, to]))| from != to);
    let legs = Vec::from_iter(
        legs.map(|(index, (piece, ends))| (index, matches!(piece, Piece::Cubic(_)), ends)),
    );
    let (count, is_closed) = (legs.len(), pieces.last() == Some(&Piece::Close));
    // The tangent where one leg ends and the next starts, and the longest chord that it may shape.
    let tangent = |before: usize, after: usize| {
        let [(_, was_curved, [a, b]), (_, is_curved, [_, c])] = [legs[before], legs[after]];
        let (into, out) = (b - a, c - b);
        match (was_curved, is_curved) {
            (false, _) => into,
            (_, false) => out,
            _ => into * out.length_squared() + out * into.length_squared(),
        }
        .try_normalize()
        .zip(Some(REACH * into.length().min(out.length())))
    };
    for (place, &(index, _, [from, to])) in legs.iter().enumerate().filter(|(_, leg)| leg.1) {
        let (chord, length) = (to - from).normalize_and_length();
        let start =
            (place > 0 || is_closed).then(|| tangent((place + count - 1) % count, place)).flatten();
        let end =
            (place + 1 < count || is_closed).then(|| tangent(place, (place + 1) % count)).flatten();
        // A free end straightens out.
        let free = |other: Option<(DVec2, f64)>| {
            (other.map_or(chord, |(way, _)| (3.0 * chord - way).normalize()), length)
        };
        // A long piece beside a short one would overshoot with its whole handle.
        let handle = |(way, most): (DVec2, f64)| {
            way * length.min(most) * 2.0 / (3.0 * (1.0 + way.dot(chord).max(0.0)))
        };
        let handles =
            [from + handle(start.unwrap_or(free(end))), to - handle(end.unwrap_or(free(start)))];
        let [first, second] = handles.map(|place| place.map(|coordinate| rounded(coordinate, 1)));
        pieces[index] = Piece::Cubic([first, second, to]);
    }
}
