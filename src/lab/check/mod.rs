//! Examines a game's table for the faults that would otherwise take hours of play to find.

mod exits;
mod flippers;
mod gaps;
mod leaks;
mod media;
mod piles;
mod plunge;
mod pockets;
mod ramps;
mod reach;
mod rules;
mod walls;

use bevy::math::DVec2;

use self::{reach::Survey, walls::Walls};
use crate::{
    format::{error::MOST_PROBLEMS, ids::Span},
    level::{Level, PartId, Place, Problem, Severity},
    parts::kind::Part,
    physics::Layer,
};

/// Each search stops at this many findings, which is enough to show that not all can be listed.
const MOST_FOUND: usize = MOST_PROBLEMS + 1;

/// Something wrong with a table that is a valid level.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// What kind of fault it is.
    pub defect: Defect,
    /// The finding as a sentence, with its place in the level's text.
    pub problem: Problem,
    /// Its place on the table, in mm, if it has one.
    pub at: Option<DVec2>,
    /// The parts that it concerns.
    pub parts: Vec<PartId>,
}

/// The kinds of [`Finding`]. Only a leak is an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Defect {
    /// A gap through which the ball can leave the cabinet, or a ramp that leaves the table.
    Leak,
    /// A place where the ball can rest for ever.
    Pocket,
    /// A scoring part that no ball can get to.
    Unreachable,
    /// A gap within 1 mm of the ball's size.
    TightGap,
    /// A flipper that sweeps through a wall.
    FlipperClash,
    /// A plunger that cannot clear its lane.
    WeakPlunger,
    /// A ramp that stops the ball, drops it where there is no room, or turns it away at a low tick rate.
    BlockedRamp,
    /// A rule that can never fire, or a mode that can never start.
    DeadRule,
    /// Walls so dense that they could not be examined.
    TooDense,
    /// A ramp that crosses itself.
    CrossedRamp,
    /// An action that can never do anything, in a rule that fires.
    DeadAction,
    /// A lock and a release in one tick, which together put one ball more in play.
    LockAndRelease,
    /// A saucer whose exit has no room for the ball.
    BlockedExit,
    /// A picture or a sound file that is missing, damaged or too large.
    BadMedia,
    /// Something that has not been examined, or findings that are not listed.
    Unexamined,
}

impl Defect {
    /// Its name in reports, such as `tight-gap`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Leak => "leak",
            Self::Pocket => "pocket",
            Self::Unreachable => "unreachable",
            Self::TightGap => "tight-gap",
            Self::FlipperClash => "flipper-clash",
            Self::WeakPlunger => "weak-plunger",
            Self::BlockedRamp => "blocked-ramp",
            Self::DeadRule => "dead-rule",
            Self::TooDense => "too-dense",
            Self::CrossedRamp => "crossed-ramp",
            Self::DeadAction => "dead-action",
            Self::LockAndRelease => "lock-and-release",
            Self::BlockedExit => "blocked-exit",
            Self::BadMedia => "bad-media",
            Self::Unexamined => "unexamined",
        }
    }
}

/// The faults of a game, errors first and then in the order of its file. A sandbox's table is
/// not examined, since its balls may go where they like. Whatever else is left out has a finding of
/// its own, at the end.
pub fn examine(level: &Level) -> Vec<Finding> {
    let mut findings = Findings { level, layer: Layer::Playfield, list: Vec::new() };
    rules::find(&mut findings);
    media::find(&mut findings);
    if level.is_game() {
        examine_table(&mut findings);
    }
    let (mut list, omissions): (Vec<_>, Vec<_>) =
        findings.list.into_iter().partition(|finding| finding.defect != Defect::Unexamined);
    list.sort_by_key(|finding| {
        (finding.problem.severity, finding.problem.place.as_ref().map(|place| place.line))
    });
    if list.len() > MOST_PROBLEMS {
        let cause = format!("there are more findings after these {MOST_PROBLEMS}");
        list.truncate(MOST_PROBLEMS);
        list.push(Finding::of_omission(cause, "mend these, and check again"));
    }
    list.extend(omissions);
    list
}

impl Finding {
    pub(crate) fn of_omission(cause: String, help: &str) -> Self {
        let problem = Problem { severity: Severity::Warning, ..Problem::at(0..0, cause) };
        Self {
            defect: Defect::Unexamined,
            problem: problem.with_help(help),
            at: None,
            parts: Vec::new(),
        }
    }
}

/// The faults of a level's media files alone.
pub(crate) fn examine_media(level: &Level) -> Vec<Finding> {
    let mut findings = Findings { level, layer: Layer::Playfield, list: Vec::new() };
    media::find(&mut findings);
    findings.list
}

fn examine_table(findings: &mut Findings) {
    let level = findings.level;
    if piles::are_too_many(level) {
        let cause =
            "the table is too dense to examine: thousands of toys or captives lie on each other";
        return findings.add(
            Defect::TooDense,
            &Span::default(),
            cause.into(),
            "spread them out".into(),
        );
    }
    let survey = Survey::new(level, &[]);
    let mut plugs = Vec::new();
    if let (_, Some(reach)) = &survey.floors[0] {
        plugs = leaks::find(findings, &Walls::fixed(level, Layer::Playfield), reach);
    }
    // With its leaks plugged, what lies outside the cabinet is not taken for a trap.
    let plugged = (!plugs.is_empty()).then(|| Survey::new(level, &plugs));
    for (layer, reach) in &plugged.as_ref().unwrap_or(&survey).floors {
        findings.layer = *layer;
        let Some(reach) = reach else {
            let cause = "the walls are too dense to examine: millions of segments lie within a ball's width of each other";
            let help = "draw them with fewer points".into();
            return findings.add(Defect::TooDense, &Span::default(), cause.into(), help);
        };
        pockets::find(findings, reach);
        gaps::find(findings, reach);
        exits::find(findings);
        flippers::find(findings, &Walls::solid(level, *layer));
    }
    plunge::find(findings);
    reach::find(findings, &survey);
    ramps::find(findings);
}

struct Findings<'a> {
    level: &'a Level,
    /// The playfield or the deck that is being examined.
    layer: Layer,
    list: Vec<Finding>,
}

impl Findings<'_> {
    fn add(&mut self, defect: Defect, span: &Span, cause: String, help: String) {
        let severity = if defect == Defect::Leak { Severity::Error } else { Severity::Warning };
        let problem =
            Problem::at(span.0.clone(), cause).with_help(help).located_in(self.level.text());
        let problem = Problem { severity, ..problem };
        self.list.push(Finding { defect, problem, at: None, parts: Vec::new() });
    }

    /// Says that something has not been examined.
    fn omit(&mut self, cause: String, help: &str) {
        if self.list.iter().all(|finding| finding.problem.cause != cause) {
            self.list.push(Finding::of_omission(cause, help));
        }
    }

    /// Adds a finding at a place on the table. It points at the last of its `parts` in the file,
    /// which is likely to be the newest.
    fn add_at(&mut self, defect: Defect, at: DVec2, parts: &[&Part], cause: String, help: &str) {
        let span = parts.iter().map(|part| &part.span).max_by_key(|span| span.0.start);
        self.add(defect, span.unwrap_or(&Span::default()), cause, help.into());
        let mut parts: Vec<_> = parts.iter().map(|part| part.id.clone()).collect();
        parts.dedup();
        if let Some(last) = self.list.last_mut() {
            (last.at, last.parts) = (Some(at), parts);
        }
    }

    /// Whether this kind of finding is at its limit, or is already listed near this place.
    fn has(&self, defect: Defect, at: DVec2, within: f64) -> bool {
        let same = || self.list.iter().filter(|finding| finding.defect == defect);
        same().count() >= MOST_FOUND
            || same().any(|finding| finding.at.is_some_and(|other| other.distance(at) < within))
    }

    /// The parts by name, such as "`cabinet` (line 12) and `wall#3` (line 40)".
    fn names(&self, parts: &[&Part]) -> String {
        let name = |part: &&Part| {
            format!(
                "`{}` (line {})",
                part.id,
                Place::new(self.level.text(), part.span.0.clone()).line
            )
        };
        let mut names: Vec<_> = parts.iter().map(name).collect();
        names.dedup();
        names.join(" and ")
    }
}

/// A place on the table, in words.
fn place(at: DVec2) -> String {
    let at = at.round() + 0.0;
    format!("({}, {}) mm", at.x, at.y)
}
