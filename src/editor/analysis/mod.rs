//! All that is worked out from a document: its level, its picture, its faults and its shots. Each
//! is done on a thread of its own, so that none stalls a drag.

mod job;
mod painting;
mod problems;

use std::{num::NonZeroUsize, sync::Arc};

pub(super) use self::{
    job::Effort,
    painting::{Frame, Painting},
    problems::ListedProblem,
};
use self::{job::Job, painting::PaintRequest};
use super::{
    shapes::Pick,
    text::{Document, Revision, Snapshot},
    tools::{Throw, ToolState},
};
use crate::{
    lab::{self, Fan, Flight, Heat, Simulation},
    level::Level,
};

/// The heat map is of so many games, each cut off after so many seconds.
pub(super) const GAMES: u64 = 16;
const LONGEST_GAME: f64 = 120.0;

#[derive(Default)]
pub(super) struct Analysis {
    pub shows_all_fans: bool,
    pub shows_heat: bool,
    /// The last version that was a valid level, and what is wrong with the latest.
    valid: Option<LastValid>,
    errors: Vec<ListedProblem>,
    reading: Job<Revision, Result<LastValid, Vec<ListedProblem>>>,
    findings: Job<Revision, Vec<ListedProblem>>,
    fans: Job<Revision, Arc<[(Pick, Fan)]>>,
    heat: Job<Revision, Option<Arc<Heat>>>,
    flight: Job<(Revision, Throw), Flight>,
    painting: Job<PaintRequest, Painting>,
}

#[derive(Clone)]
struct LastValid {
    revision: Revision,
    snapshot: Snapshot,
    level: Level,
}

impl Analysis {
    /// Collects what has finished, and starts what is out of date.
    pub fn follow(
        &mut self,
        document: &Document,
        tools: &ToolState,
        frame: Option<Frame>,
        effort: Effort,
    ) {
        let (revision, snapshot) = (document.revision(), document.snapshot().clone());
        self.reading.want(Some(revision), effort, move || match Level::parse(snapshot.text()) {
            Ok(level) => Ok(LastValid { revision, snapshot, level }),
            Err(error) => Err(problems::of_error(&error, &snapshot)),
        });
        match self.reading.take() {
            Some(Ok(valid)) => (self.valid, self.errors) = (Some(valid), Vec::new()),
            Some(Err(errors)) => self.errors = errors,
            None => {}
        }
        if let Some(valid) = self.valid.clone() {
            self.study(valid, tools, frame, effort);
        }
    }

    fn study(&mut self, valid: LastValid, tools: &ToolState, frame: Option<Frame>, effort: Effort) {
        let (of, own) = (Some(valid.revision), valid.clone());
        self.findings.want(of, effort, move || problems::of_table(&own.level, &own.snapshot));

        let has_fan = |pick: &Pick| pick.item.kind.field("pivot").is_some();
        let fanned: Vec<_> = tools.selection.iter().copied().filter(has_fan).collect();
        let wants_fans = self.shows_all_fans || !fanned.is_empty();
        let own = valid.clone();
        self.fans.want(of.filter(|_| wants_fans), effort, move || fans(&own));

        let level = valid.level.clone();
        let wants_heat = self.shows_heat && effort == Effort::Full && !self.reading.is_behind();
        self.heat.want(of.filter(|_| wants_heat), effort, move || heat(&level));

        let (level, throw) = (valid.level.clone(), tools.throw);
        self.flight.want(of.zip(throw), Effort::Full, move || {
            throw.map(|it| lab::flight(&level, it.at, it.velocity)).unwrap_or_default()
        });

        let fans = self.fans.latest().filter(|_| wants_fans);
        let heat = self.heat.latest().filter(|_| self.shows_heat);
        let request = frame.map(|frame| PaintRequest {
            revisions: [of, fans.map(|(it, _)| *it), heat.map(|(it, _)| *it)],
            frame,
            hidden: tools.hidden,
            fanned: Some(fanned).filter(|_| !self.shows_all_fans),
        });
        let (fans, heat) = (fans.map(|(_, it)| it.clone()), heat.and_then(|(_, it)| it.clone()));
        let own = request.clone();
        self.painting.want(request, effort, move || {
            own.map(|it| it.paint(&valid, fans.as_deref(), heat.as_deref())).unwrap_or_default()
        });
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    /// The errors in the text, or if there are none what `check` finds on the table.
    pub fn problems(&self) -> &[ListedProblem] {
        self.findings.latest().filter(|_| !self.has_errors()).map_or(&self.errors, |(_, it)| it)
    }

    pub fn level(&self) -> Option<&Level> {
        self.valid.as_ref().map(|valid| &valid.level)
    }

    pub fn flight(&self) -> Option<&Flight> {
        self.flight.latest().map(|(_, flight)| flight)
    }

    pub fn take_painting(&mut self) -> Option<Painting> {
        self.painting.take()
    }

    pub fn is_checking(&self) -> bool {
        self.reading.is_behind() || self.findings.is_behind()
    }

    pub fn is_playing_games(&self) -> bool {
        self.heat.is_behind()
    }

    /// Whether something will soon be ready. The heat map takes seconds.
    pub fn is_busy(&self) -> bool {
        self.is_checking()
            || self.fans.is_behind()
            || self.flight.is_behind()
            || self.painting.is_behind()
    }
}

/// A twin comes straight after its original.
fn fans(LastValid { snapshot, level, .. }: &LastValid) -> Arc<[(Pick, Fan)]> {
    let mut last = None;
    let picked = |fan: Fan| {
        let item = snapshot.item_at(level.part(&fan.flipper)?.span.0.start)?;
        Some((Pick { item, is_twin: last.replace(item) == Some(item) }, fan))
    };
    lab::fans(level).into_iter().filter_map(picked).collect()
}

fn heat(level: &Level) -> Option<Arc<Heat>> {
    let mut simulation = Simulation { longest_game: LONGEST_GAME, ..Simulation::new(GAMES) };
    // One core is left for the editor.
    simulation.threads =
        NonZeroUsize::new(simulation.threads.get() - 1).unwrap_or(NonZeroUsize::MIN);
    simulation.run(level, || {}).map(|report| Arc::new(report.heat))
}
