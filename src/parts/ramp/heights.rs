//! How high a ramp is along its length. Ramps that fork or join have one height where they meet, so
//! no way round them ends higher or lower than it began.

use std::sync::Arc;

use super::Ramp;
use crate::{geometry::Capsule, parts::kind::prelude::*};

/// The share of a ramp's length that climbs from its mouth.
pub(super) const CLIMB: f64 = 0.3;
/// The share of its rise that the rest falls by, so that no ball stops on a stretch across the table.
pub(super) const FALL: f64 = 0.6;

/// Heights that change by less than this many mm have settled.
const SETTLED: f64 = 1e-9;

/// A ramp's height, in mm, at some shares of its length from 0 to 1. It is straight between them.
pub(super) struct Profile(Vec<(f64, f64)>);

impl Profile {
    pub fn at(&self, share: f64) -> f64 {
        let next = self.0.partition_point(|&(knot, _)| knot <= share).clamp(1, self.0.len() - 1);
        let [(from, low), (to, high)] = [self.0[next - 1], self.0[next]];
        low.lerp(high, (share - from) / (to - from))
    }

    /// The shares of the length, short of the ends, at which the slope changes.
    pub fn bends(&self) -> impl Iterator<Item = f64> {
        self.0[1..self.0.len() - 1].iter().map(|&(share, _)| share)
    }
}

impl Ramp {
    pub(super) fn profile(&self) -> Profile {
        self.profile_between(self.heights)
    }

    /// Its profile, if its start and its end are at these heights.
    fn profile_between(&self, [start, end]: [f64; 2]) -> Profile {
        let steps = self.shape.len();
        let shaped = (1..steps).map(|step| (step as f64 / steps as f64, self.shape[step - 1]));
        let crest = self.mouth.as_ref().filter(|_| steps == 0).map(|_| (CLIMB, self.rise));
        Profile([(0.0, start)].into_iter().chain(shaped).chain(crest).chain([(1.0, end)]).collect())
    }

    /// The height of its end, if it starts at this one and joins no higher ramp.
    fn own_end(&self, start: f64) -> f64 {
        let top = if self.mouth.is_some() { self.rise } else { start };
        self.shape.last().copied().unwrap_or(top - FALL * self.rise)
    }

    /// The share of its length at which it is nearest to a place.
    fn share_at(&self, at: DVec2) -> f64 {
        let (nearest, _) = self.middle.nearest_segment(at);
        let pieces = self.middle.segments().take(nearest + 1).map(|(a, b)| Capsule::new(a, b, 0.0));
        let lengths = pieces.enumerate().map(|(segment, piece)| match segment == nearest {
            true => piece.nearest(at).distance(piece.start),
            false => piece.length,
        });
        lengths.sum::<f64>() / self.middle.length()
    }
}

/// Gives each ramp its heights, once its layers are known. A branch starts at the height of the ramp
/// that it leaves, and a ramp ends no lower than one that it joins.
pub(in crate::parts) fn resolve(parts: &mut [Part]) {
    let ramps = parts.iter().enumerate().filter_map(|(index, part)| Some((index, part.get()?)));
    let ramps: Vec<(usize, &Ramp)> = ramps.collect();
    let junction = |layer: Layer, at: DVec2| {
        let other =
            ramps.iter().position(|&(index, ramp)| ramp.has(parts[index].layers.own, layer))?;
        Some((other, ramps[other].1.share_at(at)))
    };
    let junctions = Vec::from_iter(ramps.iter().map(|&(index, ramp)| {
        let layers = parts[index].layers;
        [junction(layers.on, ramp.middle()), junction(layers.exit, ramp.end())]
    }));

    // Ramps may lead onto each other in a ring. Each pass only raises heights, up to the greatest rise.
    let mut heights = vec![[0.0; 2]; ramps.len()];
    for _ in 0..ramps.len() + 1000 {
        let mut has_risen = false;
        for (own, (_, ramp)) in ramps.iter().enumerate() {
            let height_at = |(other, share): (usize, f64)| {
                ramps[other].1.profile_between(heights[other]).at(share)
            };
            let [start, joined] = junctions[own].map(|junction| junction.map_or(0.0, height_at));
            let end = joined.max(ramp.own_end(start));
            has_risen |= start > heights[own][0] + SETTLED || end > heights[own][1] + SETTLED;
            heights[own] = [start, end];
        }
        if !has_risen {
            break;
        }
    }
    let resolved = ramps
        .iter()
        .zip(heights)
        .map(|(&(index, ramp), heights)| (index, Ramp { heights, ..ramp.clone() }));
    for (index, ramp) in Vec::from_iter(resolved) {
        parts[index].kind = Arc::new(ramp);
    }
}
