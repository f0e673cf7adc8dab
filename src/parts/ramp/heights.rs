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

/// A ramp's height, in mm, at each share of its length.
#[derive(Clone, Copy)]
pub(super) struct Profile {
    start: f64,
    /// The height of the crest. A branch has none.
    crest: Option<f64>,
    end: f64,
}

impl Profile {
    pub fn at(self, share: f64) -> f64 {
        match self.crest {
            Some(crest) if share < CLIMB => self.start.lerp(crest, share / CLIMB),
            Some(crest) => crest.lerp(self.end, (share - CLIMB) / (1.0 - CLIMB)),
            None => self.start.lerp(self.end, share),
        }
    }
}

impl Ramp {
    pub(super) fn profile(&self) -> Profile {
        let [start, end] = self.heights;
        Profile { start, crest: self.mouth.is_some().then_some(self.rise), end }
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
    let mut profiles = Vec::from_iter(ramps.iter().map(|(_, ramp)| ramp.profile()));
    for _ in 0..ramps.len() + 1000 {
        let mut has_risen = false;
        for (own, (_, ramp)) in ramps.iter().enumerate() {
            let [start, joined] = junctions[own]
                .map(|junction| junction.map_or(0.0, |(other, share)| profiles[other].at(share)));
            let old = profiles[own];
            let end = joined.max(old.crest.unwrap_or(start) - FALL * ramp.rise);
            has_risen |= start > old.start + SETTLED || end > old.end + SETTLED;
            profiles[own] = Profile { start, end, ..old };
        }
        if !has_risen {
            break;
        }
    }
    let resolved =
        ramps.iter().zip(profiles).map(|(&(index, ramp), Profile { start, end, .. })| {
            (index, Ramp { heights: [start, end], ..ramp.clone() })
        });
    for (index, ramp) in Vec::from_iter(resolved) {
        parts[index].kind = Arc::new(ramp);
    }
}
