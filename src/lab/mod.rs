//! Pinball without a window, for tests and tools.

mod autoplay;
mod check;
mod events;
mod flight;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod import;
mod machine;
mod replay;
mod rig;
mod shots;
mod simulate;
mod skill;
mod testing;
mod threads;
mod trace;

#[cfg(test)]
pub(crate) use self::replay::first_edition;
pub use self::{
    autoplay::Autoplayer,
    check::{Defect, Finding, examine},
    machine::{BallState, Machine},
    replay::{Difference, Replay, ReplayError},
    shots::{
        BlindSpot, Fan, Feed, Odds, PlungeWindow, Return, Shot, ShotMap, ShotSurvey, SurveyError,
        Window, fans,
    },
    simulate::{Drains, Incident, Report, ShotTally, Simulation, Spread, StuckCycle},
    skill::Skill,
    testing::{TestOutcome, run_tests},
};
pub(crate) use self::{
    check::examine_media,
    flight::{Flight, flight},
    replay::{Bookmark, GameSpeed, Playback, Recorder, Summary as ReplaySummary},
    rig::RulesRig,
    shots::{Aim, Finder, Situation, aimed_parts, drawn, untried_flippers},
    simulate::Heat,
    trace::{Hold, Trace},
};
