//! A window as the lines and the words of a picture.

use super::{flip::Shot, window::Window};
use crate::{geometry::Polyline, level::picture::shots::DrawnShot};

/// A return is drawn if at least this share of the made shots take it.
const USUAL: f64 = 2.0 / 3.0;

/// Draws a window by the flip that is nearest to its middle and has its usual return.
pub(crate) fn drawn(window: &Window, sweep: &[Shot]) -> Option<DrawnShot> {
    let (flips, usual) = (window.flips(sweep), window.usual_return());
    let is_usual =
        |shot: &Shot| shot.sequel.as_ref().map(|sequel| &sequel.to) == usual.map(|(to, _)| to);
    let rank =
        |&(place, shot): &(usize, &&Shot)| (!is_usual(shot), place.abs_diff(flips.len() / 2));
    let (_, shot) = flips.iter().enumerate().min_by_key(rank)?;
    let hit = shot.hits.iter().position(|part| *part == window.part)?;
    let (out, rest) = shot.path.split_at(shot.hit_points[hit]);
    let sequel = shot.sequel.as_ref().filter(|_| usual.is_some_and(|(_, share)| share >= USUAL));
    let back = sequel
        .map(|sequel| out.last().into_iter().chain(rest).chain(&sequel.path).copied().collect());
    Some(DrawnShot {
        name: window.part.to_string(),
        window_ms: window.window_ms,
        outcome: usual
            .map(|(to, share)| format!("{:.0}% to {to}", 100.0 * share))
            .unwrap_or_default(),
        out: Polyline::new(out.into(), false),
        back: Polyline::new(back.unwrap_or_default(), false),
    })
}
