//! Gaps so near the ball's size that it wedges in them, or passes where it should not.

use super::{Defect, Findings, place, walls::Walls};
use crate::{geometry::Reach, parts::Gate};

/// A gap within this many mm of the ball's size is reported.
const NEARLY: f64 = 1.0;
/// The most gaps that are examined. Each costs a search of the walls round it.
const MOST_TRIED: usize = 200;

pub(super) fn find(findings: &mut Findings, reach: &Reach) {
    let radius = findings.level.settings().ball_radius;
    let walls = Walls::new(findings.level, findings.layer, |part| !part.is::<Gate>(), true);
    let mut judged = Vec::new();
    for (index, (capsule, _)) in walls.all.iter().enumerate() {
        let near = walls.near(capsule.start, capsule.end(), capsule.radius + 2.0 * radius + NEARLY);
        for neck in near.into_iter().flat_map(|other| walls.spans(index, other)) {
            let (at, width) = (neck.middle(), neck.width());
            let mut pair = neck.parts.map(|part| &part.id);
            pair.sort();
            // A long lane is one finding.
            let is_known = |&(other, place, is_found): &(_, bevy::math::DVec2, bool)| {
                other == pair && (is_found || place.distance(at) < radius)
            };
            if (width - 2.0 * radius).abs() > NEARLY + 1e-9
                || !walls.is_neck(&neck)
                || judged.iter().any(is_known)
                || findings.has(Defect::TightGap, at, radius)
            {
                continue;
            }
            let is_found = reach.comes_near(at, radius);
            judged.push((pair, at, is_found));
            if judged.len() > MOST_TRIED {
                let cause = format!(
                    "only the first {MOST_TRIED} gaps that are near the ball's size were examined"
                );
                return findings.omit(cause, "widen or close some of them");
            }
            if is_found {
                let (names, size) = (findings.names(&neck.parts), 2.0 * radius);
                let cause = format!(
                    "the gap at {} is {width:.1} mm, and the ball is {size} mm: see {names}",
                    place(at)
                );
                let help = format!(
                    "make it over {} mm to let the ball through, or under {} to stop it",
                    size + NEARLY,
                    size - NEARLY
                );
                findings.add_at(Defect::TightGap, at, &neck.parts, cause, &help);
            }
        }
    }
}
