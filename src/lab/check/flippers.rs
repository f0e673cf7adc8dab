//! Flippers that sweep through walls.

use super::{
    Defect, Findings, place,
    walls::{Walls, bat},
};
use crate::physics::Flipper;

/// The least overlap that is reported, in mm.
const DEPTH: f64 = 0.2;
/// The inlane may run into a flipper within this many base radii of its pivot.
const PIVOT_RADII: f64 = 2.0;
const STEPS: u32 = 100;

pub(super) fn find(findings: &mut Findings, walls: &Walls) {
    let layer = findings.layer;
    for (part, flipper) in
        findings.level.parts_of::<Flipper>().filter(|(part, _)| part.layers.on == layer)
    {
        let mut named = Vec::new();
        for index in walls.near(flipper.pivot, flipper.pivot, flipper.bat().reach()) {
            let (wall, other) = walls.all[index];
            let angle = |step| {
                flipper.rest_angle
                    + flipper.sense() * flipper.stroke() * f64::from(step) / f64::from(STEPS)
            };
            let mut pieces = (0..=STEPS).flat_map(|step| bat(flipper, angle(step)));
            if named.contains(&&other.id) || walls.gap(index, flipper.pivot) > flipper.bat().reach()
            {
                continue;
            }
            let clash = pieces.find_map(|piece| {
                // A wall that runs along the bat is nearest to it all the way, so the tip is tried too.
                let pairs = [
                    piece.bridge(&wall),
                    (piece.end(), wall.nearest(piece.end())),
                    (piece.nearest(wall.end()), wall.end()),
                    (piece.nearest(wall.start), wall.start),
                ];
                pairs.into_iter().find(|(here, there)| {
                    here.distance(*there) < piece.radius + wall.radius - DEPTH
                        && there.distance(flipper.pivot)
                            > PIVOT_RADII * flipper.base_radius + wall.radius
                })
            });
            if let Some((_, at)) =
                clash.filter(|&(_, at)| !findings.has(Defect::FlipperClash, at, 0.0))
            {
                named.push(&other.id);
                let cause = format!(
                    "`{}` sweeps through {} at {}",
                    part.id,
                    findings.names(&[other]),
                    place(at)
                );
                findings.add_at(
                    Defect::FlipperClash,
                    at,
                    &[part, other],
                    cause,
                    "move one of them, or shorten the flipper or its stroke",
                );
            }
        }
    }
}
