//! Every shot of a table.

use serde::Serialize;

use super::{
    delivery::{Delivery, Feed},
    flip::Shot,
    plunge::PlungeWindow,
    window::Window,
};
use crate::{
    level::{Level, PartId},
    physics::Flipper,
};

/// A run of flips that hit nothing is a blind spot if it lasts for this many ms.
const LEAST_BLIND_MS: u64 = 10;

/// What a [`ShotSurvey`](super::ShotSurvey) found. It serialises as `pinball shots --json` prints it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ShotMap {
    /// The level's name.
    pub level: String,
    /// How many moments a flip was tried at.
    pub flips: usize,
    /// A row for each flipper, feed and scoring part that is reached directly. The rows of one feed are
    /// together, from the earliest press.
    pub shots: Vec<Window>,
    /// The stretches of each flipper from which the ball hits nothing on its way up.
    pub blind_spots: Vec<BlindSpot>,
    /// The plunger's shots, from the shortest pull.
    pub plunger: Vec<PlungeWindow>,
    /// The scoring parts that none of the flips reaches directly.
    pub unreached: Vec<PartId>,
    /// The flippers that no ball was found to come to, or whose coils are off.
    pub unfed: Vec<PartId>,
    /// The flips that the rows are made from.
    #[serde(skip)]
    pub(crate) sweeps: Vec<(Delivery, Vec<Shot>)>,
}

/// A run of flips that hit no scoring part on the way up.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BlindSpot {
    /// The flipper.
    pub flipper: PartId,
    /// Where the ball comes to it from.
    pub feed: Feed,
    /// How long the run lasts.
    pub ms: u64,
    /// How far along the resting bat the ball is at its first and its last press, in mm from the pivot.
    pub along_mm: [i64; 2],
}

impl ShotMap {
    pub(super) fn new(
        level: &Level,
        sweeps: Vec<(Delivery, Vec<Shot>)>,
        plunger: Vec<PlungeWindow>,
        unfed: Vec<PartId>,
    ) -> Self {
        let windows = |(delivery, sweep): &(Delivery, Vec<Shot>)| {
            Window::all(&delivery.flipper, sweep, &level.settings())
        };
        let shots = Vec::from_iter(sweeps.iter().flat_map(windows));
        let scoring = level.parts().iter().filter(|part| part.score.is_some()).map(|part| &part.id);
        let mut unreached = Vec::from_iter(
            scoring.filter(|&id| shots.iter().all(|shot| shot.part != *id)).cloned(),
        );
        unreached.dedup();
        Self {
            level: level.name().into(),
            flips: sweeps.iter().map(|(_, sweep)| sweep.len()).sum(),
            shots,
            blind_spots: sweeps
                .iter()
                .flat_map(|(delivery, sweep)| blind_spots(level, delivery, sweep))
                .collect(),
            plunger,
            unreached,
            unfed,
            sweeps,
        }
    }
}

fn blind_spots(level: &Level, delivery: &Delivery, sweep: &[Shot]) -> Vec<BlindSpot> {
    let flipper = level.part(&delivery.flipper).and_then(|part| part.get::<Flipper>());
    let on_bat = 0.0..flipper.map_or(0.0, |flipper| flipper.length);
    let hits_something =
        |shot: &Shot| shot.aimed > 0 || shot.later_phases.iter().any(|later| later.aimed > 0);
    let runs = sweep.split(|shot| hits_something(shot) || !on_bat.contains(&shot.along));
    let spots = runs.filter_map(|run| {
        let [first, second, .., last] = run else { return None };
        let ticks = last.press + second.press - 2 * first.press;
        Some(BlindSpot {
            flipper: delivery.flipper.clone(),
            feed: delivery.feed.clone(),
            ms: (1000.0 * ticks as f64 * level.settings().tick_seconds()).round() as u64,
            along_mm: [first, last].map(|shot| shot.along.round() as i64),
        })
    });
    spots.filter(|spot| spot.ms >= LEAST_BLIND_MS).collect()
}
