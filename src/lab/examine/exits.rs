//! Saucers that cannot deliver a ball.

use super::{Defect, Findings, place};
use crate::{geometry::FreeSpace, parts::Saucer};

pub(super) fn find(findings: &mut Findings, space: &FreeSpace) {
    let (level, layer) = (findings.level, findings.layer);
    for (part, saucer) in level.parts_of::<Saucer>().filter(|(part, _)| part.layers.exit == layer) {
        let is_blocked = |&exit: &_| {
            !space.is_clear(exit) || exit != exit.clamp(Default::default(), level.size())
        };
        if let Some(exit) = saucer.exit.filter(is_blocked)
            && !findings.has(Defect::BlockedExit, exit, 0.0)
        {
            let cause = format!(
                "`{}` has its exit at {}, where there is no room for the ball",
                part.id,
                place(exit)
            );
            let help = "put `exit` on the table, at least a ball's radius from every wall";
            findings.add_at(Defect::BlockedExit, exit, &[part], cause, help);
        }
    }
}
