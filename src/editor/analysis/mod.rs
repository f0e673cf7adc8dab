//! All that is worked out from a document: its level, its picture, its faults and its shots. Each
//! is a job of its own in the background, so that none stalls a drag.

mod painting;
mod play;
mod problems;
mod reading;
mod shots;
mod source;

pub(super) use self::{
    painting::{Frame, Painting},
    play::GAMES,
    problems::{ListedProblem, TestResults},
    reading::Summary,
    shots::Subject,
};
use self::{
    painting::{Paint, PaintRequest},
    play::{Fly, MapHeat},
    problems::{Examine, RunTests},
    reading::Read,
    shots::{FindShots, Shots},
    source::Source,
};
use super::{
    files::OpenFile,
    shapes::Pick,
    text::Revision,
    tools::{Throw, ToolState},
};
use crate::{
    lab::Flight,
    level::{Level, PartId},
    platform::background::{Effort, Job},
};

/// Runs one of the editor's jobs in a web worker.
#[cfg(target_family = "wasm")]
pub(crate) fn serve(name: &str, request: &[u8]) -> Option<Vec<u8>> {
    use crate::platform::background::serve;

    let kinds = [
        serve::<Read>,
        serve::<Examine>,
        serve::<RunTests>,
        serve::<FindShots>,
        serve::<MapHeat>,
        serve::<Fly>,
        serve::<Paint>,
    ];
    kinds.into_iter().find_map(|serve| serve(name, request))
}

#[derive(Default)]
pub(super) struct Analysis {
    pub hides_shots: bool,
    pub subject: Option<Subject>,
    pub shows_heat: bool,
    /// The parts to paint as on or off, in place of how they start.
    pub switches: Vec<(PartId, bool)>,
    /// The latest version of the text.
    latest: Option<Version>,
    /// The last version that was a level, once its mistakes were left out.
    valid: Option<(Version, Summary)>,
    /// Whether a later one has been read that was not.
    is_stale: bool,
    /// The errors in the latest version that has been read.
    errors: Vec<ListedProblem>,
    reading: Job<Version, Read>,
    findings: Job<Revision, Examine>,
    tests: Job<Revision, RunTests>,
    shots: Job<(Revision, Subject), FindShots>,
    heat: Job<Revision, MapHeat>,
    flight: Job<(Revision, Throw), Fly>,
    painting: Job<PaintRequest, Paint>,
}

#[derive(Clone)]
struct Version(Revision, Source);

impl PartialEq for Version {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Analysis {
    /// Collects what has finished, and starts what is out of date.
    pub fn follow(
        &mut self,
        work: &OpenFile,
        tools: &ToolState,
        frame: Option<Frame>,
        effort: Effort,
    ) {
        let document = &work.document;
        self.latest.take_if(|latest| latest.0 != document.revision());
        let fresh = || {
            Version(document.revision(), Source::new(document.snapshot().clone(), work.folder()))
        };
        let latest = self.latest.get_or_insert_with(fresh).clone();
        self.reading.want(Some(latest), effort, |version| Read(version.1.clone()));
        if let Some((version, (summary, errors))) = self.reading.take() {
            (self.errors, self.is_stale) = (errors, summary.is_none());
            self.valid = summary.map(|summary| (version.clone(), summary)).or(self.valid.take());
        }
        if let Some((valid, _)) = self.valid.clone() {
            self.analyse(valid, tools, frame, effort);
        }
    }

    fn analyse(&mut self, valid: Version, tools: &ToolState, frame: Option<Frame>, effort: Effort) {
        let (of, source) = (Some(valid.0), || valid.1.clone());
        self.findings.want(of, effort, |_| Examine(source()));

        let has_tests = self.level().is_some_and(|level| level.has_tests);
        self.tests.want(of.filter(|_| has_tests), effort, |_| RunTests(source()));
        if let [pick] = tools.selection[..]
            && has_shots(pick)
            && self.subject.as_ref().is_none_or(|subject| subject.pick != pick)
        {
            self.subject = Some(Subject { pick, feed: None });
        }
        let subject = self.subject.clone().filter(|_| !self.hides_shots);
        self.shots.want(of.zip(subject), Effort::Full, |(_, subject)| {
            FindShots(source(), subject.clone())
        });
        let wants_heat = self.shows_heat && effort == Effort::Full && !self.reading.is_behind();
        self.heat.want(of.filter(|_| wants_heat), effort, |_| MapHeat(source()));

        self.flight.want(of.zip(tools.throw), Effort::Full, |&(_, throw)| Fly(source(), throw));

        let heat = self.heat.latest().filter(|_| self.shows_heat);
        let request = frame.map(|frame| PaintRequest {
            revisions: [of, heat.map(|(revision, _)| *revision)],
            frame,
            hidden: tools.hidden,
            switches: self.switches.clone(),
        });
        self.painting.want(request, effort, |request| {
            let heat = heat.and_then(|(_, heat)| heat.clone());
            request.with(source(), heat)
        });
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    /// Whether what is shown is of an older version, as the latest is no level at all.
    pub fn is_stale(&self) -> bool {
        self.is_stale
    }

    /// The errors in the text, or if there are none what `check` finds on the table.
    pub fn problems(&self) -> &[ListedProblem] {
        self.findings
            .latest()
            .filter(|_| !self.has_errors())
            .map_or(&self.errors, |(_, findings)| findings)
    }

    /// A summary of the [`valid_level`](Self::valid_level).
    pub fn level(&self) -> Option<Summary> {
        self.valid.as_ref().map(|&(_, summary)| summary)
    }

    /// The last version that was a level, without its mistakes.
    pub fn valid_level(&self) -> Option<&Level> {
        Some(self.valid.as_ref()?.0.1.sound()?.0)
    }

    pub fn tests(&self) -> Option<&TestResults> {
        let is_current = self.level().is_some_and(|level| level.has_tests) && !self.has_errors();
        self.tests.latest().filter(|_| is_current).map(|(_, results)| results)
    }

    /// The latest shots of the subject, which may be from before the last change.
    pub fn shots(&self) -> Option<&Shots> {
        let ((_, of), shots) =
            self.shots.latest().filter(|_| !self.hides_shots && !self.is_stale)?;
        shots
            .as_ref()
            .filter(|_| self.subject.as_ref().is_some_and(|subject| subject.pick == of.pick))
    }

    pub fn is_finding_shots(&self) -> bool {
        self.shots.is_behind()
    }

    pub fn flight(&self) -> Option<&Flight> {
        self.flight.latest().map(|(_, flight)| flight)
    }

    pub fn take_painting(&mut self) -> Option<Painting> {
        self.painting.take()?.1
    }

    pub fn is_checking(&self) -> bool {
        self.reading.is_behind() || self.findings.is_behind()
    }

    pub fn is_playing_games(&self) -> bool {
        self.heat.is_behind()
    }

    /// Whether a job will soon finish. The heat map and the shots take longer, and frames would slow them.
    pub fn is_busy(&self) -> bool {
        self.is_checking()
            || self.tests.is_behind()
            || self.flight.is_behind()
            || self.painting.is_behind()
    }
}

/// Whether an item is a flipper, or a part that scores.
fn has_shots(Pick { item, .. }: Pick) -> bool {
    let score = item.kind.field("score").and_then(|field| field.default.as_ref());
    item.kind.field("pivot").is_some()
        || item.kind.is_placed() && score.is_some_and(|score| *score != 0.0.into())
}
