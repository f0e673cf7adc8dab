//! Ramps and saucers that leave a ball where there is no room for it.

use super::{Defect, Findings, place, walls::Walls};
use crate::{
    geometry::tolerance::LINEAR_SLOP,
    parts::{Ramp, exit_of},
};

/// Examines the ramps and saucers that lead to the current layer.
pub(super) fn find(findings: &mut Findings) {
    let (level, layer) = (findings.level, findings.layer);
    let (radius, mut walls) = (level.settings().ball_radius, None);
    for part in level.parts().iter().filter(|part| part.layers.exit == layer) {
        let Some(exit) = exit_of(part) else { continue };
        let walls = walls.get_or_insert_with(|| {
            Walls::new(level, layer, |other| level.rules().is_fixed(other), true)
        });
        let inset = (radius - LINEAR_SLOP).min(level.size().min_element() / 2.0);
        let is_on_table =
            exit.min_element() >= inset && (level.size() - exit).min_element() >= inset;
        if is_on_table && walls.is_clear(exit, radius - LINEAR_SLOP) {
            continue;
        }
        let (id, at) = (&part.id, place(exit));
        let (defect, cause, help) = match part.is::<Ramp>() {
            true => (
                Defect::BlockedRamp,
                format!("`{id}` drops the ball at {at}, where there is no room for it"),
                "end it over the middle of a lane",
            ),
            false => (
                Defect::BlockedExit,
                format!("`{id}` has its exit at {at}, where there is no room for the ball"),
                "put its exit on the table, at least a ball's radius from every wall",
            ),
        };
        if !findings.has(defect, exit, 0.0) {
            findings.add_at(defect, exit, &[part], cause, help);
        }
    }
}
