//! Sweeps every delivery of a table, on several threads.

use std::{
    num::NonZeroUsize,
    sync::atomic::{AtomicUsize, Ordering},
};

use super::{
    bench::Bench,
    delivery::Delivery,
    flip::Shot,
    map::ShotMap,
    plunge::{PlungeWindow, pulls},
    situation::Situation,
    sweep::Following,
};
use crate::{
    format::{error::require_id, ids::ModeId},
    lab::threads::{all_cores, share_out},
    level::{Level, PartId},
    parts::{
        Target,
        kind::{Part, Switching},
    },
    physics::Flipper,
};

/// The ms between the flips of a [`Fan`].
const FAN_MS: f64 = 4.0;
/// The flips or plunges that a thread takes at a time.
const BATCH: usize = 48;
/// In a survey, at least one flip in so many is followed to its return.
pub(super) const FOLLOWED: Following = Following::OneIn(5);

/// The shots of one flipper.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fan {
    /// The flipper.
    pub flipper: PartId,
    /// Its shots, feed by feed, from the earliest flip to the latest. They are 4 ms apart.
    pub shots: Vec<Shot>,
    /// The same flips once the targets that can go down have done so. It is empty if none can.
    pub(crate) cleared: Vec<Shot>,
}

/// The fan of each of a level's flippers as a game starts. It is quicker than a [`ShotSurvey`], and is
/// what an [`Autoplayer`](crate::lab::Autoplayer) aims by.
pub fn fans(level: &Level) -> Vec<Fan> {
    fans_on(level, all_cores())
}

pub(crate) fn fans_on(level: &Level, threads: NonZeroUsize) -> Vec<Fan> {
    let situation = Situation::at_start(level, |_| {});
    let mut bench = Bench::new(&situation);
    let (deliveries, step) = (bench.deliveries(threads), bench.ticks_in_ms(FAN_MS));
    let sweep = |situation: &Situation| {
        sweep_all(situation, &deliveries, (step, Following::None), threads, &|_| {})
    };
    let goes_down = |part: &&Part| {
        part.drops() || (part.is::<Target>() && level.rules().switched.contains(&part.id))
    };
    let down = level.parts().iter().filter(goes_down).map(|part| (part.id.clone(), false));
    let (down, sweeps) = (Vec::from_iter(down), sweep(&situation));
    let cleared =
        if down.is_empty() { Vec::new() } else { sweep(&Situation::with(level, &[], &down)) };
    let fan = |flipper: &PartId| {
        let own = |sweeps: &[Vec<Shot>]| {
            let all = deliveries.iter().zip(sweeps);
            let own = all.filter(|(delivery, _)| delivery.flipper == *flipper);
            own.flat_map(|(_, sweep)| sweep).cloned().collect()
        };
        Fan { flipper: flipper.clone(), shots: own(&sweeps), cleared: own(&cleared) }
    };
    level.parts_of::<Flipper>().map(|(part, _)| fan(&part.id)).collect()
}

/// Which shots of a table are to be mapped, and in what state. The result does not depend on `threads`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ShotSurvey {
    /// The ids of the modes that are started first.
    pub modes: Vec<String>,
    /// The ids of the parts that are then turned on.
    pub on: Vec<String>,
    /// The ids of the parts that are then turned off.
    pub off: Vec<String>,
    /// The id of the only flipper that is tried. The plunger is then left out.
    pub flipper: Option<String>,
    /// The only feed that is tried: `cradle`, or a part's id. The plunger is then left out.
    pub feed: Option<String>,
    /// How many flips are played at once.
    pub threads: NonZeroUsize,
}

/// A [`ShotSurvey`] names something that the level does not have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SurveyError(String);

impl Default for ShotSurvey {
    /// Every shot as a game starts, on every core.
    fn default() -> Self {
        Self {
            modes: Vec::new(),
            on: Vec::new(),
            off: Vec::new(),
            flipper: None,
            feed: None,
            threads: all_cores(),
        }
    }
}

impl ShotSurvey {
    /// Plays flips and plunges that are a ms apart. `progress` is told how many have been played, and
    /// how many there are in all.
    ///
    /// # Errors
    ///
    /// If the level lacks a mode, a part, a flipper or a feed that is named.
    pub fn run(
        &self,
        level: &Level,
        progress: impl Fn(usize, usize) + Sync,
    ) -> Result<ShotMap, SurveyError> {
        let (situation, all) = self.deliveries(level)?;
        let flippers = level.parts_of::<Flipper>().map(|(part, _)| &part.id);
        let unfed = flippers
            .filter(|&id| all.iter().all(|delivery| delivery.flipper != *id))
            .cloned()
            .collect();
        let (deliveries, step) = (self.chosen(all)?, level.settings().ticks_in(0.001).max(1));
        let pulls = if self.flipper.is_none() && self.feed.is_none() {
            pulls(&situation.level)
        } else {
            Vec::new()
        };

        let flips = deliveries
            .iter()
            .map(|delivery| delivery.presses.clone().step_by(step as usize).count());
        let (total, done) = (flips.sum::<usize>() + pulls.len(), AtomicUsize::new(0));
        let advance = |more: usize| progress(done.fetch_add(more, Ordering::Relaxed) + more, total);
        let sweeps = sweep_all(&situation, &deliveries, (step, FOLLOWED), self.threads, &advance);
        let batches = Vec::from_iter(pulls.chunks(BATCH));
        let firsts = share_out(
            &batches,
            self.threads,
            || Bench::new(&situation),
            |bench, pulls| {
                let firsts = bench.plunge(pulls);
                advance(pulls.len());
                firsts
            },
        );
        let plunger = PlungeWindow::all(&situation.level, &firsts.concat());
        Ok(ShotMap::new(level, deliveries.into_iter().zip(sweeps).collect(), plunger, unfed))
    }

    /// This survey, narrowed to the first flipper and feed that it has.
    pub(crate) fn narrowed(&self, level: &Level) -> Result<Self, SurveyError> {
        let first = self.chosen(self.deliveries(level)?.1)?.into_iter().next();
        let first = first.ok_or_else(|| SurveyError("no ball comes to any flipper".into()))?;
        Ok(Self { flipper: Some(first.flipper.0), feed: Some(first.feed.into()), ..self.clone() })
    }

    fn deliveries(&self, level: &Level) -> Result<(Situation, Vec<Delivery>), SurveyError> {
        let flippers = level.parts_of::<Flipper>().map(|(part, _)| part.id.as_str());
        let flippers = Vec::from_iter(flippers);
        self.flipper.iter().try_for_each(|id| require(id, "flipper", &flippers))?;
        let situation = self.situation(level)?;
        let deliveries = Bench::new(&situation).deliveries(self.threads);
        Ok((situation, deliveries))
    }

    fn situation(&self, level: &Level) -> Result<Situation, SurveyError> {
        let modes = Vec::from_iter(level.rules().modes.iter().map(|mode| mode.id.0.as_str()));
        self.modes.iter().try_for_each(|id| require(id, "mode", &modes))?;
        let mut switches = Vec::new();
        for (ids, is_on) in [(&self.off, false), (&self.on, true)] {
            for id in ids {
                switches.extend(switchable(level, id)?.into_iter().map(|part| (part, is_on)));
            }
        }
        let modes = Vec::from_iter(self.modes.iter().cloned().map(ModeId));
        Ok(Situation::with(level, &modes, &switches))
    }

    /// The deliveries of the flipper and the feed that are asked for.
    fn chosen(&self, mut deliveries: Vec<Delivery>) -> Result<Vec<Delivery>, SurveyError> {
        deliveries
            .retain(|delivery| self.flipper.as_ref().is_none_or(|id| *id == delivery.flipper.0));
        if let Some(feed) = &self.feed {
            let mut feeds =
                Vec::from_iter(deliveries.iter().map(|delivery| delivery.feed.to_string()));
            feeds.sort();
            feeds.dedup();
            require(feed, "feed", &Vec::from_iter(feeds.iter().map(String::as_str)))?;
            deliveries.retain(|delivery| delivery.feed.to_string() == *feed);
        }
        Ok(deliveries)
    }
}

fn require(id: &str, what: &str, known: &[&str]) -> Result<(), SurveyError> {
    require_id(id, what, known.iter().copied()).map_err(SurveyError)
}

/// The parts that an id stands for. That of a row, or of twins with no sides, stands for them all.
fn switchable(level: &Level, id: &str) -> Result<Vec<PartId>, SurveyError> {
    let parts = level.parts().iter().filter(|part| part.kind.switching() != Switching::Lights);
    let ids = Vec::from_iter(parts.map(|part| part.id.as_str()));
    let is_named = |own: &&str| {
        let stem = own
            .rsplit_once('-')
            .filter(|(_, place)| place.parse::<u8>().is_ok())
            .map_or(*own, |(row, _)| row);
        *own == id || stem == id || stem.strip_suffix("-mirrored") == Some(id)
    };
    let named = Vec::from_iter(ids.iter().copied().filter(is_named).map(|own| PartId(own.into())));
    if named.is_empty() {
        require(id, "part to switch with the id", &ids)?;
    }
    Ok(named)
}

/// The sweep of each delivery, with flips that are `step` ticks apart.
fn sweep_all(
    situation: &Situation,
    deliveries: &[Delivery],
    (step, following): (u64, Following),
    threads: NonZeroUsize,
    advance: &(dyn Fn(usize) + Sync),
) -> Vec<Vec<Shot>> {
    let batches = deliveries.iter().enumerate().flat_map(|(index, delivery)| {
        let presses = Vec::from_iter(delivery.presses.clone().step_by(step as usize));
        Vec::from_iter(presses.chunks(BATCH).map(|batch| (index, batch.to_vec())))
    });
    let batches = Vec::from_iter(batches);
    let swept = share_out(
        &batches,
        threads,
        || Bench::new(situation),
        |bench, (index, presses)| {
            let shots = bench.sweep(&deliveries[*index], presses.iter().copied(), following);
            advance(presses.len());
            shots
        },
    );
    let mut sweeps = vec![Vec::new(); deliveries.len()];
    batches.iter().zip(swept).for_each(|((index, _), shots)| sweeps[*index].extend(shots));
    sweeps
}
