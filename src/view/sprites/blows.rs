//! The latest hit on each part, for the pieces that recoil from one.

use bevy::{platform::collections::HashMap, prelude::*};

use super::{TableView, shows::Playing};
use crate::{
    parts::{cabinet::Fired, kind::Blow},
    physics::Hit,
    table::PartIndex,
};

/// A hit at this speed, in mm/s, or more has all of its effect.
const HARD: f64 = 1400.0;
/// A hit that is slower than this is only a ball rolling by.
const SOFT: f64 = 50.0;
/// The share of a blow's force that is shown with reduced flashing.
const CALM: f32 = 0.3;

/// The recent blows, by the number of their part, each with the time at which it landed.
#[derive(Resource, Default)]
pub(super) struct Blows(HashMap<usize, (f64, Blow)>);

impl Blows {
    pub fn on(&self, part: usize, now: f64) -> Option<Blow> {
        self.0.get(&part).map(|&(then, blow)| Blow { age: (now - then) as f32, ..blow })
    }
}

pub(super) fn note(
    (playing, view, parts): (Res<Playing>, Res<TableView>, Query<&PartIndex>),
    (mut hits, mut fired): (MessageReader<Hit>, MessageReader<Fired>),
    mut blows: ResMut<Blows>,
) {
    let (now, fired) = (playing.now, Vec::from_iter(fired.read().map(|fired| fired.part)));
    blows.0.retain(|_, (then, _)| (0.0..f64::from(Blow::LASTS)).contains(&(now - *then)));
    for hit in hits.read().filter(|hit| hit.speed > SOFT) {
        if let Ok(&PartIndex(part)) = parts.get(hit.other) {
            let shown = if view.reduced_flashing { CALM } else { 1.0 };
            let force = shown * (hit.speed / HARD).sqrt().min(1.0) as f32;
            let kick = shown * f32::from(fired.contains(&hit.other));
            blows.0.insert(
                part,
                (now, Blow { at: hit.point, push: -hit.normal, force, age: 0.0, kick }),
            );
        }
    }
}
